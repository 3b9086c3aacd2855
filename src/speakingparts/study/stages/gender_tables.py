"""Works to the gender of each of their characters (thesis, 3.4 and 4.4)."""

from dataclasses import replace
from functools import partial

from speakingparts.batch import map_apart
from speakingparts.files.store import save_works
from speakingparts.model import Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.report.groups import PlainTable
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import PooledWorks, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of

_COLUMNS = ("work", "character", "gender", "named", "confidence", "evidence")


def run(job: Job) -> None:
    """Run the step `gender` on a corpus, a shard at a time. Corrections and edits come later."""
    method = job.wildcards.method
    settle, found = partial(_with_genders, pipeline_of(job, method)), []
    for index, turns in zip(job.input.works, job.input.turns, strict=True):
        works = PooledWorks(index, turns, job.input.series)
        found += map_apart(settle, works, "Genders", _lost, workers=1)
    save_works(found, job.output.works, job.output.turns)
    rows = [
        (work.name, one.name, one.gender.value, one.named, one.confidence, one.evidence)
        for work in sorted(found, key=lambda work: work.name)
        if isinstance(work, Work)
        for one in work.characters
    ]
    group = writer_of(job).write("gender_table", {"gender_table": PlainTable(_COLUMNS, rows)})
    keep_groups(job, replace(group, tables={}, variant=method))


def _with_genders(pipeline: Pipeline, work: Work | Unreadable) -> Work | Unreadable:
    """Turns that the step has left as they were are not stored a second time."""
    if isinstance(work, Unreadable):
        return work
    settled = pipeline.steps.gender(work, pipeline.casts.of(work.name))
    return replace(settled, turns=(), unspoken=()) if settled.turns == work.turns else settled


def _lost(work: Work | Unreadable, reason: str) -> Unreadable:
    return Unreadable(work.name, reason)
