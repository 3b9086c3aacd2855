"""Tables 5.12 to 5.14 of the thesis, and every novel's score beside its label."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.files.keys import WORK, work_keys
from speakingparts.files.tables import Column, read_all_rows, whole_number
from speakingparts.model import Method, Work
from speakingparts.model.tables import Table
from speakingparts.report.groups import KeyFigure, shown
from speakingparts.report.papers import keyed, our_figure, paper_figure, paper_tables
from speakingparts.study.novels.accuracy import Accuracy

_COLUMNS = (
    WORK,
    Column("score"),
    Column("title", required=False),
    Column("author", required=False),
    Column("year", required=False),
    Column("accepted_scores", required=False),
    Column("label_source", ("thesis_source",), required=False),
    Column("note", ("reason",), required=False),
)
_MEASURES = ["precision", "recall", "f1"]


@dataclass(frozen=True)
class Expected:
    """A work's label. A work that is listed without a score is disputed."""

    work: str
    title: str
    score: int | None
    accepted: tuple[str, ...]
    source: str
    note: str
    author: str = ""
    year: str = ""


def read_expected(*paths: Path | str) -> list[Expected]:
    """Read a table of `file` or `work`, and `score`."""
    return [
        Expected(
            work=work_keys(row)[0],
            title=row["title"] or row["work"],
            score=row.parse("score", whole_number, "0, 1, 2 or 3"),
            accepted=tuple(row["accepted_scores"].split(";")),
            source=row["label_source"],
            note=row["note"],
            author=row["author"],
            year=row["year"],
        )
        for row in read_all_rows(paths, _COLUMNS)
    ]


def novel_tables(
    scores: pd.DataFrame,
    expected: Sequence[Expected],
    characters: Mapping[str, Accuracy],
    speakers: Mapping[str, Accuracy],
) -> dict[str, Table]:
    """Judge each test on the works that truly pass the one before. Unreadable ones fail."""
    ours = dict(zip(scores["work"], scores["score"].fillna(0).astype(int), strict=True))
    labels = [label for label in expected if label.work in ours]

    def test_table(test: int, accuracy: Mapping[str, Accuracy], columns: list[str]) -> Table:
        rows = {
            label.work: {
                "title": label.title,
                **accuracy.get(label.work, {"gold": "not measured"}),
                "passes": _yes(label.score >= test),
                "correct": _yes((label.score >= test) == (ours[label.work] >= test)),
            }
            for label in labels
            if label.score is not None and label.score >= test - 1
        }
        if not rows:
            return NotEnoughDataError(f"Needs a work whose `expected` score is {test - 1} or more.")
        return keyed(rows).reindex(columns=["title", *columns, "passes", "correct"])

    outcomes = [
        (
            label.title,
            ours[label.work],
            label.score,
            _outcome(label, ours[label.work]),
            label.source,
            label.note,
        )
        for label in labels
    ]
    header = ["title", "score", "expected", "outcome", "label_source", "note"]
    return {
        "t1": test_table(1, characters, [*_MEASURES, "named_characters", "gold"]),
        "t2": test_table(2, speakers, [*_MEASURES, "quotations", "gold"]),
        "t3": test_table(3, {}, []),
        "outcomes": pd.DataFrame(outcomes, columns=header, dtype=object)
        if outcomes
        else NotEnoughDataError("Needs labels: an `expected` table with `file` and `score`."),
    }


def corpus_table(
    scores: pd.DataFrame, works: Mapping[str, Work], expected: Sequence[Expected]
) -> pd.DataFrame:
    """Table 4.1: each work, with the named speakers and the score that a method finds."""
    labels, rows = {label.work: label for label in expected}, {}
    for name, score in zip(scores["work"], scores["score"], strict=True):
        label, work = labels.get(name), works.get(name)
        rows[name] = {
            "title": label.title if label else name,
            "author": label.author if label else "",
            "year": label.year if label else "",
            "named_speakers": _named_speakers(work) if work else None,
            "score": score,
        }
    return keyed({name: rows[name] for name in (*labels, *rows) if name in rows})


def _named_speakers(work: Work) -> int:
    speakers = {turn.speaker for turn in work.turns}
    return sum(one.named and one.name in speakers for one in work.characters)


def _outcome(label: Expected, score: int) -> str:
    if label.score is None:
        return "disputed"
    return "right" if score == label.score or str(score) in label.accepted else "wrong"


def _yes(value: bool) -> str:
    return "yes" if value else "no"


def by_method(tables: Mapping[str, Mapping[str, Table]]) -> dict[str, Table]:
    """Join each method's tables, with a `method` column."""
    joined: dict[str, Table] = {}
    for name, first in next(iter(tables.values())).items():
        frames = {
            method: t for method, own in tables.items() if isinstance(t := own[name], pd.DataFrame)
        }
        if frames:
            rows = pd.concat(frames, names=["method"]).reset_index("method")
            rows = rows.iloc[pd.factorize(rows.index)[0].argsort(kind="stable")]  # work by work
            joined[name] = rows[["title", *rows.columns.drop("title")]]
        else:
            joined[name] = first
    return joined


def novel_findings(
    tables: Mapping[str, Mapping[str, Table]], section: str | None
) -> Iterator[KeyFigure]:
    """Take the front page's figures from each method's tables."""
    published, best = tables[Method.PUBLISHED], tables[Method.BEST]
    for measure, name in (("Characters found", "t1"), ("Speakers of quotations", "t2")):
        frames = (best[name], paper_tables(section).get(name))
        titles = pd.concat(
            [f["title"] for f in frames if isinstance(f, pd.DataFrame)] or [pd.Series()]
        )
        for work, title in titles[~titles.index.duplicated()].items():
            yield KeyFigure(
                f"{measure}, {title}: F1",
                published=paper_figure(section, name, work, "f1"),
                reproduced=shown(our_figure(published[name], work, "f1")),
                best=shown(our_figure(best[name], work, "f1")),
            )
    yield KeyFigure(
        "Works scored rightly",
        reproduced=_scored_rightly(published["outcomes"]),
        best=_scored_rightly(best["outcomes"]),
        headline="The number of works scored rightly",
    )


def _scored_rightly(outcomes: Table) -> str:
    if isinstance(outcomes, NotEnoughDataError):
        return ""
    judged = outcomes["outcome"][outcomes["outcome"] != "disputed"]
    return f"{(judged == 'right').sum()} of {len(judged)}" if len(judged) else ""
