"""A hash of the library code behind a job, so that editing that code reruns the job."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_DATA_SUFFIXES = (".toml", ".json", ".npz")


def fingerprint(script: Path | str) -> str:
    """Hash a script, the modules that it imports directly or not, and their data files."""
    digest = hashlib.sha256()
    for content in sorted(_content(file) for file in sources(Path(script))):
        digest.update(content)
    return digest.hexdigest()[:16]


def sources(script: Path) -> set[Path]:
    """Return the files whose content can change what a script does."""
    found, waiting = {script}, [script]
    while waiting:
        new = set(_uses(waiting.pop())) - found
        found |= new
        waiting += [file for file in new if file.suffix == ".py"]
    return found


@cache
def _content(file: Path) -> bytes:
    return file.read_bytes()


@cache
def _uses(module: Path) -> list[Path]:
    files: list[Path] = []
    for node in ast.walk(ast.parse(_content(module))):
        match node:
            case ast.Import(names=names):
                files += [file for name in names for file in _module_file(name.name)]
            case ast.ImportFrom(module=str(parent), names=names):
                dotted = [parent, *(f"{parent}.{name.name}" for name in names)]
                files += [file for name in dotted for file in _module_file(name)]
            case ast.Constant(value=str(name)) if module.is_relative_to(_PACKAGE):
                files += _data_files(module.parent, name)
    return files


def _module_file(dotted: str) -> Iterator[Path]:
    package, *parts = dotted.split(".")
    if package == _PACKAGE.name and parts:
        path = _PACKAGE.joinpath(*parts)
        yield from (f for f in (path.with_suffix(".py"), path / "__init__.py") if f.is_file())


def _data_files(folder: Path, name: str) -> list[Path]:
    """Return the data file or the templates beside a module that a string in it names."""
    if name == "templates":
        return sorted(file for file in (folder / name).rglob("*") if file.is_file())
    is_file_name = name.endswith(_DATA_SUFFIXES) and name.replace(".", "").isidentifier()
    return [folder / name] if is_file_name and (folder / name).is_file() else []
