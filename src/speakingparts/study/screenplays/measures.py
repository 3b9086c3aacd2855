"""Everything that the thesis's tables need to know about a screenplay."""

from typing import Any

from speakingparts.bechdel.conversations import scene_partners
from speakingparts.bechdel.network import character_network
from speakingparts.bechdel.verdict import named_women
from speakingparts.characters.gender.first_source import assign_genders
from speakingparts.characters.mentions import Talk
from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.model import Kind, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.screenplays.features import (
    bag_of_words,
    linguistic_features,
    network_features,
)


def empty_if_unreadable(work: Work | Unreadable) -> Work:
    """An unreadable script is measured as an empty one, so it counts as a predicted fail."""
    return work if isinstance(work, Work) else Work(work.name, Kind.SCREENPLAY)


def measure_chain(work: Work, pipeline: Pipeline) -> dict[str, Any]:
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


def measure_alternatives(parsed: Work, identified: Work, pipeline: Pipeline) -> dict[str, bool]:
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
