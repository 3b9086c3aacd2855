"""The report: a page for each section, and for a study a front page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from speakingparts.report.exhibits import View, views_of
from speakingparts.report.findings import findings_of
from speakingparts.report.site import HOME, Section, Site
from speakingparts.report.voices_pages import write_voices_pages
from speakingparts.report.work_pages import write_work_pages


def write_section(site: Site, section: Section) -> list[View]:
    """Write a section's page and those below it. Return its exhibits."""
    verdicts, voices = section.folder_of("verdicts"), section.folder_of("voices")
    views = list(views_of(section, site))
    site.write(
        section.page(),
        "section.html",
        section=section,
        views=views,
        listed=verdicts and write_work_pages(section, verdicts, site),
        voices=voices and write_voices_pages(section, voices, site),
        findings=voices and findings_of(section),
    )
    return views


def write_study(
    root: Path, sections: Sequence[Section], absences: Sequence[str], record: Mapping[str, Any]
) -> None:
    """Write every section, then the front page. `record` is the run's provenance."""
    site = Site(root)
    parts = [(s, write_section(site, s), findings_of(s)) for s in sections]
    site.write(HOME, "front.html", parts=parts, absences=absences, record=record)
