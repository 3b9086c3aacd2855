"""A group of the catalogue: its tables and figures on disk, and what pages show of it."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from speakingparts.files.atomic import replacing
from speakingparts.files.tables import write_table
from speakingparts.model.tables import Table
from speakingparts.report.findings import KeyFigure
from speakingparts.report.tables import PlainTable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEMONSTRATION = "Demonstration on the model-written sample"
_DOTS_OF_PNG, _DOTS_OF_PDF = 150, 200  # per inch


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
    """

    name: str
    folder: Path
    tables: dict[str, PlainTable] = field(default_factory=dict)
    findings: tuple[KeyFigure, ...] = ()
    variant: str = ""
    notes: tuple[str, ...] = ()
    networks: dict[str, str] = field(default_factory=dict)
    answers: tuple[tuple[str, str], ...] = ()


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
        return Group(name, self.folder, plain, tuple(f for f in findings if f.has_a_figure))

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
