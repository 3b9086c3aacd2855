"""A table as it is shown: headings in words, numbers rounded, long tables cut."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from speakingparts.report.tables import Cell, PlainTable

# Longer tables are folded, and cut: the CSV beside them is whole.
_ROWS_SHOWN_OPEN = 25
_MOST_ROWS = 300
_LONGEST_CELL = 400
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-\d+)?")
_WORDS = {"auc": "AUC", "p": "P", "r": "R", "f1": "F1", "a": "A", "b": "B", "std": "SD"}
_TEXT_COLUMNS = frozenset(
    {"text", "work", "title", "character", "episode", "word"}
    | {f"{name}{side}" for name in ("speaker", "group") for side in ("", "_a", "_b")}
)


class ShownCell(NamedTuple):
    """Numbers are set flush right."""

    text: str
    is_number: bool


class ShownRow(NamedTuple):
    """A paper's row is set apart from ours."""

    is_published: bool
    cells: list[ShownCell]


@dataclass(frozen=True)
class ShownTable:
    """The first rows of `total`. With a `shortfall`, that is shown instead."""

    header: list[str]
    rows: list[ShownRow]
    total: int
    shortfall: str = ""

    @property
    def folded(self) -> bool:
        return self.total > _ROWS_SHOWN_OPEN


def lay_out_table(table: PlainTable) -> ShownTable:
    """Lay out a table, without the columns that are empty."""
    if not table.rows:
        return ShownTable([], [], 0, table.shortfall or "There is nothing to list.")
    records = PlainTable(table.columns, table.rows[:_MOST_ROWS]).records()
    columns = [c for c in table.columns if any(r[c] not in (None, "") for r in records)]
    rows = [
        ShownRow(record.get("source") == "published", [_cell(record[c], c) for c in columns])
        for record in records
    ]
    return ShownTable(list(map(_heading, columns)), rows, len(table.rows))


def _heading(column: str) -> str:
    if column == "p_pass":
        return column
    words = [w.upper() if re.fullmatch(r"t\d", w) else _WORDS.get(w, w) for w in column.split("_")]
    heading = " ".join(words)
    return heading[0].upper() + heading[1:]


def _cell(cell: Cell, column: str) -> ShownCell:
    """A paper's figures come as text, and stay as printed."""
    text = "" if cell is None else str(cell)
    if column in _TEXT_COLUMNS or not _NUMBER.fullmatch(text):
        shortened = f"{text[:_LONGEST_CELL]}…" if len(text) > _LONGEST_CELL else text
        return ShownCell(shortened, is_number=False)
    return ShownCell(f"{cell:.3f}" if isinstance(cell, float) else text, is_number=True)
