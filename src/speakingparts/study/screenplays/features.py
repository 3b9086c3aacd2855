"""The BOW, LING and SNA features of one screenplay for T3 (thesis, 3.6.1)."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean, pstdev

import networkx as nx

from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.verdict import Verdict
from speakingparts.language.words import words_of
from speakingparts.model import Gender

_SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "min": min,
    "max": max,
    "mean": fmean,
    "std": pstdev,
}


def bag_of_words(verdict: Verdict) -> list[str]:
    """Return the distinct words that women say to each other."""
    speeches = (speech for exchange in verdict.exchanges for speech in exchange.speeches)
    return sorted({word for speech in speeches for word in words_of(speech.text)})


def linguistic_features(verdict: Verdict) -> dict[str, float]:
    """Return four summaries of four measures of each pair of women who talk."""
    by_pair: dict[frozenset[str], list[Exchange]] = defaultdict(list)
    for exchange in verdict.exchanges:
        by_pair[frozenset(exchange.speakers)].append(exchange)
    pairs = by_pair.values()
    return _summarise(
        "ling",
        {
            "conversations": [len(exchanges) for exchanges in pairs],
            "words": [sum(e.words for e in exchanges) for exchanges in pairs],
            "man_in_any": [any(e.men for e in exchanges) for exchanges in pairs],
            "man_in_all": [all(e.men for e in exchanges) for exchanges in pairs],
        },
    )


def network_features(graph: nx.Graph) -> dict[str, float]:
    """Return four summaries of five measures of each woman's place in the network."""
    genders = nx.get_node_attributes(graph, "gender")
    women = [name for name, gender in genders.items() if gender is Gender.FEMALE]
    degree = nx.degree_centrality(graph)
    betweenness = _betweenness(frozenset(graph), frozenset(graph.edges)) if women else {}

    def partners(gender: Gender) -> list[int]:
        return [sum(genders[other] is gender for other in graph[woman]) for woman in women]

    return _summarise(
        "sna",
        {
            "degree": [degree[woman] for woman in women],
            "closeness": [nx.closeness_centrality(graph, woman) for woman in women],
            "betweenness": [betweenness[woman] for woman in women],
            "men": partners(Gender.MALE),
            "women": partners(Gender.FEMALE),
        },
    )


@lru_cache(maxsize=8)
def _betweenness(nodes: frozenset[str], edges: frozenset[tuple[str, str]]) -> dict[str, float]:
    """It is the slowest measure, and most variants of a script leave its network as it is."""
    graph = nx.Graph(sorted(edges))
    graph.add_nodes_from(sorted(nodes))
    return nx.betweenness_centrality(graph)


def _summarise(group: str, measures: Mapping[str, Sequence[float]]) -> dict[str, float]:
    return {
        f"{group}_{measure}_{name}": float(summary([float(v) for v in values] or [0.0]))
        for measure, values in measures.items()
        for name, summary in _SUMMARIES.items()
    }
