"""The one place where users' tables are read. Every cell stays text, so "NA" can be a name."""

import csv
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

from speakingparts.errors import InputError
from speakingparts.files.atomic import replacing
from speakingparts.files.grids import Grid, read_grids

T = TypeVar("T")

# Spreadsheets often put a title and a note or two above the header.
_ROWS_SEARCHED_FOR_HEADER = 30
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?")
# A spreadsheet would run such a cell, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+@-])")


@dataclass(frozen=True)
class Column:
    """A column that a reader wants, with the other names that people give it.

    Two `synonyms` in one header are ambiguous. The `fallbacks` are not: they count only where
    there is no synonym, and the first of them wins.
    """

    name: str
    synonyms: tuple[str, ...] = ()
    required: bool = True
    warn_of_rivals: bool = False
    fallbacks: tuple[str, ...] = ()

    def positions(self, header: Sequence[str]) -> list[int]:
        """Return where the header has this column. Its own name beats the synonyms."""
        name, synonyms = _key(self.name), self._synonym_keys
        exact = [i for i, title in enumerate(header) if title == name]
        return exact or [i for i, title in enumerate(header) if title in synonyms]

    def fallback_positions(self, header: Sequence[str]) -> list[int]:
        """Return where the header has one of the fallbacks, the best first."""
        ranks = self._fallback_ranks
        found = [i for i, title in enumerate(header) if title in ranks]
        return sorted(found, key=lambda i: ranks[header[i]])

    def place_in(self, titles: Sequence[str]) -> int | None:
        """Return the likeliest place of this column among titles as they are written."""
        header = list(map(_key, titles))
        return next(iter(self.positions(header) or self.fallback_positions(header)), None)

    @cached_property
    def _synonym_keys(self) -> frozenset[str]:
        return frozenset(map(_key, self.synonyms))

    @cached_property
    def _fallback_ranks(self) -> dict[str, int]:
        return {_key(name): rank for rank, name in enumerate(self.fallbacks)}


@dataclass(frozen=True)
class Row:
    """One record. An optional column that the table lacks is empty."""

    path: Path
    number: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def parse(self, column: str, convert: Callable[[str], T], expected: str) -> T | None:
        """Convert a cell, or return None if it is empty."""
        if not self[column]:
            return None
        try:
            return convert(self[column])
        except (ValueError, KeyError):
            if self[column].lower() in ("na", "n/a", "nan", "null", "none", "\\n", "-"):
                return None
            cause = f"Row {self.number} has {self[column]!r} as {column}"
            raise InputError(self.path, cause, f"Write {expected}, or leave it empty") from None


def read_rows(
    path: Path, columns: Sequence[Column], left_out: list[str] | None = None
) -> list[Row]:
    """Read the wanted columns of a table in any format, with accents composed.

    A row with more cells than the header is an error, unless `left_out` is there to note it.
    """
    return rows_of(path, read_grids(path), columns, left_out)


def rows_of(
    path: Path, grids: Sequence[Grid], columns: Sequence[Column], left_out: list[str] | None = None
) -> list[Row]:
    """Read the wanted columns from whichever of a file's grids has the most of them."""
    grid, start, titles = _find_header(path, grids, columns)
    body = list(islice(grid.whole(), start + 1, None))
    places, rows = _place_columns(path, titles, columns, body), []
    for number, cells in enumerate(body, start=grid.first_number + start + 1):
        if grid.delimiter and any(map(str.strip, cells[len(titles) :])):
            cause = f"Row {number} has {len(cells)} cells under {len(titles)} headings"
            if left_out is None:
                raise InputError(path, cause, f"Quote the cells that contain {grid.delimiter!r}")
            left_out.append(cause)
            continue
        wanted = {name: _clean(cells[i]) if i < len(cells) else "" for name, i in places}
        if any(wanted.values()) and cells != titles:  # joined files repeat their header
            rows.append(Row(path, number, wanted))
    return rows


def read_all_rows(paths: Iterable[Path | str], columns: Sequence[Column]) -> list[Row]:
    """Read any number of tables as one, so that an optional table needs no special case."""
    return [row for path in paths for row in read_rows(Path(path), columns)]


def has_columns(path: Path, columns: Sequence[Column]) -> bool:
    """Tell whether a file is a table with these columns, or those of them that are required."""
    try:
        return names_columns(path, read_grids(path), columns)
    except InputError:  # the reader that gets the file will say what is wrong with it
        return False


def names_columns(path: Path, grids: Sequence[Grid], columns: Sequence[Column]) -> bool:
    """Tell the same of a file that has been opened as a table."""
    required = [column for column in columns if column.required]
    titles = _find_header(path, grids, required)[2]
    return all(column.place_in(titles) is not None for column in required)


