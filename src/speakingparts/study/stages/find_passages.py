"""Works to the passages on which their verdicts hang."""

from functools import partial

from speakingparts.batch import map_apart
from speakingparts.bechdel.second_reader.choice import open_passages
from speakingparts.bechdel.second_reader.passages import Passage
from speakingparts.files.store import load_works, save_objects
from speakingparts.model import Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of, pooled


def run(job: Job) -> None:
    """Score a shard without the second reader, and store what it is to be asked about."""
    pipeline = pipeline_of(job, job.wildcards.method)
    parsed = pooled(load_works(job.input.works, job.input.turns), job.input.series)
    works = [work for work in parsed if isinstance(work, Work)]
    find = partial(_passages, pipeline=pipeline, most=job.params.most_exchanges)
    # score_works reports a work that trips a bug.
    found = map_apart(find, works, "Scoring", lost=lambda work, reason: [], workers=1)
    save_objects((one for passages in found for one in passages), Passage, job.output.passages)


def _passages(work: Work, pipeline: Pipeline, most: int) -> list[Passage]:
    identified = pipeline.identify(work)
    ours = pipeline.assess_alone(identified, in_detail=False)
    return open_passages(identified, ours, pipeline.config.rules, most)
