"""The quiz on who said a line, and the people and language models who take it."""

from pathlib import Path

import pandas as pd

from speakingparts.files.store import load_frame, save_frame
from speakingparts.study.jobs import Job
from speakingparts.study.judges.quiz import ask_llm, draw_quiz, mark_sheets, write_sheet
from speakingparts.study.judges.tables import judges_finding, judges_table, leads_of_the_model
from speakingparts.study.stages.outputs import keep_groups, writer_of


def write_quiz(job: Job) -> None:
    """Store the quiz, and write the blind sheet."""
    quiz = draw_quiz(load_frame(job.input.lines), job.params.pairs, job.config.judges)
    save_frame(quiz, job.output.quiz)
    write_sheet(quiz, Path(job.output.sheet))


def ask_judge(job: Job) -> None:
    """Have a language model take the quiz. Nothing is asked twice."""
    settings = job.config.judges
    (judge,) = settings.llms
    store = Path(settings.answers_dir, job.wildcards.corpus, f"{judge.name}.jsonl")
    answers = ask_llm(load_frame(job.input.quiz), job.params.title, judge, settings, store)
    save_frame(answers, job.output.answers)


def score_judges(job: Job) -> None:
    """Set everyone's answers side by side, in one table and one figure."""
    from speakingparts.report.held_out_figures import judges_plot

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
