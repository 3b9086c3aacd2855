"""The network of who talks to whom (thesis, Figure 3.5)."""

from collections import Counter

import networkx as nx

from speakingparts.bechdel.ties import ties_of
from speakingparts.model import Work


def character_network(work: Work) -> nx.Graph:
    """Return the named speakers, with `gender` and `turns`, joined by `conversations` counts."""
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
