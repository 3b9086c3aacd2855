"""Shards of verdicts to shares of speech and pass rates."""

from pathlib import Path

from speakingparts.bechdel.pass_rates import read_groups
from speakingparts.files.store import load_by_work
from speakingparts.report.outputs import write_pass_rates
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params, folder = snakemake.input, snakemake.params, Path(snakemake.output[0]).parent
    speech = {name: load_by_work(files[name]) for name in ("speakers", "genders")}
    write_tables(speech, folder, params.sample)
    groups = read_groups(files.table, params.group_by, required=False)
    write_pass_rates(load_by_work(files.scores), groups, folder, params.sample)
