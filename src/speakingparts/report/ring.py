"""The layout of a page's network: the leads on a circle, joined where they talk."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from speakingparts.bechdel.evidence import MOST_LEADS, Evidence
from speakingparts.bechdel.series import Series
from speakingparts.bechdel.ties import Tie
from speakingparts.model import Character

_RADIUS = 100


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
