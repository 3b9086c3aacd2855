"""A model's name to the model on disk."""

import json

from speakingparts.files.atomic import write_text
from speakingparts.study.downloads import download_model
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads, downloads=True):
    write_text(snakemake.output[0], json.dumps(download_model(*snakemake.params.model)))
