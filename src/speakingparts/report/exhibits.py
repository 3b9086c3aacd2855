"""Tables and figures that are on disk, made ready for a page."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from speakingparts.files.atomic import write_text
from speakingparts.files.tables import unguarded
from speakingparts.report.catalogue import Exhibit, exhibits
from speakingparts.report.latex import latex_table
from speakingparts.report.site import Section, Site
from speakingparts.report.writing import DEMONSTRATION, DEMONSTRATION_COLUMN, SHORTFALL_COLUMN

Record = dict[str, str]
# Longer tables are folded, and cut: the CSV beside them is whole.
_ROWS_SHOWN_OPEN = 25
_MOST_ROWS = 300
_LONGEST_CELL = 400
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-\d+)?")
_WORDS = {"auc": "AUC", "p": "P", "r": "R", "f1": "F1", "a": "A", "b": "B", "std": "SD"}
_TEXT_COLUMNS = frozenset(
    "text work title character speaker speaker_a speaker_b episode word group".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Grid:
    """A table as shown. Each row says if it is published, and each cell if it is a number."""

    header: list[str]
    rows: list[tuple[bool, list[tuple[str, bool]]]]
    total: int
    shortfall: str = ""

    @property
    def folded(self) -> bool:
        return self.total > _ROWS_SHOWN_OPEN


@dataclass(frozen=True)
class View:
    """An exhibit as shown. One that is only for download has neither `grid` nor `image`."""

    anchor: str
    label: str
    caption: str
    links: dict[str, str]
    grid: Grid | None = None
    image: str | None = None


def read_records(path: Path) -> list[Record]:
    """Read a table that `write_tables` wrote. One that could not be made has no rows."""
    return [row for row in _all_records(path) if SHORTFALL_COLUMN not in row]


def views_of(section: Section, site: Site) -> Iterator[View]:
    """Yield a section's exhibits. A table with a number in the papers also gets a LaTeX file."""
    for group, folder, ending in section.groups:
        for exhibit in exhibits(group):
            label = exhibit.labels.get(section.reproduces or "", exhibit.label) + ending
            anchor = re.sub(r"\W+", "-", f"{group} {exhibit.name}{ending}")
            files = [Path(folder, name) for name in exhibit.files]
            links = {file.suffix[1:].upper(): site.link(file) for file in files}
            view = View(anchor, label, exhibit.caption, links)
            if exhibit.figure:
                yield replace(view, image=links["PNG"])
            else:
                yield view if exhibit.download_only else _with_grid(view, exhibit, files[0], site)


def grid_of(records: list[Record]) -> Grid:
    """Lay out rows, without the columns that are empty."""
    shown = records[:_MOST_ROWS]
    columns = [
        column
        for column in (shown[0] if shown else ())
        if column != DEMONSTRATION_COLUMN and any(row[column] for row in shown)
    ]
    rows = [(r.get("source") == "published", [_cell(r, c) for c in columns]) for r in shown]
    shortfall = shown[0].get(SHORTFALL_COLUMN, "") if shown else "There is nothing to list."
    return Grid(list(map(_heading, columns)), rows, len(records), shortfall)


def _with_grid(view: View, exhibit: Exhibit, file: Path, site: Site) -> View:
    records = _all_records(file)
    grid, links = grid_of(records), view.links
    if not grid.shortfall and grid.total == len(grid.rows):
        mark = f" {DEMONSTRATION}." * (DEMONSTRATION_COLUMN in records[0])
        rows = [cells for _, cells in grid.rows]
        tex = site.place_of(file).with_suffix(".tex")
        write_text(tex, latex_table(grid.header, rows, exhibit.caption + mark))
        links = links | {"LaTeX": site.link(tex)}
    return replace(view, links=links, grid=grid)


def _all_records(path: Path) -> list[Record]:
    csv.field_size_limit(2**30)
    with path.open(encoding="utf-8", newline="") as file:
        return [{key: unguarded(cell) for key, cell in row.items()} for row in csv.DictReader(file)]


def _heading(column: str) -> str:
    if column == "p_pass":
        return column
    words = [w.upper() if re.fullmatch(r"t\d", w) else _WORDS.get(w, w) for w in column.split("_")]
    heading = " ".join(words)
    return heading[0].upper() + heading[1:]


def _cell(row: Record, column: str) -> tuple[str, bool]:
    """Return a cell's text and whether it is a number. Published digits stay as printed."""
    text = row[column]
    if column in _TEXT_COLUMNS or not _NUMBER.fullmatch(text):
        return text[:_LONGEST_CELL] + "…" * (len(text) > _LONGEST_CELL), False
    as_printed = row.get("source") == "published" and len(text.partition(".")[2]) <= 3
    return text if as_printed or text.lstrip("-").isdigit() else f"{float(text):.3f}", True
