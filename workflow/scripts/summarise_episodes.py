"""Shards of verdicts to shares of speech, episodes and seasons."""

from pathlib import Path

from speakingparts.files.store import load_by_work
from speakingparts.report.outputs import write_seasons
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    tables = {name: load_by_work(shards) for name, shards in snakemake.input.items()}
    folder = Path(snakemake.output[0]).parent
    write_tables(tables, folder, snakemake.params.sample)
    write_seasons(tables["episodes"], folder, snakemake.params.sample)
