"""When a job runs again: the part of the config that it is given, and a hash of its code."""

import ast
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from speakingparts.config.corpora import Corpus
from speakingparts.config.plugins import is_import_path, source_file
from speakingparts.config.schema import Config
from speakingparts.model import Method
from speakingparts.readers.protocols import ReadingSteps

_READING_STEPS = {*(field.name for field in fields(ReadingSteps)), "clues"}
_PACKAGE = Path(__file__).parents[1]
_STAGES = "study/stages"
# Every run pays for this before it starts, and parsing the modules in full takes seconds.
_IMPORT = re.compile(
    r"^ *(?:import speakingparts\.([\w.]+)|from speakingparts\.?([\w.]*) import (\([^)]*|.*))",
    re.MULTILINE,
)
_DATA = re.compile(r"""["'](\w[\w.-]*\.(?!py\b)\w+|templates)["']""")
# What a stage imports, but what cannot change its results. The pipeline imports all its steps.
_NEVER_USED = ("study/jobs.py",)
_UNUSED = {"reading.read_works": ("bechdel/",)}


def job_settings(
    config: Config, parts: Iterable[str], wildcards: Mapping[str, str], corpus: Corpus | None
) -> dict[str, Any]:
    """Return plain values, which Snakemake can compare and `Config` can read.

    A part is a key of the config, one such as `voices.seed`, or a selection that `_select` knows.
    """
    include: dict[str, Any] = {}
    steps: set[str] = set()
    for part in parts:
        keys, their_steps = _select(part, config, wildcards, corpus)
        for key, value in keys.items():
            include[key] = include[key] | value if key in include else value
        steps |= their_steps
    if steps:
        methods = [wildcards["method"]] if "method" in wildcards else list(Method)
        include["pipelines"] = {str(method): steps for method in methods}
    return config.model_dump(mode="json", include=include)


def _select(
    part: str, config: Config, wildcards: Mapping[str, str], corpus: Corpus | None
) -> tuple[dict[str, Any], set[str]]:
    """Return what pydantic's `include` takes, and the steps whose swaps matter."""
    match part:
        case "parsing" if corpus:
            return dict.fromkeys(
                (*corpus.parsed_with, "readers", "cache_dir"), True
            ), _READING_STEPS
        case "pooling":
            return {}, {"series"}
        case "identifying":
            return {"gender": True}, {"gender"}
        case "scoring":
            return {"gender": True, "rules": True, "reply_model": True}, {
                "gender",
                "decider",
                "p_pass",
            }
        case "methods":
            keys = ("gender", "rules", "reply_model", "pipelines", "second_reader")
            return dict.fromkeys(keys, True), set()
        case "embedding_model":
            folders = [model.folder for model in config.embedding_models]
            return {"embedding_models": {folders.index(wildcards["model"])}}, set()
        case "second_reader":
            return {"second_reader": True, "judges": {"answers_dir"}}, set()
        case "quiz":
            return {"judges": {"seed", "lines_per_speaker"}}, set()
        case "judge":
            names = [llm.name for llm in config.judges.llms]
            prompts = dict.fromkeys(("answers_dir", "system_prompt", "question"), True)
            return {"judges": {**prompts, "llms": {names.index(wildcards["judge"])}}}, set()
    section, _, key = part.partition(".")
    return {section: {key} if key else True}, set()


def fingerprint(stage: str, settings: Mapping[str, Any]) -> str:
    """Hash a stage's sources, and the modules of the user's that its settings name."""
    digest = hashlib.sha256(_stage_digest(stage))
    swaps = [value for steps in settings.get("pipelines", {}).values() for value in steps.values()]
    for name in (*settings.get("readers", ()), *swaps):
        if name and is_import_path(name) and (file := source_file(name)):
            digest.update(_checksum(file))
    return digest.hexdigest()[:16]


def sources(stage: str) -> set[Path]:
    """Return the modules that a stage imports, directly or not, and their data files."""
    unused = (*_NEVER_USED, *_UNUSED.get(stage, ()))
    found: set[str] = set()
    waiting = [_named_in(_code_of(stage), _PACKAGE / _STAGES)]
    while waiting:
        new = {file for file in waiting.pop() - found if not file.startswith(unused)}
        found |= new
        waiting += [_uses(file) for file in new if file.endswith(".py")]
    return {_PACKAGE / file for file in found}


@cache
def _code_of(stage: str) -> str:
    """Return the function `module.function`, with the definitions and imports that it reaches.

    So the stages of one module do not rerun for each other's sake.
    """
    module, function = stage.split(".")
    statements: dict[str, ast.stmt] = {}
    for node in ast.parse((_PACKAGE / _STAGES / f"{module}.py").read_bytes()).body:
        if isinstance(node, ast.ImportFrom):
            statements |= {
                a.asname or a.name: ast.ImportFrom(node.module, [a], 0) for a in node.names
            }
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            statements[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (one for one in ast.walk(node) if isinstance(one, ast.Name))
            statements |= {one.id: node for one in stored if isinstance(one.ctx, ast.Store)}
    reached = [function]
    for name in reached:  # which grows meanwhile
        used = {one.id for one in ast.walk(statements[name]) if isinstance(one, ast.Name)}
        reached += sorted((used & statements.keys()) - set(reached))
    return "\n".join(ast.unparse(statements[name]) for name in reached)


@cache
def _stage_digest(stage: str) -> bytes:
    checksums = sorted(map(_checksum, sources(stage)))
    return hashlib.sha256(b"".join([_code_of(stage).encode(), *checksums])).digest()


@cache
def _checksum(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


@cache
def _uses(module: str) -> set[str]:
    return _named_in((_PACKAGE / module).read_text(encoding="utf-8"), (_PACKAGE / module).parent)


def _named_in(code: str, folder: Path) -> set[str]:
    """Return the files that some code imports or names. All paths start from the package."""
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
