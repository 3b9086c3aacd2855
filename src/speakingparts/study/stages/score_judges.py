"""Everyone's answers to one table and figure."""

from pathlib import Path

import pandas as pd

from speakingparts.files.store import load_frame, save_frame
from speakingparts.report.held_out_figures import judges_plot
from speakingparts.study.jobs import Job
from speakingparts.study.judges.quiz import mark_sheets
from speakingparts.study.judges.tables import judges_finding, judges_table, leads_of_the_model
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the group `judges`."""
    quiz, reproduces = load_frame(job.input.quiz), job.params.reproduces
    decisions = load_frame(job.input.decisions)
    by_people = mark_sheets(quiz, map(Path, job.input.sheets))
    answers = pd.concat([*map(load_frame, job.input.llms), by_people])
    table = judges_table(quiz, decisions, answers, reproduces)
    save_frame(leads_of_the_model(quiz, decisions, answers), job.output.judged)
    group = writer_of(job).write(
        "judges",
        tables={"judges": table},
        figures={"judges_plot": judges_plot(table)},
        findings=[judges_finding(quiz, decisions, reproduces)],
    )
    keep_groups(job, group)
