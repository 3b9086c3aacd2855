"""Which works are episodes of one series, going by their names and by who speaks in them."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import proper_words, words_of
from speakingparts.model import Gender

_COMMON_SURNAMES = WORDS["common_surnames"]
# What a shared name counts for. Two unusual names are no chance, and neither are five ordinary.
_ENOUGH = 5.0
_UNUSUAL, _ORDINARY, _COMMONEST = 2.5, 1.0, 0.5
_BEARERS_OF_AN_ORDINARY_NAME, _BEARERS_OF_THE_COMMONEST = 10_000, 1_000_000
# A company is so many speakers, who have this share of the turns in each of two works.
_COMPANY, _SHARE_OF_A_COMPANY = 3, 0.3
# Small parts are many, and their names match by chance.
_PROMINENT = 0.015
# A work is compared with a few others that have two of its leads, which keeps the time linear.
_LEADS = 8
_MOST_COMPARED = 6
# S01E02, 1x02, "Season 1", "Episode 2" or ep2 anywhere; 1_2 or 102 as the whole name.
_EPISODE_NUMBER = re.compile(
    r"(?i)(?<![a-z\d])(?:s\d\d?[\W_]?ep?\d|\d\d?x\d\d(?!\d)|(?:season|episode|ep)[\W_]*\d|e\d)"
    r"|^\d+[\W_]\d+$|^\d{3,}$"
)


@dataclass(frozen=True)
class Billing:
    """What tells whether a work is an episode of a series.

    Attributes:
        show: What `show_in` finds in its name.
        cast: Each named speaker's share of its turns.
        genders: Those that its own text shows.
    """

    show: str | None
    cast: Mapping[str, float]
    genders: Mapping[str, Gender] = field(default_factory=dict)


def show_in(name: str) -> str | None:
    """Return what stands before the number in an episode's name, or None if it has no number.

    >>> [show_in(name) for name in ("Night_Ferry.S01E02.Fog", "4_12", "draft2", "apollo_13_2")]
    ['night ferry', '', None, None]
    """
    number = _EPISODE_NUMBER.search(name)
    return " ".join(words_of(name[: number.start()])) if number else None


def is_one_series(first: Billing, second: Billing) -> bool:
    """Tell whether two works are episodes of one series, which takes two of three signs.

    They are numbered as episodes of one show; one company carries both; the names that they share
    would not match by chance. Each of these alone is also true of unrelated works.
    """
    is_numbered = first.show is not None and first.show == second.show
    shared = [
        name
        for name in first.cast.keys() & second.cast.keys()
        if is_numbered or not _are_two_people(name, first, second)
    ]
    least = {name: min(first.cast[name], second.cast[name]) for name in shared if _rarity(name)}
    prominent = [name for name, share in least.items() if share >= _PROMINENT]
    is_a_company = len(prominent) >= _COMPANY and is_carried_by(shared, first, second)
    return is_numbered + is_a_company + are_no_chance(prominent) >= 2


def is_carried_by(names: Collection[str], *works: Billing) -> bool:
    """Tell whether these speakers have a good part of the turns in each of some works."""
    return all(math.fsum(w.cast[name] for name in names) >= _SHARE_OF_A_COMPANY for w in works)


def are_no_chance(names: Collection[str]) -> bool:
    """Tell whether two unrelated works would seldom share all these names."""
    return sum(map(_rarity, names)) >= _ENOUGH


def find_series(
    works: Sequence[Billing], belong: Callable[[int, int], bool] | None = None
) -> list[list[int]]:
    """Return the indices of the works of each series.

    `belong` tells from two indices whether they are of one, in place of `is_one_series`.
    """
    belong = belong or (lambda first, second: is_one_series(works[first], works[second]))
    group_of = {index: [index] for index in range(len(works))}
    with_leads: dict[tuple[str, str], list[int]] = defaultdict(list)
    # The episodes of one show are taken in a row, so that no other work comes between them.
    for index in sorted(group_of, key=lambda i: (works[i].show is None, works[i].show or "")):
        cast = works[index].cast
        leads = sorted(cast, key=lambda name: (-cast[name], name))[:_LEADS]
        candidates = set()
        for pair in combinations(sorted(leads), 2):
            candidates.update(with_leads[pair][-_MOST_COMPARED:])
            with_leads[pair].append(index)
        for other in candidates:
            if group_of[other] is not group_of[index] and belong(index, other):
                smaller, larger = sorted((group_of[index], group_of[other]), key=len)
                larger += smaller
                group_of.update(dict.fromkeys(smaller, larger))
    return [sorted(group) for index, group in group_of.items() if group[1:] and group[0] == index]


def is_unusual(name: str) -> bool:
    """Tell whether two people would seldom have this name by chance."""
    return _rarity(name) == _UNUSUAL


def _are_two_people(name: str, first: Billing, second: Billing) -> bool:
    genders = {work.genders.get(name, Gender.UNKNOWN) for work in (first, second)}
    return len(genders - {Gender.UNKNOWN}) > 1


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
