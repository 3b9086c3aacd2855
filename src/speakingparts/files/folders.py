"""From the paths that a user gives to the files of works."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path, PurePath

from speakingparts.errors import InputError
from speakingparts.files.manifest import outputs_in
from speakingparts.model import Unreadable, Work

# How the names of hidden files, and of Office's lock files, start.
_HIDDEN = (".", "~$")
# Folders that a Mac shows as one file. Their parts are no works.
_PROJECTS = (".scriv", ".pages", ".rtfd", ".textbundle")


def suffix_of(path: PurePath) -> str:
    """Return the suffix in lower case, apart from any .gz."""
    return _without_gz(path).suffix.lower()


def work_name(path: PurePath) -> str:
    """Return a file's stem, apart from any .gz, or a folder's name, with its accents composed.

    >>> work_name(Path("tv/show.csv.gz")), suffix_of(Path("tv/show.CSV.gz"))
    ('show', '.csv')
    """
    stem = _without_gz(path).stem
    if isinstance(path, Path) and path.is_dir():
        stem = path.resolve().name if path.name in ("", "..") else path.name
    stem = stem.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", stem)


def _without_gz(path: PurePath) -> PurePath:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def find_works(
    paths: Iterable[Path], suffixes: frozenset[str], books: Mapping[Path, Sequence[Path]] = {}
) -> list[Path]:
    """Return each file given, and the files with these suffixes in each folder given.

    Each of the folders `books` stands for the files that are listed for it.
    """
    book_of = {file: book for book, files in books.items() for file in files}
    found = []
    for path in paths:
        if not path.exists():
            raise InputError(path, "There is no such file or folder", "Check the path")
        files = files_in(path, suffixes) if path.is_dir() else [path]
        if not files:
            cause = f"It holds no file that ends in {' or '.join(sorted(suffixes))}"
            raise InputError(path, cause, "Name the files, or another folder")
        found += [book_of.get(file, file) for file in files]
    return named_apart(found)


def named_apart(works: Iterable[Path]) -> list[Path]:
    """Return each work once, and refuse two that have one name."""
    by_name: dict[str, Path] = {}
    for work in works:
        other = by_name.setdefault(work_name(work), work)
        if other != work and not other.samefile(work):
            cause = f"It has the same name as {other}, and a work is known by its name"
            raise InputError(work, cause, "Rename one of them")
    return list(by_name.values())


def files_in(folder: Path, suffixes: frozenset[str]) -> list[Path]:
    """Return the files with these suffixes, at any depth, apart from our own results."""
    return [
        file
        for file in contents_of(folder)
        if suffix_of(file) in suffixes and file.stem.lower() != "readme" and file.is_file()
    ]


def contents_of(folder: Path) -> list[Path]:
    """Return all that a user has put in a folder, at any depth and behind links.

    That is its files, and the folders that are not entered: a program's project, one that cannot
    be opened, and a link that leads back up. Hidden files and our own results are left out.
    """
    found: list[Path] = []
    entered, results, waiting = set(), set(), [folder]
    while waiting:
        current = waiting.pop()
        real = current.resolve()
        if real in entered:
            continue
        entered.add(real)
        leads_up = current != folder and folder.resolve().is_relative_to(real)
        if leads_up or not os.access(current, os.R_OK | os.X_OK):
            found.append(current)
            continue
        results |= outputs_in(current)
        # Links come last, so that a file which is also reached without one has its own path.
        for path in (path for path in current.iterdir() if not path.name.startswith(_HIDDEN)):
            if not path.is_dir() or suffix_of(path) in _PROJECTS:
                found.append(path)
            elif not (path.name == "results" and (path / "logs").is_dir()):
                waiting.insert(0 if path.is_symlink() else len(waiting), path)
    return sorted(set(found) - results)


def without_tables(files: list[Path], tables: Iterable[Path | str | None]) -> list[Path]:
    """Leave out the tables that were given as being about the works, unless that leaves none."""
    given = {Path(table).resolve() for table in tables if table}
    names = {table.name for table in given}
    return [f for f in files if f.name not in names or f.resolve() not in given] or files


def read_or_report(path: Path, read: Callable[[Path], Work]) -> Work | Unreadable:
    """Read a file, or say why not. A fault in any other file, such as a table, is still raised."""
    try:
        return read(path)
    except InputError as error:
        if error.path != path:
            raise
        return unreadable(path, error.reason)


def unreadable(path: Path, reason: str) -> Unreadable:
    """Return what stands for a file that gave no work."""
    return Unreadable(work_name(path), reason)
