"""Texts to works, with what else is known of them: their series, their films and their casts."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from speakingparts.batch import map_files
from speakingparts.characters.casts.facts import FilmRecord, FilmSources, look_up_films
from speakingparts.characters.casts.sources import open_sources
from speakingparts.characters.series import Profile, SharedClues, profile_of
from speakingparts.files.folders import read_or_report, unreadable
from speakingparts.files.store import (
    PlainWork,
    as_row,
    load_objects,
    save_objects,
    save_rows,
    save_works,
)
from speakingparts.model import Work
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays.kept_lines import KeptParser, Parse
from speakingparts.study.stages.inputs import pipeline_of


class _Read(NamedTuple):
    """All that the worker gives back of a file. `parses` has a screenplay's labelled lines."""

    work: PlainWork
    profile: Profile | None = None
    parses: Sequence[bytes] = ()


def read_works(job: Job) -> None:
    """Parse a shard. A file that cannot be read is stored with its reason."""
    pipeline = pipeline_of(job, job.wildcards.method)
    parser = KeptParser(pipeline.steps.parser)
    parse = partial(pipeline.with_steps(parser=parser).parse, kind=job.params.kind)
    read = partial(_read, parse=parse, parser=parser)
    found = map_files(read, list(map(Path, job.input.texts)), "Reading", _lost, workers=1)
    save_works((one.work for one in found), job.output.works, job.output.turns)
    save_objects((one.profile for one in found if one.profile), Profile, job.output.profiles)
    save_rows([lines for one in found for lines in one.parses], job.output.parses)


def _read(file: Path, parse: Callable[[Path], Work], parser: KeptParser) -> _Read:
    work = read_or_report(file, parse)
    profile = profile_of(work) if isinstance(work, Work) else None
    return _Read(PlainWork.of(work), profile, [as_row(one, Parse) for one in parser.take()])


def _lost(file: Path, reason: str) -> _Read:
    return _Read(PlainWork.of(unreadable(file, reason)))


def find_series(job: Job) -> None:
    """Find the episodes of each series, across all shards, and what they show of one another."""
    profiles = list(load_objects(Profile, *job.input.profiles))
    shared = pipeline_of(job, job.wildcards.method).steps.series(profiles)
    save_objects(shared.items(), tuple[str, SharedClues], job.output[0])


def find_films(job: Job) -> None:
    """Look up each work's film and cast. The sample's are invented, and only in its own tables."""
    settings = FilmSources() if job.params.sample else job.config.film_sources
    sources = open_sources(job.input.films, job.input.cast, settings, job.config.cache)
    records = look_up_films(job.params.works, sources)
    save_objects(records.items(), tuple[str, FilmRecord], job.output[0])
