"""The run's makings to one file."""

import json

from speakingparts.files.atomic import write_text
from speakingparts.study.jobs import job
from speakingparts.study.provenance import provenance

with job(snakemake.log[0], snakemake.threads):
    record = provenance(snakemake.params.study, snakemake.input.models, snakemake.input.sources)
    write_text(snakemake.output[0], json.dumps(record, indent=1) + "\n")
