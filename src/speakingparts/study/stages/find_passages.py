"""Works to the passages on which their verdicts hang."""

from functools import partial

from speakingparts.batch import map_apart
from speakingparts.bechdel.second_reader.passages import Passage, open_passages
from speakingparts.files.store import save_objects
from speakingparts.model import Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import PooledWorks, pipeline_of


def run(job: Job) -> None:
    """Score a shard without the second reader, and store what it is to be asked about."""
    pipeline = pipeline_of(job, job.wildcards.method)
    works = PooledWorks(job.input.works, job.input.turns, job.input.series)
    find = partial(_passages, pipeline=pipeline, most=job.params.most_exchanges)
    # score_works reports a work that trips a bug.
    found = map_apart(find, works, "Scoring", lost=lambda work, reason: [], workers=1)
    save_objects((one for passages in found for one in passages), Passage, job.output.passages)


def _passages(work: Work | Unreadable, pipeline: Pipeline, most: int) -> list[Passage]:
    if isinstance(work, Unreadable):
        return []
    identified = pipeline.identify(work)
    ours = pipeline.assess_alone(identified, in_detail=False)
    return open_passages(identified, ours, pipeline.config.rules, most)
