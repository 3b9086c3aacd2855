"""Each table and figure of a section, made ready for its page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from speakingparts.files.atomic import write_text
from speakingparts.model import Method
from speakingparts.report.catalogue import Exhibit, exhibits
from speakingparts.report.groups import DEMONSTRATION, Group
from speakingparts.report.latex import latex_table
from speakingparts.report.layout import ShownTable, lay_out_table
from speakingparts.report.site import Section, Site


@dataclass(frozen=True)
class View:
    """An exhibit as shown. One that is only for download has neither `table` nor `image`.

    One that `leads` is a main result, and opens its page.
    """

    anchor: str
    label: str
    caption: str
    links: dict[str, str]
    table: ShownTable | None = None
    image: str | None = None
    leads: bool = False


def views_of(section: Section, site: Site) -> Iterator[View]:
    """Yield a section's exhibits. A table that is shown whole also gets a LaTeX file."""
    for group in section.groups:
        for exhibit in exhibits(group.name):
            yield _view(exhibit, group, section, site)


def _view(exhibit: Exhibit, group: Group, section: Section, site: Site) -> View:
    ending = f", {group.variant}" if group.variant else ""
    run_here = " method, run here" if group.variant == Method.PUBLISHED else ""
    files = [group.folder / name for name in exhibit.files]
    links = {file.suffix[1:].upper(): site.link(file) for file in files}
    table = None
    if not exhibit.figure and not exhibit.download_only:
        table = lay_out_table(group.tables[exhibit.name])
    if table and not table.shortfall and table.total == len(table.rows):
        caption = (
            f"{exhibit.caption} {DEMONSTRATION}." if section.demonstration else exhibit.caption
        )
        tex = site.place_of(files[0]).with_suffix(".tex")
        write_text(tex, latex_table(table.header, [row.cells for row in table.rows], caption))
        links["LaTeX"] = site.link(tex)
    return View(
        anchor=re.sub(r"\W+", "-", f"{group.name} {exhibit.name}{ending}"),
        label=exhibit.labels.get(section.reproduces or "", exhibit.label) + ending + run_here,
        caption=exhibit.caption,
        links=links,
        table=table,
        image=links.get("PNG"),
        leads=exhibit.lead and not (table and table.shortfall),
    )
