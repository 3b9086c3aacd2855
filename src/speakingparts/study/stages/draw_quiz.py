"""Lines to a quiz."""

from pathlib import Path

from speakingparts.files.store import load_frame, save_frame
from speakingparts.study.jobs import Job
from speakingparts.study.judges.quiz import draw_quiz, write_sheet


def run(job: Job) -> None:
    """Store the quiz, and write the blind sheet."""
    quiz = draw_quiz(load_frame(job.input.lines), job.params.pairs, job.config.judges)
    save_frame(quiz, job.output.quiz)
    write_sheet(quiz, Path(job.output.sheet))
