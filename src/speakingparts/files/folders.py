"""From the paths that a user gives to the files of works."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.model import Unreadable, Work

TEXT_SUFFIXES = frozenset(
    {
        ".txt",
        ".fountain",
        ".spmd",
        ".fdx",
        ".pdf",
        ".html",
        ".htm",
        ".xhtml",
        ".md",
        ".epub",
        ".docx",
    }
)
TABLE_SUFFIXES = frozenset({".csv", ".tsv"})
TRANSCRIPT_SUFFIXES = TEXT_SUFFIXES | TABLE_SUFFIXES


def find_works(paths: Iterable[Path], suffixes: frozenset[str]) -> list[Path]:
    """Return each file given, and the files with these suffixes in each folder given."""
    by_name: dict[str, Path] = {}
    for path in paths:
        for file in _files_at(path, suffixes):
            other = by_name.setdefault(file.stem, file)
            if not other.samefile(file):
                cause = f"It has the same name as {other}, and a work is known by its name"
                raise InputError(file, cause, "Rename one of them")
    return list(by_name.values())


def read_each(paths: Iterable[Path], reader: Callable[[Path], Work]) -> Iterator[Work | Unreadable]:
    """Read every file. One that cannot be read is reported and does not stop the others."""
    for path in paths:
        try:
            yield reader(path)
        except InputError as error:
            if error.path != path:
                raise
            yield Unreadable(path.stem, error.reason)


def _files_at(path: Path, suffixes: frozenset[str]) -> list[Path]:
    if not path.exists():
        raise InputError(path, "There is no such file or folder", "Check the path")
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in suffixes and not _is_bystander(file) and file.is_file()
    )
    if not files:
        cause = f"It holds no file that ends in {' or '.join(sorted(suffixes))}"
        raise InputError(path, cause, "Name the files, or another folder")
    return files


def _is_bystander(file: Path) -> bool:
    """Hidden files, Word's lock files and a folder's README are not works."""
    return file.name.startswith((".", "~$")) or file.stem.lower() == "readme"
