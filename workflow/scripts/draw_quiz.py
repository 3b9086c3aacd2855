"""Lines to a quiz."""

from pathlib import Path

from speakingparts.files.store import load_frame, save_frame
from speakingparts.study.judges.quiz import draw_quiz
from speakingparts.config.judges import JudgeSettings
from speakingparts.study.judges.sheets import write_sheet
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    settings = JudgeSettings(**snakemake.params.settings)
    quiz = draw_quiz(load_frame(snakemake.input.lines), snakemake.params.pairs, settings)
    save_frame(quiz, snakemake.output.quiz)
    write_sheet(quiz, Path(snakemake.output.sheet))
