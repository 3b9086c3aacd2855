"""Every table and figure to a site."""

import json
import shutil
from pathlib import Path

from speakingparts.files.store import load_rows
from speakingparts.films.facts import read_titles
from speakingparts.report.page import write_study
from speakingparts.report.site import Section
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    root, sections = Path(snakemake.output[0]).parent, []
    for folder in ("pages", "files"):  # of works and models that are gone
        shutil.rmtree(root / folder, ignore_errors=True)
    for values in map(dict, snakemake.params.sections):
        evidence, titles = values.pop("evidence", ()), values.pop("titles", ())
        sections.append(
            Section(**values, evidence=load_rows(*evidence), titles=read_titles(*titles))
        )
    record = json.loads(Path(snakemake.input.provenance[0]).read_bytes())
    write_study(root, sections, snakemake.params.absences, record)
