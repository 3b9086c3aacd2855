"""How a row of a table says which work it is about."""

import re
import unicodedata
from functools import lru_cache
from pathlib import PurePath, PureWindowsPath

from speakingparts.errors import InputError
from speakingparts.files.folders import suffix_of, work_name
from speakingparts.files.formats import ALL_SUFFIXES
from speakingparts.files.tables import Column, Row, unguarded

WORK = Column("work", ("file", "filename"), required=False)
IMDB_ID = Column("imdb_id", ("imdb", "tconst"), required=False)

_IMDB_ID = re.compile(r"(?:tt)?0*(\d{1,8})(?:[.,]0+)?", re.IGNORECASE)


def work_keys(row: Row) -> list[str]:
    """Return the names under which the row's work may be filed: its `work` and its IMDb id."""
    if not row.cells.keys() & {WORK.name, IMDB_ID.name}:
        raise InputError(
            row.path, "It does not say which work a row is about", "Add a work or imdb_id column"
        )
    given = unguarded(row[WORK.name])
    file = PurePath(given)
    stem = work_name(file) if suffix_of(file) in ALL_SUFFIXES else given
    return [key for key in dict.fromkeys((stem, given, imdb_id_in(row))) if key]


def names_work(given: str, work: str) -> bool:
    """Tell whether what a person typed is plainly a work's name.

    >>> [names_work(given, "mile_forty") for given in ("Mile Forty", "old/mile_forty.TXT", "mile")]
    [True, True, False]
    """
    return not _ways_to_read(given).isdisjoint(_ways_to_read(work, is_stem=True))


@lru_cache(maxsize=8192)
def _ways_to_read(name: str, is_stem: bool = False) -> frozenset[str]:
    file = PureWindowsPath(name.strip())  # which knows both kinds of slash
    is_file = not is_stem and suffix_of(file) in {*ALL_SUFFIXES, ".json"}
    names = (name, work_name(file)) if is_file else (name,)
    composed = (unicodedata.normalize("NFC", one).casefold() for one in names)
    return frozenset(" ".join(re.findall(r"[^\W_]+", one)) or one for one in composed)


def imdb_id_in(row: Row) -> str:
    """Return the row's IMDb id in its full form, or nothing."""
    return row.parse(IMDB_ID.name, _imdb_id, "an id such as tt0123456") or ""


def _imdb_id(cell: str) -> str:
    if not (match := _IMDB_ID.fullmatch(cell)):
        raise ValueError(cell)
    return f"tt{match[1]:0>7}"
