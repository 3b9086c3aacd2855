"""Where the workflow keeps its results, and how it keeps the user's files out of harm's way.

Braces in paths are Snakemake's wildcards. Snakemake deletes a job's outputs before it runs, so
nothing of the user's may be among them. `results` is that folder, with any prefix that an
importing Snakefile has given it.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.manifest import (
    MANIFEST,
    Written,
    checksum,
    read_manifest,
    why_kept,
    write_manifest,
)
from speakingparts.report.catalogue import FIGURE_SUFFIXES, NETWORKS, file_names

STAGES = "results/stages"
SHARD = STAGES + "/{corpus}/{method}/{shard}"
SERIES = STAGES + "/{corpus}/{method}/series.parquet"
FILMS = STAGES + "/{corpus}/films.parquet"
OPINIONS = STAGES + "/{corpus}/opinions.parquet"
DOWNLOADED = STAGES + "/_models/{model}.json"
_RECORDS = "stages/_written"
_QUIZ = "voices/*/quiz.*"
_REWRITTEN = [Path("results", name) for name in ("bechdel", "voices", "report")]
_REMEDY = "Nothing was run. Move it out of results/, or delete it"


def shard_file(corpus: str, method: str, shard: str, table: str) -> str:
    """Return the path of one of a shard's tables, such as `turns` or `results`."""
    return SHARD.format(corpus=corpus, method=method, shard=shard) + f".{table}.parquet"


def shown(folder: str, *groups: str) -> dict[str, Any]:
    """Return the outputs of a job that writes these groups of the catalogue into a folder.

    `files` are for people. `groups` is the same as typed objects, for the report.
    """
    files = [f"{folder}/{name}" for name in file_names(*groups)]
    return {"files": files, "groups": for_report(folder, groups[0])}


def for_report(folder: str, first_group: str) -> str:
    """Return the file in which a job keeps, as typed objects, what it wrote into a folder."""
    return f"{STAGES}/_shown/{folder.removeprefix('results/')}/{first_group}.parquet"


def tables(folder: str, *names: str) -> list[str]:
    """Return the files of these tables."""
    return [f"{folder}/{name}.csv" for name in names]


def figures(folder: str, *names: str) -> list[str]:
    """Return the files of these figures, in each format."""
    return [f"{folder}/{name}{suffix}" for name in names for suffix in FIGURE_SUFFIXES]


def check_inputs(inputs: Iterable[str]) -> None:
    """Refuse an input that lies where results are written. A trained model may be used in place."""
    folders = tuple(f"{folder.resolve()}/" for folder in _REWRITTEN)
    for path in inputs:
        if f"{os.path.realpath(path)}/".startswith(folders):
            cause = "It is an input, but lies where the workflow writes its results"
            raise InputError(
                path, cause, "Move it out of results/, and give the config its new path"
            )


def forget_outputs(results: Path, job: str) -> None:
    """Drop a job's record, before it writes again."""
    (results / _RECORDS / job / MANIFEST).unlink(missing_ok=True)


def record_outputs(results: Path, job: str, outputs: Iterable[Path]) -> None:
    """Note the checksums of what a job wrote for people. The quiz's sheet is there to be edited."""
    for_people = (output for output in outputs if not output.is_relative_to(results / "stages"))
    written = {
        file.relative_to(results.parent).as_posix(): Written(job, (checksum(file),))
        for output in for_people
        for file in (_files_in(output) if output.is_dir() else [output])
        if file.is_file() and not file.match(_QUIZ)
    }
    if written:
        write_manifest(results / _RECORDS / job, written)


def protect_users_files(results: Path, answers_dir: Path) -> list[str]:
    """Before a run, raise if it could lose an edit. Return what was done to keep quiz answers."""
    record: dict[Path, Written] = {}
    for manifest in (results / _RECORDS).rglob(MANIFEST):
        for name, written in read_manifest(manifest.parent).items():
            file = results.parent / name  # two rules may have written it, one after the other
            earlier = record[file].sha256 if file in record else ()
            record[file] = Written(written.command, (*written.sha256, *earlier))
    # These folders are emptied before they are written again.
    emptied = report_files(results) if (results / _RECORDS / "report" / MANIFEST).exists() else []
    folders = {file.parent for file in record}
    emptied += [f for f in results.glob(f"bechdel/*/best/{NETWORKS}/[!.]*") if f.parent in folders]
    for file in (*record, *emptied):
        if cause := why_kept(file, record.get(file)):
            raise InputError(file, cause, _REMEDY)
    return list(_rescue_answers(results, answers_dir))


def report_folders(results: Path) -> list[Path]:
    """Return the folders that the report empties before it writes."""
    return [results / "report/pages", results / "report/files"]


def report_files(results: Path) -> list[Path]:
    """Return the files below the report's front page."""
    return [file for folder in report_folders(results) for file in _files_in(folder)]


def _files_in(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("[!.]*") if file.is_file()]


def _rescue_answers(results: Path, answers_dir: Path) -> Iterator[str]:
    for sheet in results.glob(_QUIZ):
        from speakingparts.study.judges.quiz import rescue_answers

        if copy := rescue_answers(sheet, answers_dir / sheet.parent.name):
            yield f"{sheet} has answers in it, so it is kept as {copy}."
