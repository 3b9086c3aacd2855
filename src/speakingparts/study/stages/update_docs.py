"""The run's findings to the manual."""

from pathlib import Path

from speakingparts.report.markdown import results_text, update_page
from speakingparts.study.jobs import Job
from speakingparts.study.sections import read_section
from speakingparts.study.summary import PlannedSection


def run(job: Job) -> None:
    """Rewrite what stands between the page's two marks."""
    sections = [read_section(PlannedSection(**values)) for values in job.params.sections]
    update_page(Path(job.params.page), results_text(sections))
