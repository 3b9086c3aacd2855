"""One page that shows tables and figures that are already on disk."""

import csv
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from speakingparts.report.catalogue import Exhibit, exhibits
from speakingparts.report.writing import DEMONSTRATION_COLUMN, SHORTFALL_COLUMN

# Longer tables are folded, and cut: the CSV beside them is whole.
_ROWS_SHOWN_OPEN = 25
_MOST_ROWS = 300
_LONGEST_CELL = 400
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-\d+)?")
_WORDS = {"auc": "AUC", "p": "P", "r": "R", "f1": "F1", "a": "A", "b": "B", "std": "SD"}
_TEXT_COLUMNS = frozenset(
    {"text", "work", "title", "character", "speaker", "speaker_a", "speaker_b"}
)


@dataclass(frozen=True)
class Section:
    """The results for one corpus.

    Attributes:
        title: Its heading.
        groups: Groups of the catalogue, each with the folder that holds its files and an ending
            for its labels.
        notes: What a reader should know first.
        reproduces: Which of the papers' corpora this is, if any.
        demonstration: Whether it is the bundled sample.
    """

    title: str
    groups: Sequence[tuple[str, Path | str, str]]
    notes: Sequence[str] = ()
    reproduces: str | None = None
    demonstration: bool = False


def write_page(
    path: Path, title: str, sections: Sequence[Section], notes: Sequence[str] = ()
) -> None:
    """Write a page that needs no network. It links to the files where they are."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shown = [
        (
            section,
            [
                _view(exhibit, Path(folder), ending, section, path.parent)
                for group, folder, ending in section.groups
                for exhibit in exhibits(group)
            ],
        )
        for section in sections
    ]
    page = environment.get_template("page.html").render(title=title, notes=notes, sections=shown)
    path.write_text(page, encoding="utf-8")


def _view(
    exhibit: Exhibit, folder: Path, ending: str, section: Section, base: Path
) -> dict[str, object]:
    links = {
        file.rpartition(".")[2].upper(): quote(
            Path(os.path.relpath(folder / file, base)).as_posix()
        )
        for file in exhibit.files
    }
    return {
        "label": exhibit.labels.get(section.reproduces or "", exhibit.label) + ending,
        "caption": exhibit.caption,
        "links": links,
        "table": None if exhibit.figure else _table(folder / exhibit.files[0]),
    }


def _table(path: Path) -> dict[str, object]:
    csv.field_size_limit(2**30)
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    shown = rows[:_MOST_ROWS]
    columns = [
        column
        for column in (shown[0] if shown else ())
        if column != DEMONSTRATION_COLUMN and any(row[column] for row in shown)
    ]
    return {
        "shortfall": shown[0].get(SHORTFALL_COLUMN) if shown else "There is nothing to list.",
        "header": [_heading(column) for column in columns],
        "rows": [
            (row.get("source") == "published", [_cell(row, column) for column in columns])
            for row in shown
        ],
        "total": len(rows),
        "folded": len(rows) > _ROWS_SHOWN_OPEN,
    }


def _heading(column: str) -> str:
    if column == "p_pass":
        return column
    words = [w.upper() if re.fullmatch(r"t\d", w) else _WORDS.get(w, w) for w in column.split("_")]
    heading = " ".join(words)
    return heading[0].upper() + heading[1:]


def _cell(row: dict[str, str], column: str) -> tuple[str, bool]:
    """Return a cell's text and whether it is a number. Published digits stay as printed."""
    text = row[column]
    if column in _TEXT_COLUMNS or not _NUMBER.fullmatch(text):
        return text[:_LONGEST_CELL] + "…" * (len(text) > _LONGEST_CELL), False
    keep = text.lstrip("-").isdigit() or row.get("source") == "published"
    return text if keep else f"{float(text):.3f}", True
