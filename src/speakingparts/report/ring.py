"""The layout of a page's network: the leads on a circle, joined where they talk."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from speakingparts.bechdel.evidence import Evidence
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
    leads = sorted(evidence.leads, key=lambda lead: by_id[lead].gender)
    most_words = max(evidence.words.values(), default=0) or 1
    nodes = {}
    for position, lead in enumerate(leads):
        angle = math.tau * (position + 0.5) / len(leads)
        nodes[lead] = Node(
            character=by_id[lead],
            words=evidence.words[lead],
            x=round(_RADIUS * math.sin(angle), 1),
            y=round(-_RADIUS * math.cos(angle), 1),
            size=round(2.5 + 7 * math.sqrt(evidence.words[lead] / most_words), 1),
        )
    ties = [tie for tie in evidence.ties if tie.first in nodes and tie.second in nodes]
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
