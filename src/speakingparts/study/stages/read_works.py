"""Texts to works."""

from functools import partial
from pathlib import Path

from speakingparts.batch import map_files
from speakingparts.characters.series import Profile, profile_of
from speakingparts.files.folders import read_or_report, unreadable
from speakingparts.files.store import save_objects, save_works
from speakingparts.model import Work
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of


def run(job: Job) -> None:
    """Parse a shard. A file that cannot be read is stored with its reason."""
    pipeline = pipeline_of(job, job.wildcards.method)
    read = partial(read_or_report, read=partial(pipeline.parse, kind=job.params.kind))
    works = map_files(read, list(map(Path, job.input.texts)), "Reading", unreadable, workers=1)
    save_works(works, job.output.works, job.output.turns)
    profiles = (profile_of(work) for work in works if isinstance(work, Work))
    save_objects(profiles, Profile, job.output.profiles)
