"""Labels a script's lines by either parser, scores the labels against people's, and shows some.

The thesis has the two sanity checks in 3.3, and the excerpts in Figures 3.1 and 3.4.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sklearn.metrics import f1_score

from speakingparts.errors import InputError, NotEnoughDataError
from speakingparts.files.documents import read_document
from speakingparts.files.folders import work_name
from speakingparts.files.tables import Column, guarded, read_rows, whole_number
from speakingparts.language.words import is_named
from speakingparts.model.tables import Table
from speakingparts.readers.screenplay.indentation import (
    ScreenplaySettings,
    has_logical_order,
    has_regular_indentation,
)
from speakingparts.readers.screenplay.parsers import (
    ParserStep,
    label_screenplay,
    label_whole_lines,
    whole_lines,
)
from speakingparts.readers.screenplay.shapes import ACTION, CUE, DIALOGUE, OTHER, Label

CHECKS = ["regular_indentation", "logical_order"]
LINE_COLUMNS = ("work", "line", "best_label", "published_method_label", "text")

_COLUMNS = (Column("line"), Column("label"))

# About as many as the thesis shows.
_LINES = 25


class Parsers(NamedTuple):
    """The parsers of the two presets, and the thesis's own, which `published` may have swapped."""

    best: ParserStep
    published: ParserStep
    thesis: ParserStep


@dataclass(frozen=True)
class ScriptLines:
    """A script's lines that are not blank, by column. A file that is not text has none.

    Attributes:
        work: The script's name.
        numbers: The 1-based number of each line.
        indents: In spaces.
        texts: Without their margins.
        best: A letter for each line: its label by the parser of `best`.
        published: The same by the parser of `published`.
        regular_indentation: The first sanity check.
        logical_order: The second.
        three_levels: Whether action, dialogue and cues each have an indentation of their own, as
            Table 3.1 takes for granted. Neither check notices if they do not.
    """

    work: str
    numbers: list[int] = field(default_factory=list)
    indents: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    best: str = ""
    published: str = ""
    regular_indentation: bool = False
    logical_order: bool = False
    three_levels: bool = False

    def rows(self) -> Iterator[tuple[str, int, str, str, str]]:
        """Yield a row of `LINE_COLUMNS` for each line."""
        works = [self.work] * len(self.numbers)
        return zip(works, self.numbers, self.best, self.published, self.texts, strict=True)

    def for_a_spreadsheet(self) -> "ScriptLines":
        """Return it with its name and its texts `guarded`."""
        return replace(self, work=guarded(self.work), texts=list(map(guarded, self.texts)))


def layout_of(file: Path, parsers: Parsers, settings: ScreenplaySettings) -> ScriptLines:
    """Label a script's lines as `parse --lines` does, and check them."""
    try:
        document = read_document(file)
        best, published = (label_screenplay(document, p) for p in (parsers.best, parsers.published))
    except InputError:
        return ScriptLines(work_name(file))
    lines = whole_lines(document, published)
    by_best, by_published = (
        {line.number: label for line, label in labelled} for labelled in (best, published)
    )
    checked = parsers.thesis(document.text)
    labels = [label for _, label in checked]
    return ScriptLines(
        work=document.name,
        numbers=[line.number for line in lines],
        indents=[line.indent for line in lines],
        texts=[line.text for line in lines],
        best="".join([by_best.get(line.number, OTHER) for line in lines]),
        published="".join([by_published.get(line.number, OTHER) for line in lines]),
        regular_indentation=has_regular_indentation([line for line, _ in checked], settings),
        logical_order=has_logical_order(labels, settings),
        three_levels={ACTION, DIALOGUE, CUE} <= set(labels),
    )


def checks_of(layouts: Iterable[ScriptLines]) -> pd.DataFrame:
    """Return both checks for each script. They are reported, and drop no script."""
    rows = [
        (one.work, one.regular_indentation, one.logical_order, one.three_levels) for one in layouts
    ]
    return pd.DataFrame(rows, columns=["work", *CHECKS, "three_levels"])


def summarise_checks(checks: pd.DataFrame) -> pd.DataFrame:
    """Count the scripts that pass each check, and both."""
    passed = checks[CHECKS].assign(both=checks[CHECKS].all(axis=1))
    summary = pd.DataFrame({"scripts": len(checks), "pass": passed.sum(), "share": passed.mean()})
    return summary.rename(lambda name: name.replace("_", " ").capitalize()).reset_index(
        names="check"
    )


def line_label_accuracy(
    folders: Iterable[Path | str], tuned_on: Collection[str], parsers: Mapping[str, ParserStep]
) -> Table:
    """Score each method's parser on folders of `NAME.txt` with `NAME.tsv` (`line`, `label`)."""
    rows = []
    for labels in (file for folder in folders for file in sorted(Path(folder).glob("*.tsv"))):
        document = read_document(labels.with_suffix(".txt"))
        gold = {
            row.parse("line", whole_number, "a number"): row["label"]
            for row in read_rows(labels, _COLUMNS)
        }
        group = "Tuned on" if labels.stem in tuned_on else "Not tuned on"
        for method, parser in parsers.items():
            ours = {line: label for line, label, _ in label_whole_lines(document, parser)}
            rows += [
                (group, str(method), labels.stem, label, str(ours.get(line or 0, "M")))
                for line, label in gold.items()
            ]
    if not rows:
        return NotEnoughDataError("Needs labelled lines: a `line_labels` folder.")
    lines = pd.DataFrame(rows, columns=["group", "method", "script", "gold", "ours"])
    return pd.DataFrame(
        {
            "scripts_compared": group,
            "method": method,
            "scripts": part["script"].nunique(),
            "lines": len(part),
            "accuracy": (part["gold"] == part["ours"]).mean(),
            "macro_f1": f1_score(part["gold"], part["ours"], average="macro"),
        }
        for (group, method), part in lines.groupby(["group", "method"])
    )


def scene_excerpt(layout: ScriptLines, first_line: int | None = None) -> pd.DataFrame:
    """Figure 3.1. Without a line, it starts at the first slug line that a speech soon follows."""
    labels = layout.best
    slugs = (at for at, label in enumerate(labels) if label == Label.SLUG)
    found = next((at for at in slugs if Label.DIALOGUE in labels[at : at + _LINES // 2]), 0)
    return _excerpt(layout, first_line, found)


def role_excerpt(layout: ScriptLines, first_line: int | None = None) -> pd.DataFrame:
    """Figure 3.4. Without a line, it starts at the first cue that is a role, or else at any."""
    cues = [at for at, label in enumerate(layout.best) if label == Label.CUE]
    roles = (at for at in cues if not is_named(layout.texts[at].partition("(")[0]))
    return _excerpt(layout, first_line, next(roles, cues[0] if cues else 0))


def _excerpt(layout: ScriptLines, first_line: int | None, otherwise: int) -> pd.DataFrame:
    start = otherwise if first_line is None else bisect_left(layout.numbers, first_line)
    lines = pd.DataFrame(list(layout.rows()), columns=list(LINE_COLUMNS))
    return lines.assign(indent=layout.indents).iloc[start : start + _LINES]
