"""A corpus's labels to the passages on which a second reader is scored."""

from collections import defaultdict

from speakingparts.files.store import load_readable, save_objects
from speakingparts.model import Method, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.judges.labelled_passages import LabelledPassage, draw, passages_in
from speakingparts.study.passages.labels import read_passages
from speakingparts.study.stages.inputs import pipeline_of, pooled


def run(job: Job) -> None:
    """Draw among the passages of the corpus's works. Their labels ignore who has a name."""
    pipeline = pipeline_of(job, Method.BEST)
    rules = job.config.rules.model_copy(update={"named_only": False})
    decider = Pipeline(config=job.config.model_copy(update={"rules": rules})).steps.decider
    labels = read_passages(*job.input.labels)
    present = (row for work in job.params.works for row in labels.get(work, ()))
    drawn = defaultdict(list)
    for row in draw(present, job.params.size, job.params.seed):
        drawn[row.work].append(row)
    works = load_readable(job.input.works, job.input.turns, only=drawn)
    passages = (
        passage
        for work in pooled(works, job.input.series)
        if isinstance(work, Work)
        for passage in passages_in(pipeline.identify(work), drawn[work.name], decider)
    )
    save_objects(passages, LabelledPassage, job.output.passages)
