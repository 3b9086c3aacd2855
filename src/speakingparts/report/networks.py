"""Who talks to whom: as a ring of the leads for a page, and as GEXF for NetworkX and Gephi."""

import hashlib
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Template

from speakingparts.bechdel.evidence import MOST_LEADS, Evidence
from speakingparts.bechdel.series import Series, SeriesSpeaker
from speakingparts.bechdel.shares import SpeakerShare
from speakingparts.bechdel.ties import Tie, TieRow
from speakingparts.model import Character

_RADIUS = 100
# XML cannot hold these, or turns them into spaces in an attribute.
_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# What some file system refuses, or hides.
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.')
_MOST_BYTES_OF_A_NAME = 200


class Node(NamedTuple):
    """A lead, whose `size` shows their words."""

    character: Character
    words: int
    x: float
    y: float
    size: float


class Edge(NamedTuple):
    """Two leads, whose `width` shows their conversations."""

    first: Node
    second: Node
    conversations: int
    width: float


class Ring(NamedTuple):
    """What to draw."""

    nodes: list[Node]
    edges: list[Edge]


def ring_of(characters: Iterable[Character], evidence: Evidence) -> Ring:
    """Place the leads by gender, and then by how much they speak."""
    by_id = {character.id: character for character in characters}
    return _ring(by_id, {lead: evidence.words[lead] for lead in evidence.leads}, evidence.ties)


def ring_of_series(series: Series) -> Ring:
    """The same for all episodes together."""
    leads = [speaker for speaker in series.speakers() if speaker.character][:MOST_LEADS]
    ids = {lead.character: number for number, lead in enumerate(leads)}
    ties = [
        Tie(ids[tie.character_a], ids[tie.character_b], tie.conversations, tie.replies)
        for tie in series.ties()
        if tie.character_a in ids and tie.character_b in ids
    ]
    by_id = {ids[lead.character]: Character(lead.character, gender=lead.gender) for lead in leads}
    return _ring(by_id, {ids[lead.character]: lead.words for lead in leads}, ties)


def _ring(by_id: Mapping[int, Character], words: Mapping[int, int], ties: Iterable[Tie]) -> Ring:
    leads = sorted(words, key=lambda lead: by_id[lead].gender)
    most_words = max(words.values(), default=0) or 1
    nodes = {}
    for position, lead in enumerate(leads):
        angle = math.tau * (position + 0.5) / len(leads)
        nodes[lead] = Node(
            character=by_id[lead],
            words=words[lead],
            x=round(_RADIUS * math.sin(angle), 1),
            y=round(-_RADIUS * math.cos(angle), 1),
            size=round(2.5 + 7 * math.sqrt(words[lead] / most_words), 1),
        )
    ties = [tie for tie in ties if tie.first in nodes and tie.second in nodes]
    most_talk = max((tie.conversations for tie in ties), default=1)
    edges = [
        Edge(
            first=nodes[tie.first],
            second=nodes[tie.second],
            conversations=tie.conversations,
            width=round(0.3 + 4 * tie.conversations / most_talk, 1),
        )
        for tie in ties
    ]
    return Ring(list(nodes.values()), edges)


def gexf(
    title: str, speakers: Iterable[SpeakerShare | SeriesSpeaker], ties: Iterable[TieRow]
) -> str:
    """Return a node for each speaker, whose id is their name, and an edge for each tie.

    NetworkX's own writer dates its files, and passes on characters that XML forbids.
    """
    named = [speaker for speaker in speakers if speaker.character]
    ids = {speaker.character: _for_xml(speaker.character) for speaker in named}
    return _template().render(
        description=_for_xml(title),
        nodes=[(ids[one.character], one.gender.value, one.words, one.lines) for one in named],
        edges=[(ids[t.character_a], ids[t.character_b], t.conversations, t.replies) for t in ties],
    )


def file_names(titles: Sequence[str]) -> list[str]:
    """Name a file for each, and a different one, also where case does not count.

    >>> file_names(["Émile", "a/b", "émile"])
    ['Émile.gexf', 'a_b.gexf', 'émile-a56b36.gexf']
    """
    names: dict[str, str] = {}
    for title in titles:
        encoded = _NOT_IN_A_FILE_NAME.sub("_", title).encode(errors="replace")
        stem = encoded[:_MOST_BYTES_OF_A_NAME].decode(errors="ignore")
        while stem.casefold() in names:
            stem += "-" + hashlib.sha256(title.encode(errors="replace")).hexdigest()[:6]
        names[stem.casefold()] = f"{stem}.gexf"
    return list(names.values())


@cache
def _template() -> Template:
    source = Path(__file__).with_name("network.gexf").read_text("utf-8")
    return Template(source, autoescape=True, trim_blocks=True, keep_trailing_newline=True)


def _for_xml(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text)
