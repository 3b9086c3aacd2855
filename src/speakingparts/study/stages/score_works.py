"""Works to results."""

from speakingparts.bechdel.results import Result
from speakingparts.files.store import load_works, save_objects
from speakingparts.model import Method, Unreadable, Work
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of, pooled


def run(job: Job) -> None:
    """Score a shard. Only the results of `best` get pages and shares of speech."""
    pipeline = pipeline_of(job, job.wildcards.method)
    in_detail = job.wildcards.method == Method.BEST
    results = (
        pipeline.assess(pipeline.identify(work), in_detail) if isinstance(work, Work) else work
        for work in pooled(load_works(job.input.works, job.input.turns), job.input.series)
    )
    save_objects(results, Result | Unreadable, job.output.results)
