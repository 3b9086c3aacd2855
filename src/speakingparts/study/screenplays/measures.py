"""Measures one screenplay for the tables: the thesis's features (3.6.1), and our signals.

The thesis's method is run as it is, and with one step changed at a time.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import fmean, pstdev
from typing import Any, NamedTuple

import networkx as nx

from speakingparts.bechdel.exchange import Exchange, scene_partners
from speakingparts.bechdel.p_pass import no_estimate, signals_of_verdict
from speakingparts.bechdel.scoring import score
from speakingparts.bechdel.ties import character_network
from speakingparts.bechdel.verdict import Verdict, named_women
from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.first_names import load_dictionary, load_entries
from speakingparts.characters.gender.first_source import assign_genders
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.characters.mentions import Talk
from speakingparts.errors import InputError
from speakingparts.files.documents import Document, read_document
from speakingparts.language.words import words_of
from speakingparts.model import Gender, Kind, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.passages.evaluation import decide_passages
from speakingparts.study.passages.labels import MarkedPassage, held_out

# The other steps of `best` cannot change a score here. Only its own `gender` weighs its `clues`.
SWAPPED_STEPS = ("parser", "cues", "gender", "decider")
# That of `best` reads T3 off the text, so the SVM has nothing left to decide.
DECIDER = "decider"
BY_ENTRIES = "entries"
# The years of the thesis's table of names, as its counts for Jamie show.
_YEARS_OF_THE_THESIS = (1880, 2014)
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


def _empty_if_unreadable(work: Work | Unreadable) -> Work:
    """An unreadable script is measured as an empty one, so it counts as a predicted fail."""
    return work if isinstance(work, Work) else Work(work.name, Kind.SCREENPLAY)


def _measure_chain(work: Work, pipeline: Pipeline) -> dict[str, Any]:
    """Return what the thesis's final method needs of an identified work: T1, T2, T3's features."""
    verdict = pipeline.steps.decider(work, Talk(work.characters))
    return {
        "work": work.name,
        "readable": bool(work.turns),
        "score": verdict.score,
        "t1_both": verdict.score >= 1,
        "t2_conservative": verdict.score >= 2,
        "words": bag_of_words(verdict),
        **linguistic_features(verdict),
        **network_features(character_network(work)),
    }


def _measure_alternatives(parsed: Work, identified: Work, pipeline: Pipeline) -> dict[str, bool]:
    """Return T1 and T2 by the methods that the thesis tried and set aside."""
    cast, settings = pipeline.casts.of(parsed.name), pipeline.config.gender
    dictionary = load_dictionary(settings.birth_years, tuple(pipeline.config.present_name_tables()))
    women = set(named_women(identified))
    their_turns = (turn for turn in identified.turns if turn.speaker in women)
    return {
        "has_cast": bool(cast),
        "t1_dict": len(named_women(assign_genders(parsed, dictionary, (), settings))) >= 2,
        "t1_cast": len(named_women(assign_genders(parsed, None, cast, settings))) >= 2,
        "t2_liberal": bool(scene_partners(their_turns)),
    }


@dataclass(frozen=True)
class ByEntries:
    """Algorithm 3.1 with certainty as the thesis's example has it: a share of rows, not births."""

    settings: GenderSettings

    def __call__(self, work: Work, cast: Sequence[Credit]) -> Work:
        return assign_genders(work, load_entries(_YEARS_OF_THE_THESIS), cast, self.settings)


def variants_of(published: Pipeline, best: Pipeline) -> dict[str, Pipeline]:
    """Return `published` with each step of `best` in turn, and with the other dictionary."""
    variants = {
        step: published.with_steps(**{step: getattr(best.steps, step)}) for step in SWAPPED_STEPS
    }
    return variants | {BY_ENTRIES: published.with_steps(gender=ByEntries(published.config.gender))}


class Surveyed(NamedTuple):
    """A script's measures, and those of each variant if the film is rated."""

    measures: dict[str, Any]
    variants: list[dict[str, Any]]


@dataclass(frozen=True)
class ScriptSurvey:
    """Measures what `published` read. `paths` has each work's file."""

    published: Pipeline
    variants: dict[str, Pipeline]
    paths: Mapping[str, Path]
    rated: Collection[str]

    def __call__(self, work: Work | Unreadable) -> Surveyed:
        try:
            document = read_document(self.paths[work.name]) if work.name in self.rated else None
        except InputError:
            document = None
        return self._measure(_empty_if_unreadable(work), document)

    def lost(self, work: Work | Unreadable, reason: str) -> Surveyed:
        """A script that trips a fault counts as unreadable, and stops no other."""
        logging.getLogger("speakingparts").warning("Not measured: %s: %s", work.name, reason)
        return self._measure(Work(work.name, Kind.SCREENPLAY), document=None)

    def _measure(self, parsed: Work, document: Document | None) -> Surveyed:
        """Each variant repeats only the work that its step can change."""
        identified = self.published.identify(parsed)
        chain, variants = _measure_chain(identified, self.published), []
        for name, pipeline in self.variants.items() if parsed.name in self.rated else ():
            if name == DECIDER:
                decide = held_out(pipeline.steps.decider, parsed.name)
                measures = chain | {"score": decide(identified, Talk(identified.characters)).score}
            elif name in ("parser", "cues") and document:
                measures = _measure_chain(pipeline.identify(_parsed(document, pipeline)), pipeline)
            else:
                measures = _measure_chain(pipeline.identify(parsed), pipeline)
            variants.append({"variant": name, **measures})
        return Surveyed(chain | _measure_alternatives(parsed, identified, self.published), variants)


def _parsed(document: Document, pipeline: Pipeline) -> Work:
    try:
        return pipeline.parse_document(document, Kind.SCREENPLAY)
    except InputError:
        return Work(document.name, Kind.SCREENPLAY)


def measure_signals(
    work: Work | Unreadable, pipeline: Pipeline, passages: Mapping[str, Sequence[MarkedPassage]]
) -> dict[str, Any]:
    """Return its score and signals, with its cast list and as if it had none, and its passages."""
    parsed, cast = _empty_if_unreadable(work), pipeline.casts.of(work.name)
    decider = held_out(pipeline.steps.decider, work.name)
    script = pipeline.correct(pipeline.steps.gender(parsed, cast))
    talk, labelled = Talk(script.characters), passages.get(work.name, ())
    verdict = alone = score(script, decider, no_estimate, talk)
    if cast:
        alone = score(pipeline.correct(pipeline.steps.gender(parsed, ())), decider, no_estimate)
    return {
        "work": work.name,
        "readable": isinstance(work, Work),
        "score": verdict.score,
        "doubtful": verdict.doubtful,
        "signals": signals_of_verdict(verdict),
        "score_alone": alone.score,
        "signals_alone": signals_of_verdict(alone),
        "passages": decide_passages(script, talk, labelled, pipeline.steps.decider),
    }
