"""Works with their genders to results."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from speakingparts.batch import map_apart
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.seasons import Seasons, read_seasons
from speakingparts.files.store import as_row, load_objects, save_rows
from speakingparts.model import Method, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import GenderedWorks, pipeline_of

if TYPE_CHECKING:
    from speakingparts.bechdel.second_reader.reader import Opinion


def run(job: Job) -> None:
    """Score a shard. Only the results of `best` get pages and shares of speech."""
    method = job.wildcards.method
    assess = partial(
        _assess,
        pipeline=pipeline_of(job, method),
        opinions=_opinions(job.input.opinions),
        seasons=Seasons(
            read_seasons(*job.input.seasons),
            job.params.seasons,
            job.params.series,
            job.params.folders,
        ),
        in_detail=method == Method.BEST,
    )
    works = GenderedWorks(job.input.works, job.input.turns, job.input.series, job.input.genders)
    save_rows(map_apart(assess, works, "Scoring", _unscored, workers=1), job.output.results)


def _opinions(files: Sequence[str]) -> dict[str, "Opinion"]:
    if not files:
        return {}
    from speakingparts.bechdel.second_reader.reader import Opinion

    return dict(load_objects(tuple[str, Opinion], *files))


def _assess(
    work: Work | Unreadable,
    pipeline: Pipeline,
    opinions: Mapping[str, "Opinion"],
    seasons: Seasons,
    in_detail: bool,
) -> bytes:
    if isinstance(work, Unreadable):
        return _unscored(work, work.reason)
    identified = pipeline.correct(work)
    if opinion := opinions.get(work.name):
        identified = opinion.applied_to(identified)
    return as_row(seasons.apply(pipeline.assess(identified, in_detail)), Result | Unreadable)


def _unscored(work: Work | Unreadable, reason: str) -> bytes:
    return as_row(Unreadable(work.name, reason), Result | Unreadable)
