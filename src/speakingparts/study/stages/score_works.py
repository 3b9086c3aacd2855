"""Works to results."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from speakingparts.batch import map_apart
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.seasons import Seasons, read_seasons
from speakingparts.files.store import load_objects, load_works, save_objects
from speakingparts.model import Method, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of, pooled

if TYPE_CHECKING:
    from speakingparts.bechdel.second_reader.reader import Opinion


def run(job: Job) -> None:
    """Score a shard. Only the results of `best` get pages and shares of speech."""
    method = job.wildcards.method
    assess = partial(
        _assess,
        pipeline=pipeline_of(job, method),
        opinions=_opinions(job.input.opinions),
        in_detail=method == Method.BEST,
    )
    works = list(pooled(load_works(job.input.works, job.input.turns), job.input.series))
    results = map_apart(assess, works, "Scoring", _unscored, workers=1)
    seasons = Seasons(read_seasons(*job.input.seasons), job.params.seasons, job.params.series)
    save_objects(map(seasons.apply, results), Result | Unreadable, job.output.results)


def _opinions(files: Sequence[str]) -> dict[str, "Opinion"]:
    if not files:
        return {}
    from speakingparts.bechdel.second_reader.reader import Opinion

    return dict(load_objects(tuple[str, Opinion], *files))


def _assess(
    work: Work | Unreadable, pipeline: Pipeline, opinions: Mapping[str, "Opinion"], in_detail: bool
) -> Result | Unreadable:
    if isinstance(work, Unreadable):
        return work
    identified = pipeline.identify(work)
    if opinion := opinions.get(work.name):
        identified = opinion.applied_to(identified)
    return pipeline.assess(identified, in_detail)


def _unscored(work: Work | Unreadable, reason: str) -> Result | Unreadable:
    return Unreadable(work.name, reason)
