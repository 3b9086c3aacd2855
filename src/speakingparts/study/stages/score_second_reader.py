"""Labelled passages to a table that shows whether a second reader helps."""

from speakingparts.files.store import load_objects
from speakingparts.study.jobs import Job
from speakingparts.study.judges.labelled_passages import LabelledPassage, second_reader_table
from speakingparts.study.stages.ask_second_reader import second_reader_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Ask what has not been asked before, and write the group `second_reader`."""
    reader = second_reader_of(job)
    labelled = list(load_objects(LabelledPassage, job.input.passages))
    rulings = reader.rulings([one.passage for one in labelled], called="labelled passage")
    table = second_reader_table(labelled, rulings, reader.name)
    keep_groups(job, writer_of(job).write("second_reader", tables={"second_reader": table}))
