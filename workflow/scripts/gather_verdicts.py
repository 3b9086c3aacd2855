"""Shards of verdicts to CSV."""

import logging
from pathlib import Path

from speakingparts.files.store import load_by_work
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    tables = {name: load_by_work(shards) for name, shards in snakemake.input.items()}
    write_tables(tables, Path(snakemake.output[0]).parent, snakemake.params.sample)
    for row in tables["scores"].query("status == 'unreadable'").itertuples():
        logging.getLogger("speakingparts").warning(
            "Unreadable (%s): %s: %s", snakemake.wildcards.method, row.work, row.reason
        )
