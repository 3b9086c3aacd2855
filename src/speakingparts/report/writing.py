"""Tables and figures to disk."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from speakingparts.errors import NotEnoughDataError
from speakingparts.files.atomic import replacing
from speakingparts.files.tables import write_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from speakingparts.report.papers import Table

DEMONSTRATION = "Demonstration on the model-written sample"
DEMONSTRATION_COLUMN = "demonstration"
SHORTFALL_COLUMN = "not_enough_data"
_DIGITS = 4
# One empty cell would turn these into floats.
_WHOLE_NUMBERS = ("score", "mirrored_score", "season")


def write_tables(tables: Mapping[str, "Table"], folder: Path, demonstration: bool = False) -> None:
    """Write `NAME.csv` for each table. One that could not be made says why."""
    mark = {DEMONSTRATION_COLUMN: DEMONSTRATION} if demonstration else {}
    for name, table in tables.items():
        if isinstance(table, NotEnoughDataError):
            header, rows = [SHORTFALL_COLUMN], [[str(table)]]
        else:
            whole = {column: "Int64" for column in _WHOLE_NUMBERS if column in table}
            cells = table.astype(whole, errors="ignore").astype(object).where(table.notna(), None)
            header, rows = list(table.columns), cells.to_numpy().tolist()
        marked = ([*map(_rounded, row), *mark.values()] for row in rows)
        write_table(folder / f"{name}.csv", [*header, *mark], marked)


def write_figures(
    figures: Mapping[str, "Figure"], folder: Path, demonstration: bool = False
) -> None:
    """Write `NAME.png` and `NAME.pdf` for each figure."""
    for name, figure in figures.items():
        if demonstration:
            figure.supxlabel(DEMONSTRATION, x=0.99, ha="right", size=8, style="italic", color="0.4")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            with replacing(folder / f"{name}.png") as draft:
                figure.savefig(draft, dpi=150)
            figure.set_layout_engine("none")  # laid out once is enough
            with replacing(folder / f"{name}.pdf") as draft:
                figure.savefig(draft, dpi=200, metadata={"CreationDate": None})


def _rounded(cell: object) -> object:
    return round(cell, _DIGITS) if isinstance(cell, float) else cell
