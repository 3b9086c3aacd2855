"""Tables and figures as they are written to disk, in the groups of the catalogue."""

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from speakingparts.errors import NotEnoughDataError
from speakingparts.files.atomic import replacing
from speakingparts.files.tables import write_table
from speakingparts.model.tables import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Cell = str | bool | int | float | None
Record = dict[str, Any]
_DIGITS = 4
# One empty cell would turn these into floats.
_WHOLE_NUMBERS = ("score", "mirrored_score", "season")
DEMONSTRATION = "Demonstration on the model-written sample"
_DOTS_OF_PNG, _DOTS_OF_PDF = 150, 200  # per inch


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
        return cls.rounded(list(map(str, table.columns)), cells.to_numpy().tolist())

    @classmethod
    def rounded(
        cls, columns: Sequence[str], rows: Iterable[Iterable[Any]], digits: int = _DIGITS
    ) -> "PlainTable":
        return cls(columns, [[_plain(cell, digits) for cell in row] for row in rows])

    def records(self) -> list[Record]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def _plain(cell: Any, digits: int) -> Cell:
    value = cell.item() if hasattr(cell, "item") else cell  # a number of numpy's
    if isinstance(value, float):
        return round(value, digits)
    return value if value is None or isinstance(value, int) else str(value)


class KeyFigure(NamedTuple):
    """A measure, with each figure as it is shown. What was not measured is empty.

    One that has a `headline`, which says in plain words what it measures, is also a sentence.
    """

    measure: str
    published: str = ""
    reproduced: str = ""
    best: str = ""
    headline: str = ""

    @property
    def sentence(self) -> str:
        """Say it with our figures first.

        >>> KeyFigure("", reproduced="0.67", best="0.78", headline="The F1").sentence
        "The F1 is 0.78 by our method and 0.67 by the paper's, run here."
        """
        ours = [f"{self.best} by our method"] if self.best else []
        theirs = "the paper's, run here" if self.best else "the paper's method, run here"
        ours += [f"{self.reproduced} by {theirs}"] if self.reproduced else []
        printed = f" The paper prints {self.published}, on its own data." if self.published else ""
        return (
            f"{self.headline} is {' and '.join(ours)}.{printed}" if self.headline and ours else ""
        )

    @property
    def has_a_figure(self) -> bool:
        return bool(self.published or self.reproduced or self.best)


def shown(figure: float | None, low: float | None = None, high: float | None = None) -> str:
    """Write one of our figures, with its interval if it has one.

    >>> shown(2 / 3), shown(2 / 3, 0.6, 0.75), shown(None)
    ('0.667', '0.667 (0.60 to 0.75)', '')
    """
    if figure is None or math.isnan(figure):
        return ""
    interval = "" if low is None or math.isnan(low) else f" ({low:.2f} to {high:.2f})"
    return f"{figure:.3f}{interval}"


@dataclass(frozen=True)
class Group:
    """A group that has been written. Pages are made from this, and only link to its files.

    Attributes:
        name: Its name in the catalogue.
        folder: Where its files are.
        tables: By their names in the catalogue.
        findings: Its rows on the front page.
        variant: Tells its exhibits from those of the same group elsewhere in a section.
        notes: What a reader of its page should know first.
        networks: The GEXF file of each work, from the `folder`.
        answers: Each claim that it tests, with the answer in words. They open its page.
        undrawn: For each figure that has nothing to show, why. Empty if it was not even written.
        sentences: What it found, in words. They open its page and the front page.
        methods: A paragraph for a paper, and what to cite.
    """

    name: str
    folder: Path
    tables: dict[str, PlainTable] = field(default_factory=dict)
    findings: tuple[KeyFigure, ...] = ()
    variant: str = ""
    notes: tuple[str, ...] = ()
    networks: dict[str, str] = field(default_factory=dict)
    answers: tuple[tuple[str, str], ...] = ()
    undrawn: dict[str, str] = field(default_factory=dict)
    sentences: tuple[str, ...] = ()
    methods: str = ""


@dataclass(frozen=True)
class GroupWriter:
    """Writes groups into a folder. Everything of a `demonstration` is marked as one."""

    folder: Path
    demonstration: bool = False

    def write(
        self,
        name: str,
        tables: Mapping[str, "Table | PlainTable"] | None = None,
        figures: Mapping[str, "Figure"] | None = None,
        findings: Iterable[KeyFigure] = (),
    ) -> Group:
        """Write `NAME.csv` for each table, and `NAME.png` and `NAME.pdf` for each figure."""
        plain = {key: PlainTable.of(table) for key, table in (tables or {}).items()}
        for key, table in plain.items():
            self._write_table(key, table)
        for key, figure in (figures or {}).items():
            self._write_figure(key, figure)
        undrawn = {
            key: str(why) for key, figure in (figures or {}).items() if (why := figure.get_label())
        }
        found = tuple(finding for finding in findings if finding.has_a_figure)
        return Group(name, self.folder, plain, found, undrawn=undrawn)

    def _write_table(self, name: str, table: PlainTable) -> None:
        if table.shortfall:
            table = PlainTable(["not_enough_data"], [[table.shortfall]])
        mark = {"demonstration": DEMONSTRATION} if self.demonstration else {}
        rows = ([*row, *mark.values()] for row in table.rows)
        write_table(self.folder / f"{name}.csv", [*table.columns, *mark], rows)

    def _write_figure(self, name: str, figure: "Figure") -> None:
        if self.demonstration:
            figure.supxlabel(DEMONSTRATION, x=0.99, ha="right", size=8, style="italic", color="0.4")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            figure.set_dpi(_DOTS_OF_PNG)
            if layout := figure.get_layout_engine():
                layout.execute(figure)
            figure.set_layout_engine(None)  # with any engine, each save would draw it twice
            with replacing(self.folder / f"{name}.png") as draft:
                figure.savefig(draft, dpi=_DOTS_OF_PNG, pil_kwargs={"compress_level": 3})
            with replacing(self.folder / f"{name}.pdf") as draft:
                figure.savefig(draft, dpi=_DOTS_OF_PDF, metadata={"CreationDate": None})
