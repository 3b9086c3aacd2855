"""The run's makings to one file."""

import json

from speakingparts.files.atomic import write_text
from speakingparts.study.jobs import Job
from speakingparts.study.provenance import provenance


def run(job: Job) -> None:
    """Write `provenance.json`."""
    record = provenance(job.params.study, job.input.models, job.input.sources)
    write_text(job.output[0], json.dumps(record, indent=1) + "\n")
