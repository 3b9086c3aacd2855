"""From the paths that a user gives to the files of works."""

import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

from speakingparts.errors import InputError
from speakingparts.files.manifest import outputs_under
from speakingparts.model import Unreadable, Work


def suffix_of(path: PurePath) -> str:
    """Return the suffix in lower case, apart from any .gz."""
    return _without_gz(path).suffix.lower()


def work_name(path: PurePath) -> str:
    """Return a file's stem, apart from any .gz, with its accents composed.

    >>> work_name(Path("tv/show.csv.gz")), suffix_of(Path("tv/show.CSV.gz"))
    ('show', '.csv')
    """
    stem = _without_gz(path).stem.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", stem)


def _without_gz(path: PurePath) -> PurePath:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def find_works(paths: Iterable[Path], suffixes: frozenset[str]) -> list[Path]:
    """Return each file given, and the files with these suffixes in each folder given."""
    by_name: dict[str, Path] = {}
    for path in paths:
        for file in _files_at(path, suffixes):
            other = by_name.setdefault(work_name(file), file)
            if other != file and not other.samefile(file):
                cause = f"It has the same name as {other}, and a work is known by its name"
                raise InputError(file, cause, "Rename one of them")
    return list(by_name.values())


def files_in(folder: Path, suffixes: frozenset[str]) -> list[Path]:
    """Return the files with these suffixes, at any depth, apart from our own results."""
    results = outputs_under(folder)
    of_studies = [logs.parent for logs in folder.rglob("results/logs")]
    return sorted(
        file
        for file in folder.rglob("*")
        if suffix_of(file) in suffixes
        and not _is_bystander(file, folder)
        and file.is_file()
        and file not in results
        and not any(map(file.is_relative_to, of_studies))
    )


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


def _files_at(path: Path, suffixes: frozenset[str]) -> list[Path]:
    if not path.exists():
        raise InputError(path, "There is no such file or folder", "Check the path")
    if not path.is_dir():
        return [path]
    if not (files := files_in(path, suffixes)):
        cause = f"It holds no file that ends in {' or '.join(sorted(suffixes))}"
        raise InputError(path, cause, "Name the files, or another folder")
    return files


def _is_bystander(file: Path, folder: Path) -> bool:
    """Hidden files, Office's lock files, Scrivener's parts and a README are not works."""
    parts = file.parts[len(folder.parts) :]
    is_inside_project = any(part.lower().endswith(".scriv") for part in parts[:-1])
    is_hidden = any(part.startswith((".", "~$")) for part in parts)
    return file.stem.lower() == "readme" or is_hidden or is_inside_project
