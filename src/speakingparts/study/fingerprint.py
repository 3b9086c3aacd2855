"""A hash of the library code behind a job, so that editing that code reruns the job."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from speakingparts.config.plugins import is_import_path, source_file

_PACKAGE = Path(__file__).parents[1]
# Every run pays for this before it starts, and parsing the modules in full takes seconds.
_IMPORT = re.compile(
    r"^ *(?:import speakingparts\.([\w.]+)|from speakingparts\.?([\w.]*) import (\([^)]*|.*))",
    re.MULTILINE,
)
_DATA = re.compile(r"""["'](\w[\w.-]*\.(?!py\b)\w+|templates)["']""")
# What a stage imports, but what cannot change its results. The pipeline imports all its steps.
_NEVER_USED = ("study/jobs.py",)
_UNUSED = {"read_works": ("bechdel/",)}


def fingerprint(stage: str, settings: Mapping[str, Any]) -> str:
    """Hash a stage's sources, and the modules of the user's that its settings name."""
    digest = hashlib.sha256(_stage_digest(stage))
    swaps = [value for steps in settings.get("pipelines", {}).values() for value in steps.values()]
    for name in (*settings.get("readers", ()), *swaps):
        if name and is_import_path(name) and (file := source_file(name)):
            digest.update(_checksum(file))
    return digest.hexdigest()[:16]


def sources(stage: str) -> set[Path]:
    """Return a stage's module, those that it imports directly or not, and their data files."""
    start = f"study/stages/{stage}.py"
    unused = (*_NEVER_USED, *_UNUSED.get(stage, ()))
    found, waiting = {start}, [start]
    while waiting:
        new = {file for file in _uses(waiting.pop()) - found if not file.startswith(unused)}
        found |= new
        waiting += [file for file in new if file.endswith(".py")]
    return {_PACKAGE / file for file in found}


@cache
def _stage_digest(stage: str) -> bytes:
    return hashlib.sha256(b"".join(sorted(map(_checksum, sources(stage))))).digest()


@cache
def _checksum(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


@cache
def _uses(module: str) -> set[str]:
    """Return the files that a module imports or names. All paths start from the package."""
    code, folder = (_PACKAGE / module).read_text(encoding="utf-8"), (_PACKAGE / module).parent
    dotted = []
    for plain, parent, names in _IMPORT.findall(code):
        dotted += [plain or parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    data = (file for name in _DATA.findall(code) for file in _data_files(folder / name))
    modules = (_modules().get(name.lstrip(".")) for name in dotted)
    return {*filter(None, modules), *(file.relative_to(_PACKAGE).as_posix() for file in data)}


@cache
def _modules() -> dict[str, str]:
    """Return the file of each module, by its dotted name within the package."""
    files = (file.relative_to(_PACKAGE).as_posix() for file in _PACKAGE.rglob("*.py"))
    return {f.removesuffix(".py").removesuffix("/__init__").replace("/", "."): f for f in files}


def _data_files(path: Path) -> Iterator[Path]:
    return filter(Path.is_file, path.rglob("*") if path.is_dir() else [path])