def header_of(path: Path, columns: Sequence[Column]) -> list[str]:
    """Return all the titles of a table that has these columns."""
    return [_clean(title) for title in _find_header(path, read_grids(path), columns)[2]]


def whole_number(cell: str) -> int:
    """Read an integer, also if a spreadsheet has written it as 3.0 or 3,0."""
    return int(re.sub(r"[.,]0{1,2}$", "", cell))


def yes_or_no(cell: str) -> bool:
    """Read a flag in any of its usual spellings."""
    spellings = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
    if cell.lower() in spellings:
        return spellings[cell.lower()]
    return {0: False, 1: True}[whole_number(cell)]


def _clean(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip().replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=1024)
def _key(title: str) -> str:
    return re.sub(r"[\s_:*\ufeff-]+", "", _clean(title).casefold())


def _find_header(
    path: Path, grids: Sequence[Grid], columns: Sequence[Column]
) -> tuple[Grid, int, list[str]]:
    """Return the grid, place and titles of the first row that names the most columns."""
    candidates = [
        (grid, place, cells)
        for grid in grids
        for place, cells in enumerate(islice(grid.head(), _ROWS_SEARCHED_FOR_HEADER))
        if any(cells)
    ]
    if not candidates:
        raise InputError(path, "It is empty", "Give a table with a header row")

    def named(candidate: tuple[Grid, int, list[str]]) -> int:
        return sum(column.place_in(candidate[2]) is not None for column in columns)

    best = max(candidates, key=named)
    rivals = {id(c[0]) for c in candidates if not c[0].delimiter and named(c) == named(best)}
    if len(rivals) > 1 and named(best):
        cause = f"{len(rivals)} of its sheets could be the table"
        raise InputError(path, cause, "Put the rows on one sheet, or each sheet in its own file")
    return best


def _place_columns(
    path: Path, titles: list[str], columns: Sequence[Column], body: list[list[str]]
) -> list[tuple[str, int]]:
    header, places = list(map(_key, titles)), []
    for column in columns:
        found = _candidates(column, header, body)
        if len(found) > 1:
            rivals = " and ".join(repr(titles[i].strip()) for i in found)
            cause = f"Both {rivals} could be the {column.name} column"
            raise InputError(path, cause, f"Call the right one, and no other, {column.name!r}")
        if found:
            places.append((column.name, found[0]))
            _warn_of_rivals(path, titles, column, found[0])
        elif column.required:
            cause = f"It has no {column.name} column (its header is {', '.join(titles)[:200]!r})"
            names = " or ".join(repr(name) for name in (column.name, *column.synonyms[:4]))
            raise InputError(path, cause, f"Call that column {names}")
    return places


def _candidates(column: Column, header: list[str], body: list[list[str]]) -> list[int]:
    """Beside `dialogue` or `utterance`, a `line` of numbers is not the text."""
    found, fallbacks = column.positions(header), column.fallback_positions(header)
    is_by_name = bool(found) and header[found[0]] == _key(column.name)
    if is_by_name or (found and not column.required):
        fallbacks = []
    if len(found) + len(fallbacks) < 2 or (not found and not column.required):
        return found or fallbacks[:1]
    worded = [i for i in found if not _is_numbering(body, i)]
    worded_fallback = [i for i in fallbacks if not _is_numbering(body, i)][:1]
    return worded or worded_fallback or found or fallbacks[:1]


def _warn_of_rivals(path: Path, titles: list[str], column: Column, chosen: int) -> None:
    for place, title in enumerate(titles if column.warn_of_rivals else ()):
        if place != chosen and column.positions([_key(title)]):
            logging.getLogger(__name__).warning(
                "%s: %r could also be the %s column, but %r is used. Rename them if that is wrong.",
                *(path, title, column.name, titles[chosen]),
            )


def _is_numbering(body: list[list[str]], place: int) -> bool:
    cells = (row[place].strip() for row in body if place < len(row))
    return all(_NUMBER.fullmatch(cell) for cell in cells if cell)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write UTF-8 CSV that is safe to open in a spreadsheet. None is an empty cell."""
    safe = (
        [guarded(c) if isinstance(c, str) and not c[:1].isalnum() else c for c in row]
        for row in rows
    )
    write_guarded_table(path, header, safe)


def write_guarded_table(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """The same in half the time, for a huge table whose texts are `guarded` already."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(guarded, header))
        writer.writerows(rows)


def guarded(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula."""
    is_risky = _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_risky else cell


def unguarded(cell: str) -> str:
    """Take off the apostrophe that `write_table` puts before what looks like a formula.

    >>> unguarded("'=1+1"), unguarded("'Tis so")
    ('=1+1', "'Tis so")
    """
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
