"""Everything that the thesis's tables need to know about each screenplay."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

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


def measure_screenplays(works: Iterable[Work | Unreadable], pipeline: Pipeline) -> pd.DataFrame:
    """Return a row per script: T1 and T2 by each of the thesis's methods, and T3's features."""
    return pd.DataFrame(_measure(empty_if_unreadable(work), pipeline) for work in works)


def empty_if_unreadable(work: Work | Unreadable) -> Work:
    """An unreadable script is measured as an empty one, so it counts as a predicted fail."""
    return work if isinstance(work, Work) else Work(work.name, Kind.SCREENPLAY)


def _measure(work: Work, pipeline: Pipeline) -> dict[str, Any]:
    cast, settings = pipeline.casts.of(work.name), pipeline.config.gender
    dictionary = load_dictionary(settings.birth_years, tuple(pipeline.config.present_name_tables()))
    by_dictionary = assign_genders(work, dictionary, (), settings)
    by_cast = assign_genders(work, None, cast, settings)
    by_both = pipeline.identify(work)
    verdict = pipeline.steps.decider(by_both, Talk(by_both.characters))
    return {
        "work": work.name,
        "has_cast": bool(cast),
        "t1_dict": len(named_women(by_dictionary)) >= 2,
        "t1_cast": len(named_women(by_cast)) >= 2,
        "t1_both": verdict.score >= 1,
        "t2_liberal": any(pair.issubset(verdict.women) for pair in scene_partners(by_both.turns)),
        "t2_conservative": verdict.score >= 2,
        "words": bag_of_words(verdict),
        **linguistic_features(verdict),
        **network_features(character_network(by_both)),
    }
