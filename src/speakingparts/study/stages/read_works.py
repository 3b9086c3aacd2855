"""Texts to works."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from speakingparts.batch import map_files
from speakingparts.characters.series import Profile, profile_of
from speakingparts.files.folders import read_or_report, unreadable
from speakingparts.files.store import PlainWork, save_objects, save_works
from speakingparts.model import Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of


class _Read(NamedTuple):
    """All that the worker gives back of a file."""

    work: PlainWork
    profile: Profile | None = None


def run(job: Job) -> None:
    """Parse a shard. A file that cannot be read is stored with its reason."""
    read = partial(_read, pipeline=pipeline_of(job, job.wildcards.method), kind=job.params.kind)
    found = map_files(read, list(map(Path, job.input.texts)), "Reading", _lost, workers=1)
    save_works((one.work for one in found), job.output.works, job.output.turns)
    save_objects((one.profile for one in found if one.profile), Profile, job.output.profiles)


def _read(file: Path, pipeline: Pipeline, kind: str) -> _Read:
    work = read_or_report(file, partial(pipeline.parse, kind=kind))
    return _Read(PlainWork.of(work), profile_of(work) if isinstance(work, Work) else None)


def _lost(file: Path, reason: str) -> _Read:
    return _Read(PlainWork.of(unreadable(file, reason)))
