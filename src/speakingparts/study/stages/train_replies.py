"""Labelled passages to the decider's model."""

from collections.abc import Iterator

from speakingparts.files.store import load_readable
from speakingparts.model import Method, Work
from speakingparts.study.jobs import Job
from speakingparts.study.passages.labels import read_passages
from speakingparts.study.passages.training import Bag, bags_of, train_to_file
from speakingparts.study.stages.inputs import pipeline_of, pooled


def run(job: Job) -> None:
    """Fit it to all the passages, and once more without each fold."""
    train_to_file(_bags(job), job.output.model)


def _bags(job: Job) -> Iterator[Bag]:
    passages, pipeline = read_passages(*job.input.passages), pipeline_of(job, Method.BEST)
    labelled = load_readable(job.input.works, job.input.turns, only=passages)
    for work in pooled(labelled, job.input.series):
        if isinstance(work, Work):
            yield from bags_of(pipeline.identify(work), passages[work.name])
