"""Every table and figure to a site."""

import json
import shutil
from pathlib import Path

from speakingparts.report.page import write_study
from speakingparts.study.jobs import Job
from speakingparts.study.results_folder import report_files, report_folders
from speakingparts.study.sections import read_section
from speakingparts.study.summary import PlannedSection


def run(job: Job) -> None:
    """Write it afresh, so that no page of a work or a model that is gone stays behind."""
    for folder in report_folders(job.results):
        shutil.rmtree(folder, ignore_errors=True)
    sections = [read_section(PlannedSection(**values)) for values in job.params.sections]
    record = json.loads(Path(job.input.provenance[0]).read_bytes())
    write_study(Path(job.output[0]).parent, sections, job.params.absences, record)
    job.also_wrote += report_files(job.results)
