"""Every table and figure to one page."""

from pathlib import Path

from speakingparts.report.page import Section, write_page
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    key = "Rows marked as published are the papers' own figures. All others were computed here."
    sections = [Section(**section) for section in snakemake.params.sections]
    write_page(
        Path(snakemake.output[0]), "speakingparts", sections, [key, *snakemake.params.absences]
    )
