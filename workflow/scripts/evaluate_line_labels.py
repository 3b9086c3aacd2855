"""Labelled lines to the accuracy of each parser."""

from pathlib import Path

from speakingparts.study.screenplays.line_labels import line_label_accuracy
from speakingparts.report.writing import write_tables
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    table = line_label_accuracy(files.labels, params.tuned, ScreenplaySettings(**params.settings))
    write_tables({"line_labels": table}, Path(snakemake.output[0]).parent, params.sample)
