"""A planned section of the report, filled with what the workflow stored."""

from collections.abc import Iterator, Sequence

from speakingparts.bechdel.results import Result
from speakingparts.characters.casts.facts import read_titles
from speakingparts.files.store import load_objects
from speakingparts.model import Unreadable
from speakingparts.report.groups import Group
from speakingparts.report.site import Section
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.summary import PlannedSection


def read_section(planned: PlannedSection) -> Section:
    """Load a section's groups. Its works' results are loaded only when they are gone through."""
    titles = read_titles(*planned.tables)
    work = f"{titles.get(planned.work) or planned.work} in " if planned.work else ""
    return Section(
        title=f"{planned.topic}{work}{planned.title}",
        groups=list(load_objects(Group, *(job["groups"] for job in planned.outputs))),
        notes=planned.notes,
        reproduces=planned.reproduces,
        demonstration=planned.demonstration,
        name=planned.name,
        results=_lazily(planned.results),
        titles=titles,
    )


def _lazily(shards: Sequence[str]) -> Iterator[Result | Unreadable]:
    yield from load_results(shards)
