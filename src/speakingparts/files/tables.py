"""The one place where users' tables are read. Every cell stays text, so "NA" can be a name."""

import csv
import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from speakingparts.errors import InputError
from speakingparts.files.text import read_text

T = TypeVar("T")

_DELIMITERS = ",;\t"
# Spreadsheets often put a title and a note or two above the header.
_ROWS_SEARCHED_FOR_HEADER = 12


@dataclass(frozen=True)
class Column:
    """A column that a reader wants, with the other names that people give it."""

    name: str
    synonyms: tuple[str, ...] = ()
    required: bool = True

    def positions(self, header: Sequence[str]) -> list[int]:
        """Return where the header has this column. Its own name beats the synonyms."""
        exact = [i for i, title in enumerate(header) if title == self.name]
        return exact or [i for i, title in enumerate(header) if title in self.synonyms]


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
            cause = f"Row {self.number} has {self[column]!r} as {column}"
            raise InputError(self.path, cause, f"Write {expected}, or leave it empty") from None


def read_rows(path: Path, columns: Sequence[Column], skip_ragged: bool = False) -> list[Row]:
    """Read the wanted columns of a table with commas, semicolons or tabs.

    A row with more cells than the header is an error, or with `skip_ragged` a warning.
    """
    text = read_text(path)
    try:
        delimiter, header_row, header = _find_header(path, text, columns)
        places = _place_columns(path, header, columns)
        rows = []
        for number, cells in islice(_records(text, delimiter), header_row, None):
            if any(cell.strip() for cell in cells[len(header) :]):
                cause = f"Row {number} has {len(cells)} cells under {len(header)} headings"
                if not skip_ragged:
                    raise InputError(path, cause, f"Quote the cells that contain {delimiter!r}")
                logging.getLogger(__name__).warning("%s: %s, and is left out.", path, cause)
                continue
            wanted = {name: cells[i].strip() if i < len(cells) else "" for name, i in places}
            if any(wanted.values()):
                rows.append(Row(path, number, wanted))
    except csv.Error as error:
        raise InputError(path, f"It is not valid CSV ({error})", "Check its quote marks") from error
    return rows


def read_all_rows(paths: Iterable[Path | str], columns: Sequence[Column]) -> list[Row]:
    """Read any number of tables as one, so that an optional table needs no special case."""
    return [row for path in paths for row in read_rows(Path(path), columns)]


def whole_number(cell: str) -> int:
    """Read an integer, also if a spreadsheet has written it as 3.0 or 3,0."""
    return int(re.sub(r"[.,]0{1,2}$", "", cell))


def yes_or_no(cell: str) -> bool:
    """Read a flag in any of its usual spellings."""
    spellings = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
    if cell.lower() in spellings:
        return spellings[cell.lower()]
    return {0: False, 1: True}[whole_number(cell)]


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return enumerate(reader, start=1)


def _find_header(path: Path, text: str, columns: Sequence[Column]) -> tuple[str, int, list[str]]:
    """Return the delimiter, number and titles of the first row that names the most columns."""
    candidates = [
        (delimiter, number, [re.sub(r"[\s_-]+", "_", cell.strip().lower()) for cell in cells])
        for delimiter in _DELIMITERS
        for number, cells in islice(_records(text, delimiter), _ROWS_SEARCHED_FOR_HEADER)
    ]
    if not candidates:
        raise InputError(path, "It is empty", "Give a table with a header row")
    return max(candidates, key=lambda row: sum(bool(c.positions(row[2])) for c in columns))


def _place_columns(
    path: Path, header: list[str], columns: Sequence[Column]
) -> list[tuple[str, int]]:
    places = []
    for column in columns:
        found = column.positions(header)
        if len(found) > 1:
            titles = " and ".join(repr(header[i]) for i in found)
            cause = f"Both {titles} could be the {column.name} column"
            raise InputError(path, cause, f"Call the right one, and no other, {column.name!r}")
        if found:
            places.append((column.name, found[0]))
        elif column.required:
            cause = f"It has no {column.name} column (its header is {', '.join(header)[:200]!r})"
            names = " or ".join(repr(name) for name in (column.name, *column.synonyms))
            raise InputError(path, cause, f"Call that column {names}")
    return places


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write UTF-8 CSV. None is an empty cell."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(rows)
