"""Where the study has each numbered table, figure and annex of the two papers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from speakingparts.report import read_toml
from speakingparts.report.site import Section, View

Parts = Sequence[tuple[Section, Sequence[View]]]


@dataclass(frozen=True)
class MapEntry:
    """An entry of `paper_map.toml`, which explains the fields."""

    number: str
    shows: str
    exhibits: list[str] = field(default_factory=list)
    corpora: list[str] = field(default_factory=list)
    manual: str = ""


class ExhibitLink(NamedTuple):
    """An exhibit on a section's page. `caveat` says how it falls short of the paper's."""

    text: str
    target: str
    caveat: str = ""


class MappedEntry(NamedTuple):
    """An entry with its exhibits in this run. It has none if the run has no corpus of its kind."""

    entry: MapEntry
    links: list[ExhibitLink]

    @property
    def is_a_gap(self) -> bool:
        if not self.entry.exhibits:
            return False
        return not self.links or any(link.caveat for link in self.links)


def entries() -> dict[str, list[MapEntry]]:
    """Return the entries under the title of each paper."""
    return {
        title: [MapEntry(number, **entry) for number, entry in paper.items()]
        for title, paper in read_toml("paper_map.toml").items()
    }


def paper_map(parts: Parts) -> dict[str, list[MappedEntry]]:
    """Link each entry to the paper's own corpus, or else to another that has the exhibit."""
    return {
        title: [MappedEntry(entry, _links(entry, parts)) for entry in paper]
        for title, paper in entries().items()
    }


def _links(entry: MapEntry, parts: Parts) -> list[ExhibitLink]:
    found = (_link(name, corpus, parts) for corpus in entry.corpora for name in entry.exhibits)
    return list(dict.fromkeys(filter(None, found)))


def _link(exhibit: str, corpus: str, parts: Parts) -> ExhibitLink | None:
    group_name, name = exhibit.split(".")
    for section, views in sorted(parts, key=lambda part: part[0].reproduces != corpus):
        group = section.group(group_name)
        view = next((one for one in views if one.anchor == f"{group_name}-{name}"), None)
        if group and view:
            caveat = "" if section.reproduces == corpus else "not on the paper's corpus"
            if name in group.tables and group.tables[name].shortfall:
                caveat = "not enough data"
            return ExhibitLink(
                f"{section.title}: {view.title}", f"{section.page()}#{view.anchor}", caveat
            )
    return None
