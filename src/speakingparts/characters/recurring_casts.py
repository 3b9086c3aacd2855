"""Which works are episodes of one series, going by who speaks in them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.characters.names.words import proper_words
from speakingparts.files.wordlists import load_wordlists

# Each named speaker's share of a work's speeches.
Cast = Mapping[str, float]

_COMMON_SURNAMES = load_wordlists(__file__, "recurring_casts.toml")["common_surnames"]
# What a shared name counts for. Two unusual names make a series, and so do five ordinary ones.
_ENOUGH = 5.0
_UNUSUAL, _ORDINARY, _COMMONEST = 2.5, 1.0, 0.5
_BEARERS_OF_AN_ORDINARY_NAME, _BEARERS_OF_THE_COMMONEST = 10_000, 1_000_000
# The shared speakers have to carry both works.
_LEAST_SHARE = 0.3
# Small parts are many, and their names match by chance.
_PROMINENT = 0.015
# A work is compared with a few others that have two of its leads, which keeps the time linear.
_LEADS = 8
_MOST_COMPARED = 6


def find_series(casts: Sequence[Cast]) -> list[list[int]]:
    """Return the indices of the casts of each series."""
    group_of = {index: [index] for index in range(len(casts))}
    with_leads: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, cast in enumerate(casts):
        leads = sorted(cast, key=lambda name: (-cast[name], name))[:_LEADS]
        candidates = set()
        for pair in combinations(sorted(leads), 2):
            candidates.update(with_leads[pair][-_MOST_COMPARED:])
            with_leads[pair].append(index)
        for other in candidates:
            if group_of[other] is not group_of[index] and _is_one_cast(cast, casts[other]):
                smaller, larger = sorted((group_of[index], group_of[other]), key=len)
                larger += smaller
                group_of.update(dict.fromkeys(smaller, larger))
    return [sorted(group) for index, group in group_of.items() if group[1:] and group[0] == index]


def is_unusual(name: str) -> bool:
    """Tell whether two people would seldom have this name by chance."""
    return _rarity(name) == _UNUSUAL


def _is_one_cast(first: Cast, second: Cast) -> bool:
    shared = sorted(first.keys() & second.keys())
    share = min(sum(cast[name] for name in shared) for cast in (first, second))
    prominent = [name for name in shared if min(first[name], second[name]) >= _PROMINENT]
    return share >= _LEAST_SHARE and sum(map(_rarity, prominent)) >= _ENOUGH


@lru_cache(maxsize=8192)
def _rarity(name: str) -> float:
    words = [word for word in proper_words(name) if len(word) > 1]
    if len(words) != 1:
        return _UNUSUAL if words else 0
    bearers = load_dictionary().births(words[0]).total
    if bearers >= _BEARERS_OF_THE_COMMONEST:
        return _COMMONEST
    if bearers >= _BEARERS_OF_AN_ORDINARY_NAME or words[0] in _COMMON_SURNAMES:
        return _ORDINARY
    return _UNUSUAL
