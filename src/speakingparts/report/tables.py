"""Tables as plain typed cells, from which CSV, HTML, LaTeX and Markdown are all written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table

Cell = str | bool | int | float | None
Record = dict[str, Any]
_DIGITS = 4
# One empty cell would turn these into floats.
_WHOLE_NUMBERS = ("score", "mirrored_score", "season")


@dataclass(frozen=True)
class PlainTable:
    """A table without pandas. One that could not be made has only a `shortfall`, which says why.

    A paper's figures are text, so that their digits stay as printed.
    """

    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    shortfall: str = ""

    @classmethod
    def of(cls, table: "Table | PlainTable") -> "PlainTable":
        """Take a frame's cells, with its numbers rounded."""
        if isinstance(table, PlainTable):
            return table
        if isinstance(table, NotEnoughDataError):
            return cls(shortfall=str(table))
        whole = {column: "Int64" for column in _WHOLE_NUMBERS if column in table}
        cells = table.astype(whole, errors="ignore").astype(object).where(table.notna(), None)
        rows = [[_plain(cell) for cell in row] for row in cells.to_numpy().tolist()]
        return cls(list(map(str, table.columns)), rows)

    def records(self) -> list[Record]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def _plain(cell: Any) -> Cell:
    value = cell.item() if hasattr(cell, "item") else cell  # a number of numpy's
    if isinstance(value, float):
        return round(value, _DIGITS)
    return value if value is None or isinstance(value, int) else str(value)
