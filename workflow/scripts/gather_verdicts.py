"""Shards of verdicts to CSV."""

import sys
from pathlib import Path

from speakingparts.files.store import load_frame
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    tables = {
        name: load_frame(*shards).sort_values("work", kind="stable")
        for name, shards in snakemake.input.items()
    }
    tables["scores"] = tables["scores"].astype({"score": "Int64"})
    write_tables(tables, Path(snakemake.output[0]).parent, snakemake.params.sample)
    for row in tables["scores"].query("status == 'unreadable'").itertuples():
        print(
            f"Unreadable ({snakemake.wildcards.method}): {row.work}: {row.reason}", file=sys.stderr
        )
