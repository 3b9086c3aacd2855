"""The report: a page for each section, and for a study a front page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from speakingparts.report.paper_map import paper_map
from speakingparts.report.site import HOME, Section, Site
from speakingparts.report.views import View, views_of
from speakingparts.report.voices_pages import write_voices_pages
from speakingparts.report.work_pages import write_work_pages


def write_section(site: Site, section: Section) -> list[View]:
    """Write a section's page and those below it. Return its exhibits."""
    views = list(views_of(section, site))
    listing = write_work_pages(section, site)
    site.write(
        section.page(),
        "section.html",
        section=section,
        views=views,
        networks={
            name: site.link(section.networks[name])
            for name in listing.rings
            if name in section.networks
        },
        listing=listing,
        voices=write_voices_pages(section, site) if section.group("voices") else None,
    )
    return views


def write_study(
    root: Path, sections: Sequence[Section], absences: Sequence[str], record: Mapping[str, Any]
) -> None:
    """Write every section, then the front page. `record` is the run's provenance."""
    site = Site(root)
    parts = [(section, write_section(site, section)) for section in sections]
    site.write(
        HOME,
        "front.html",
        parts=parts,
        paper_map=paper_map(parts),
        absences=absences,
        record=record,
    )
