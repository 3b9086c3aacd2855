"""A hash of the library code behind a job, so that editing that code reruns the job."""

import ast
import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from speakingparts.config.plugins import is_import_path, source_file

_PACKAGE = Path(__file__).parents[1]
_DATA_SUFFIXES = (".toml", ".json", ".npz")
# What a stage imports, but what cannot change its results. The pipeline imports all its steps.
_NEVER_USED = ("study/jobs.py",)
_UNUSED = {"read_works": ("bechdel",)}


def fingerprint(stage: str, settings: Mapping[str, Any]) -> str:
    """Hash a stage's sources, and the modules of the user's that its settings name."""
    digest = hashlib.sha256(_stage_digest(stage))
    swaps = [value for steps in settings.get("pipelines", {}).values() for value in steps.values()]
    for name in (*settings.get("readers", ()), *swaps):
        if name and is_import_path(name) and (file := source_file(name)):
            digest.update(_content(file))
    return digest.hexdigest()[:16]


def sources(stage: str) -> set[Path]:
    """Return a stage's module, those that it imports directly or not, and their data files."""
    start = _PACKAGE / "study/stages" / f"{stage}.py"
    unused = [_PACKAGE / name for name in (*_NEVER_USED, *_UNUSED.get(stage, ()))]
    found, waiting = {start}, [start]
    while waiting:
        new = {
            f for f in set(_uses(waiting.pop())) - found if not any(map(f.is_relative_to, unused))
        }
        found |= new
        waiting += [file for file in new if file.suffix == ".py"]
    return found


@cache
def _stage_digest(stage: str) -> bytes:
    return hashlib.sha256(b"".join(sorted(map(_content, sources(stage))))).digest()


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
            case ast.Constant(value=str(name)):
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
