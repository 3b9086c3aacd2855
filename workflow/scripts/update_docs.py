"""The run's findings to the manual."""

from pathlib import Path

from speakingparts.report.markdown import results_text, update_page
from speakingparts.report.stored import read_section
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    sections = [read_section(**values) for values in snakemake.params.sections]
    update_page(Path(snakemake.params.page), results_text(sections))
