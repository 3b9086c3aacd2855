"""Every table and figure to a site."""

import json
import shutil
from pathlib import Path

from speakingparts.report.page import write_study
from speakingparts.report.stored import read_section
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    root = Path(snakemake.output[0]).parent
    for folder in ("pages", "files"):  # of works and models that are gone
        shutil.rmtree(root / folder, ignore_errors=True)
    sections = [read_section(**values) for values in snakemake.params.sections]
    record = json.loads(Path(snakemake.input.provenance[0]).read_bytes())
    write_study(root, sections, snakemake.params.absences, record)
