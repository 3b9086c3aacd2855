"""A language model as a second reader of exchanges, and whether it helps."""

from collections import defaultdict

from speakingparts.bechdel.second_reader.passages import Passage
from speakingparts.bechdel.second_reader.reader import Opinion, SecondReader
from speakingparts.files.store import load_objects, save_objects
from speakingparts.model import Method
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.passages.evaluation import (
    LabelledPassage,
    draw,
    passages_in,
    second_reader_table,
)
from speakingparts.study.passages.labels import read_passages
from speakingparts.study.stages.inputs import identified_works, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def ask_second_reader(job: Job) -> None:
    """Ask about a whole corpus, so that its requests are counted before the first."""
    opinions = _second_reader(job).opinions(list(load_objects(Passage, *job.input.passages)))
    save_objects(sorted(opinions.items()), tuple[str, Opinion], job.output.opinions)


def _second_reader(job: Job) -> SecondReader:
    config = job.config
    assert config.second_reader, "Without one, no such job is planned."
    return SecondReader(config.second_reader, config.rules, config.second_readers_store)


def draw_passages(job: Job) -> None:
    """Draw among the passages of the corpus's works. Their labels ignore who has a name."""
    pipeline = pipeline_of(job, Method.BEST)
    rules = job.config.rules.model_copy(update={"named_only": False})
    decider = Pipeline(config=job.config.model_copy(update={"rules": rules})).steps.decider
    labels = read_passages(*job.input.labels)
    present = (row for work in job.params.works for row in labels.get(work, ()))
    drawn = defaultdict(list)
    for row in draw(present, job.params.size, job.params.seed):
        drawn[row.work].append(row)
    works = identified_works(job, pipeline, only=drawn)
    passages = (one for work in works for one in passages_in(work, drawn[work.name], decider))
    save_objects(passages, LabelledPassage, job.output.passages)


def score_second_reader(job: Job) -> None:
    """Set it beside our decider on the labelled passages. Nothing is asked twice."""
    reader = _second_reader(job)
    labelled = list(load_objects(LabelledPassage, job.input.passages))
    rulings = reader.rulings([one.passage for one in labelled], called="labelled passage")
    table = second_reader_table(labelled, rulings, reader.name)
    keep_groups(job, writer_of(job).write("second_reader", tables={"second_reader": table}))
