"""A section of the report, from the files that the workflow stored."""

from collections.abc import Sequence
from typing import Any

from speakingparts.characters.casts.facts import read_titles
from speakingparts.files.store import load_rows
from speakingparts.report.site import Section


def read_section(
    title: str,
    evidence: Sequence[str] = (),
    titles: Sequence[str] = (),
    work: str = "",
    **rest: Any,
) -> Section:
    """Read `evidence` and `titles` from their files. A `work` in the heading gets its title."""
    known = read_titles(*titles)
    title = title.replace(f": {work} in ", f": {known.get(work) or work} in ", 1)
    return Section(title, evidence=load_rows(*evidence), titles=known, **rest)
