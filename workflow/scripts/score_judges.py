"""Everyone's answers to one table and figure."""

from pathlib import Path

import pandas as pd

from speakingparts.study.judges.tables import judges_table
from speakingparts.files.store import load_frame
from speakingparts.study.judges.sheets import mark_sheets
from speakingparts.report.held_out_figures import judges_plot
from speakingparts.report.writing import write_figures, write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    quiz, decisions = load_frame(files.quiz), load_frame(Path(files.held_out, "decisions.parquet"))
    answers = pd.concat([*map(load_frame, files.llms), mark_sheets(quiz, map(Path, files.sheets))])
    table = judges_table(quiz, decisions, answers, params.reproduces)
    folder = Path(snakemake.output[0]).parent
    write_tables({"judges": table}, folder, params.sample)
    write_figures({"judges_plot": judges_plot(table)}, folder, params.sample)
