"""Texts to works."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from speakingparts.batch import map_files
from speakingparts.characters.series import Profile, profile_of
from speakingparts.files.folders import read_or_report, unreadable
from speakingparts.files.store import save_objects, save_works
from speakingparts.model import Unreadable, Work
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays.kept_lines import KeptParser, Parse
from speakingparts.study.stages.inputs import pipeline_of


def run(job: Job) -> None:
    """Parse a shard. A file that cannot be read is stored with its reason."""
    pipeline = pipeline_of(job, job.wildcards.method)
    parser = KeptParser(pipeline.steps.parser)
    parse = partial(pipeline.with_steps(parser=parser).parse, kind=job.params.kind)
    outcomes = map_files(
        partial(_read, parse=parse, parser=parser),
        list(map(Path, job.input.texts)),
        "Reading",
        lost=lambda path, reason: (unreadable(path, reason), []),
        workers=1,
    )
    works = [work for work, _ in outcomes]
    save_objects((one for _, parses in outcomes for one in parses), Parse, job.output.parses)
    save_works(works, job.output.works, job.output.turns)
    profiles = (profile_of(work) for work in works if isinstance(work, Work))
    save_objects(profiles, Profile, job.output.profiles)


def _read(
    path: Path, parse: Callable[[Path], Work], parser: KeptParser
) -> tuple[Work | Unreadable, list[Parse]]:
    """Return a work and, for a screenplay, its labelled lines."""
    return read_or_report(path, parse), parser.take()
