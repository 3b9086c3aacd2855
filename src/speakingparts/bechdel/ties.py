"""Who talks to whom, and how much."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from speakingparts.model import Character, Gender, Turn, Work

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, slots=True)
class Tie:
    """Two characters, by id, who speak straight after each other.

    Attributes:
        first: The lower id.
        second: The higher.
        conversations: The stretches in which they take turns, as `conversations` finds them.
        replies: The speeches of either that follow one of the other's.
    """

    first: int
    second: int
    conversations: int
    replies: int


class TieRow(NamedTuple):
    """Two characters who talk to each other."""

    work: str
    character_a: str
    character_b: str
    gender_a: Gender
    gender_b: Gender
    conversations: int
    replies: int


def ties_of(turns: Iterable[Turn]) -> tuple[Tie, ...]:
    """Return every tie, those with most conversations first."""
    conversations: Counter[tuple[int, int]] = Counter()
    replies: Counter[tuple[int, int]] = Counter()
    for _, sub_scene in groupby(turns, attrgetter("scene", "sub_scene")):
        speakers = [speaker for speaker, _ in groupby(sub_scene, attrgetter("speaker_id"))]
        last = None
        for one, other in pairwise(speakers):
            if one is None or other is None:
                last = None
                continue
            pair = (one, other) if one < other else (other, one)
            replies[pair] += 1
            if pair != last:
                conversations[pair] += 1
            last = pair
    return tuple(Tie(*pair, count, replies[pair]) for pair, count in conversations.most_common())


def tie_rows(work: str, ties: Iterable[Tie], characters: Sequence[Character]) -> Iterator[TieRow]:
    """Yield the rows of the table `conversations`."""
    by_id = {character.id: character for character in characters}
    for tie in ties:
        a, b = by_id[tie.first], by_id[tie.second]
        yield TieRow(work, a.name, b.name, a.gender, b.gender, tie.conversations, tie.replies)


def character_network(work: Work) -> "nx.Graph":
    """Return the named speakers, joined by their `conversations` (thesis, Figure 3.5)."""
    import networkx as nx

    turns = Counter(turn.speaker for turn in work.turns)
    graph = nx.Graph()
    for character in work.characters:
        if character.named and turns[character.name]:
            graph.add_node(character.name, gender=character.gender, turns=turns[character.name])
    names = {character.id: character.name for character in work.characters}
    for tie in ties_of(work.turns):
        pair = sorted([names[tie.first], names[tie.second]])
        if all(name in graph for name in pair):
            graph.add_edge(*pair, conversations=tie.conversations)
    return graph
