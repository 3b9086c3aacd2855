"""Each model's held-out results to one table and figure."""

from pathlib import Path

from speakingparts.report.voices_tables import models_table
from speakingparts.files.store import load_frame
from speakingparts.report.held_out_figures import models_plot
from speakingparts.report.writing import write_figures, write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    params, folder = snakemake.params, Path(snakemake.output[0]).parent
    results = (load_frame(Path(tables, "held_out.parquet")) for tables in snakemake.input)
    table = models_table(dict(zip(map(tuple, params.compared), results, strict=True)))
    write_tables({"models": table}, folder, params.sample)
    write_figures({"models_plot": models_plot(table)}, folder, params.sample)
