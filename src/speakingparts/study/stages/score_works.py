"""Works to results."""

from functools import partial

from speakingparts.batch import map_apart
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.seasons import Seasons, read_seasons
from speakingparts.files.store import load_works, save_objects
from speakingparts.model import Method, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of, pooled


def run(job: Job) -> None:
    """Score a shard. Only the results of `best` get pages and shares of speech."""
    method = job.wildcards.method
    assess = partial(_assess, pipeline=pipeline_of(job, method), in_detail=method == Method.BEST)
    works = list(pooled(load_works(job.input.works, job.input.turns), job.input.series))
    results = map_apart(assess, works, "Scoring", _unscored, workers=1)
    seasons = Seasons(read_seasons(*job.input.seasons), job.params.seasons, job.params.series)
    save_objects(map(seasons.apply, results), Result | Unreadable, job.output.results)


def _assess(work: Work | Unreadable, pipeline: Pipeline, in_detail: bool) -> Result | Unreadable:
    return pipeline.assess(pipeline.identify(work), in_detail) if isinstance(work, Work) else work


def _unscored(work: Work | Unreadable, reason: str) -> Result | Unreadable:
    return Unreadable(work.name, reason)
