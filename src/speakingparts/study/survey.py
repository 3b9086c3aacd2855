"""What a user's folder holds: its works, their kind, and the tables that are about them."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from speakingparts.bechdel.seasons import EPISODE, SEASON
from speakingparts.characters.corrections import CHARACTER, read_corrections
from speakingparts.errors import InputError
from speakingparts.files.documents import read_document
from speakingparts.files.folders import files_in, suffix_of, work_name
from speakingparts.files.formats import ALL_SUFFIXES, TABLE_SUFFIXES
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, has_columns, read_rows
from speakingparts.readers.registry import Registry
from speakingparts.readers.transcript.columns import SPEAKER, TEXT

# So many files, spread over the folder, are opened to tell its kind.
_FILES_OPENED = 15
_TRAITS = [Column("gender", ("sex",)), Column("aliases", ("alias",)), Column("named")]


@dataclass(frozen=True)
class Survey:
    """A corpus as it was found.

    Attributes:
        path: Its one file, or the innermost folder that has all its works.
        kinds: How many of the opened files were of each kind.
        metadata: A table about its works.
        characters: A table about its characters.
        unused: Other tables, in which no dialogue was found.
    """

    path: Path
    files: Sequence[Path]
    kinds: Counter[str]
    metadata: Path | None
    characters: Path | None
    unused: Sequence[Path]

    @property
    def kind(self) -> str:
        return self.kinds.most_common(1)[0][0]


def survey(path: Path) -> Survey | None:
    """Look at a file or a folder, and at the tables beside it. None if nothing there is a work."""
    if not path.exists():
        raise InputError(path, "There is no such file or folder", "Check the path")
    found = files_in(path, ALL_SUFFIXES) if path.is_dir() else [path]
    unused = [file for file in found if _is_a_table_without_dialogue(file)]
    files = [file for file in found if file not in unused]
    kinds = Counter(filter(None, map(_kind_of, files[:: len(files) // _FILES_OPENED + 1])))
    if not kinds:
        return None
    metadata = _table_about(files, [*unused, *_tables_beside(path)])
    characters = next(filter(_lists_characters, unused), None)
    # A table outside is taken only along with one that names these very works.
    if characters is None and metadata and metadata not in unused:
        characters = next(filter(_lists_characters, _tables_beside(path)), None)
    return Survey(
        path=Path(os.path.commonpath(files)) if files[1:] else files[0],
        files=files,
        kinds=kinds,
        metadata=metadata,
        characters=characters,
        unused=[table for table in unused if table not in (metadata, characters)],
    )


def seasons_table_near(folders: Sequence[Path], files: Sequence[Path]) -> Path | None:
    """Return a table in or beside these folders that gives the seasons of these works."""
    tables = [t for one in folders for t in (*files_in(one, TABLE_SUFFIXES), *_tables_beside(one))]
    return _table_about(files, [t for t in tables if t not in files and _has_seasons(t)])


def _tables_beside(path: Path) -> list[Path]:
    """Return the tables in the folder that holds a file or a folder."""
    neighbours = sorted(path.resolve().parent.glob("[!.~]*"))
    return [file for file in neighbours if suffix_of(file) in TABLE_SUFFIXES and file.is_file()]


def _table_about(files: Sequence[Path], tables: Iterable[Path]) -> Path | None:
    """Return the first table that has a row for some of these works, or that with their seasons."""
    names = set(map(work_name, files))
    about = [table for table in tables if table not in files and _names_any(table, names)]
    return next(filter(_has_seasons, about), None) or next(iter(about), None)


def _has_seasons(table: Path) -> bool:
    return has_columns(table, [Column(SEASON.name, SEASON.synonyms)])


def _is_a_table_without_dialogue(file: Path) -> bool:
    return suffix_of(file) in TABLE_SUFFIXES and not has_columns(file, [SPEAKER, TEXT])


def _names_any(table: Path, works: set[str]) -> bool:
    if has_columns(table, [SPEAKER, TEXT]) or _lists_characters(table):
        return False
    try:
        rows = read_rows(table, [WORK, IMDB_ID, EPISODE])
        keys = (work_keys(r) if r["work"] or r["imdb_id"] else [r["episode"]] for r in rows)
        return any(works.intersection(names) for names in keys)
    except InputError:  # nobody asked for this table, so its faults are not ours to report
        return False


def _lists_characters(table: Path) -> bool:
    if not any(has_columns(table, [CHARACTER, trait]) for trait in _TRAITS):
        return False
    try:
        return bool(read_corrections(table))
    except InputError:
        return False


def _kind_of(file: Path) -> str | None:
    try:
        return str(Registry().choose(read_document(file)).kind)
    except InputError:
        return None
