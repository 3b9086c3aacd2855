"""Everything that the thesis's tables need to know about each screenplay."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from speakingparts.bechdel import adjacent_cues
from speakingparts.bechdel.conversations import scene_partners
from speakingparts.bechdel.network import character_network
from speakingparts.bechdel.verdict import named_women
from speakingparts.characters.gender.first_source import assign_genders
from speakingparts.characters.sources import GenderSources
from speakingparts.model import Kind, Method, Unreadable, Work
from speakingparts.study.screenplays.features import (
    bag_of_words,
    linguistic_features,
    network_features,
)


def measure_screenplays(works: Iterable[Work | Unreadable], sources: GenderSources) -> pd.DataFrame:
    """Return a row per script: T1 and T2 by each of the thesis's methods, and T3's features.

    An unreadable script is measured as an empty one, so it counts as a predicted fail.
    """
    return pd.DataFrame(
        _measure(work, sources)
        if isinstance(work, Work)
        else _measure(Work(work.name, Kind.SCREENPLAY, Method.PUBLISHED, (), ()), sources)
        for work in works
    )


def _measure(work: Work, sources: GenderSources) -> dict[str, Any]:
    cast = sources.casts.get(work.name, ())
    by_dictionary = assign_genders(work, sources.dictionary, (), sources.settings)
    by_cast = assign_genders(work, None, cast, sources.settings)
    by_both = sources.assign(work)
    verdict = adjacent_cues.score(by_both)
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
