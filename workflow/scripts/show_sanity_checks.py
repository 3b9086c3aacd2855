"""Shards of sanity checks to CSV."""

from pathlib import Path

from speakingparts.study.screenplays.layouts import summarise_checks
from speakingparts.files.store import load_frame
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    checks = load_frame(*snakemake.input.checks).sort_values("work")
    tables = {"sanity_checks": summarise_checks(checks), "sanity_checks_by_script": checks}
    write_tables(tables, Path(snakemake.output[0]).parent, snakemake.params.sample)
