"""A table in any format, as rows of text. Which row is the header is not known yet."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.limits import (
    MOST_LINE_CHARACTERS,
    MOST_TABLE_CELLS,
    check_count,
    check_size,
    too_deep,
)
from speakingparts.files.markup import check_xml
from speakingparts.files.source import DAMAGE, ZIP_SIGNATURE, Archive
from speakingparts.files.text import check_lines, decode, read_bytes, split_lines

Records = Iterable[list[str]]
_DELIMITERS = ",;\t|"
_HEAD_CHARACTERS = 50_000
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_EXCEL_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")


@dataclass(frozen=True)
class Grid:
    """One way to read a file: by one delimiter, or one sheet of it.

    Attributes:
        head: Reads leniently and lazily, for finding the header.
        whole: Reads it all, and refuses what could be misread.
        delimiter: For delimited text.
        first_number: The number of the first record. A header that is no row of the file is 0.
    """

    head: Callable[[], Records]
    whole: Callable[[], Records]
    delimiter: str = ""
    first_number: int = 1


def read_grids(path: Path) -> list[Grid]:
    """Go by the content: xlsx, Parquet, JSON Lines or delimited text, each perhaps gzipped."""
    data = read_bytes(path)
    if data.startswith(ZIP_SIGNATURE):
        return _sheets(path, data)
    if data.startswith(b"PAR1"):
        return [_of_records(_parquet(path, data))]
    text = decode(path, data)
    if _JSON.match(text):
        return [grid_of_objects(path, _json(path, text))]
    check_lines(path, text)
    csv.field_size_limit(MOST_LINE_CHARACTERS)
    return [
        Grid(partial(_lenient, text, mark), partial(_delimited, path, text, mark), mark)
        for mark in _DELIMITERS
    ]


def _of_records(rows: list[list[str]]) -> Grid:
    return Grid(lambda: rows, lambda: rows, first_number=0)


def _reader(text: str, delimiter: str, **options: Any) -> Iterator[list[str]]:
    source = io.StringIO(text, newline="")
    return csv.reader(source, delimiter=delimiter, skipinitialspace=True, **options)


def _lenient(text: str, delimiter: str) -> Records:
    try:
        yield from _reader(text[:_HEAD_CHARACTERS], delimiter)
    except csv.Error:
        return


def _delimited(path: Path, text: str, delimiter: str) -> Records:
    """A quote mark that opens speech, and not a cell, would silently swallow the next rows."""
    rows: list[list[str]] = []
    try:
        rows.extend(_reader(text, delimiter, strict=True))
    except csv.Error as error:
        if delimiter == "\t":  # tab-separated text is often written without any quoting
            return _reader(text, delimiter, quoting=csv.QUOTE_NONE)
        try:
            lenient = list(_reader(text, delimiter))
        except csv.Error:
            lenient = []
        if not lenient or any(re.search("[\r\n]", c) for row in lenient[len(rows) :] for c in row):
            cause = f"Row {len(rows) + 1} has a quote mark that is not closed"
            remedy = 'Put the whole cell in quotes, and write each " inside it twice'
            raise InputError(path, cause, remedy) from error
        return lenient
    return rows


def _sheets(path: Path, data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        archive, has_formulas = Archive(path, data), False
        for name in archive.names:
            if (part := archive.read(name)) and name.endswith((".xml", ".rels")):
                check_xml(path, part)
                has_formulas |= b"<f>" in part
        books = [
            load_workbook(io.BytesIO(data), read_only=True, data_only=values)
            for values in (True, False)[: 1 + has_formulas]
        ]
    except DAMAGE as error:
        cause = "It is a zip archive, but not a whole xlsx workbook"
        raise InputError(path, cause, "Save it again as xlsx or CSV") from error
    versions = zip(*(book.worksheets for book in books), strict=True)
    return [Grid(read, read) for read in (partial(_sheet, path, sheets) for sheets in versions)]


def _sheet(path: Path, versions: tuple[Any, ...]) -> Records:
    """A line that starts with = is saved as a formula without a value, so its text is taken."""
    cells = 0
    for sheet in versions:
        sheet.reset_dimensions()
    for rows in zip(*(sheet.iter_rows(values_only=True) for sheet in versions), strict=True):
        cells += len(rows[0]) or 1
        check_count(path, cells, MOST_TABLE_CELLS, "cells")
        values = (cell[-1] if cell[0] is None else cell[0] for cell in zip(*rows, strict=True))
        yield [_EXCEL_ESCAPE.sub(lambda m: chr(int(m[1], 16)), _text(value)) for value in values]


def _parquet(path: Path, data: bytes) -> list[list[str]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        facts = file.metadata
        check_count(path, facts.num_rows * facts.num_columns, MOST_TABLE_CELLS, "cells")
        groups = map(facts.row_group, range(facts.num_row_groups))
        check_size(path, sum(group.total_byte_size for group in groups), unpacked=True)
        rows, size = [file.schema_arrow.names], 0
        for batch in file.iter_batches(batch_size=256):
            check_size(path, size := size + batch.nbytes, unpacked=True)
            columns = (column.to_pylist() for column in batch.columns)
            rows += (list(map(_text, row)) for row in zip(*columns, strict=True))
    except (pa.ArrowException, OSError) as error:
        raise InputError(path, "It is not a whole Parquet file", "Write it again") from error
    return rows


def _json(path: Path, text: str) -> list[dict[str, Any]]:
    is_array, records = text.lstrip().startswith("["), []
    for number, line in enumerate([text] if is_array else split_lines(text), start=1):
        try:
            value = json.loads(line.strip() or "{}")
            records += [dict(record.items()) for record in (value if is_array else [value])]
        except (ValueError, AttributeError, RecursionError) as error:
            cause = f"Line {getattr(error, 'lineno', 1) + number - 1} is not a JSON object"
            raise InputError(path, cause, "Write one whole object on each line") from error
    return records


def grid_of_objects(path: Path, records: list[dict[str, Any]]) -> Grid:
    """Make a table of JSON objects, with their keys as its header."""
    header = list(dict.fromkeys(key for record in records for key in record))
    check_count(path, len(header) * len(records), MOST_TABLE_CELLS, "cells")
    try:
        rows = [[_text(record.get(key)) for key in header] for record in records]
    except RecursionError:
        raise too_deep(path, "JSON") from None
    return _of_records([header, *rows])


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return "" if value != value else str(value).removesuffix(".0")
        case list():
            return ";".join(map(_text, value))
        case {"name": name} | {"id": name}:  # a speaker with facts about them
            return _text(name)
        case bytes():
            return value.decode(errors="replace")
    return str(value).encode(errors="replace").decode()
