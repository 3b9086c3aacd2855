"""Snakemake deletes a job's outputs before it runs, so nothing of the user's may be among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from speakingparts.config.schema import Config
from speakingparts.errors import InputError
from speakingparts.files.manifest import MANIFEST, Written, checksum, read_manifest, write_manifest
from speakingparts.study.paths import STAGES

# The report empties these before it writes.
REPORT_FOLDERS = (Path("results/report/pages"), Path("results/report/files"))
_RECORDS = Path(STAGES, "_written")
_REWRITTEN = [Path("results", name) for name in ("bechdel", "voices", "report")]
_REMEDY = "Nothing was run. Move it out of results/, or delete it"


def check_inputs(inputs: Iterable[str]) -> None:
    """Refuse an input that lies where results are written. A trained model may be used in place."""
    folders = [folder.resolve() for folder in _REWRITTEN]
    for path in inputs:
        if any(Path(path).resolve().is_relative_to(folder) for folder in folders):
            cause = "It is an input, but lies where the workflow writes its results"
            raise InputError(
                path, cause, "Move it out of results/, and give the config its new path"
            )


def forget_outputs(job: str) -> None:
    """Drop a job's record, before it writes again."""
    (_RECORDS / job / MANIFEST).unlink(missing_ok=True)


def record_outputs(job: str, outputs: Iterable[Path]) -> None:
    """Note the checksums of what a job wrote for people. The quiz's sheet is there to be edited."""
    files = [
        f for f in outputs if f.is_file() and not f.is_relative_to(STAGES) and f.stem != "quiz"
    ]
    if files:
        written = {file.as_posix(): Written(job, (checksum(file),)) for file in files}
        write_manifest(_RECORDS / job, written)


def protect_users_files(config: Config) -> list[str]:
    """Before a run, raise if it could lose an edit. Return what was done to keep quiz answers."""
    checksums: dict[Path, set[str]] = defaultdict(set)
    for manifest in _RECORDS.rglob(MANIFEST):
        for name, written in read_manifest(manifest.parent).items():
            checksums[Path(name)].update(written.sha256)
    for file, known in checksums.items():
        if file.is_file() and checksum(file) not in known:
            raise InputError(file, "It has been edited since the workflow wrote it", _REMEDY)
    if (_RECORDS / "report" / MANIFEST).exists():
        for file in report_files():
            if file not in checksums:
                raise InputError(
                    file, "The workflow did not write it, and would remove it", _REMEDY
                )
    return list(_rescue_answers(Path(config.judges.answers_dir)))


def report_files() -> list[Path]:
    """Return the files below the report's front page."""
    return [file for folder in REPORT_FOLDERS for file in folder.rglob("[!.]*") if file.is_file()]


def _rescue_answers(answers_dir: Path) -> Iterator[str]:
    for sheet in Path("results/voices").glob("*/quiz.*"):
        from speakingparts.study.judges.sheets import rescue_answers

        if copy := rescue_answers(sheet, answers_dir / sheet.parent.name):
            yield f"{sheet} has answers in it, so it is kept as {copy}."
