"""The spellings of a play's cues: "The Nurse" and NURSE, HEROD and KING HEROD, or a rank."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from speakingparts.language.words import TITLES
from speakingparts.model import Gender
from speakingparts.readers.play.listed import match_persons
from speakingparts.readers.play.persons import ListedPerson
from speakingparts.readers.play.words import Words, is_role, name_words

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_IN_FULL = {"sec": "second", "dr": "doctor", "capt": "captain", "col": "colonel"}


def usual_spellings(cues: Sequence[str], persons: Sequence[ListedPerson]) -> dict[str, str]:
    """Map each cue, given in order, to the one that stands for its speaker."""
    counts = Counter(cues)
    keys = {cue: in_full(name_words(cue)) for cue in counts}
    totals = Counter(keys[cue] for cue in cues)
    answer = {frozenset((keys[one], keys[other])) for one, other in pairwise(cues)}
    same = _with_titles(totals) | _by_rank(keys, persons)
    same = {key: other for key, other in same.items() if frozenset((key, other)) not in answer}
    usual: dict[Words, str] = {}
    for cue, _ in counts.most_common():
        usual.setdefault(keys[cue], cue)
    return {cue: usual[same.get(key, key)] for cue, key in keys.items()}


def in_full(words: Words) -> Words:
    """Write out a number or a title at the start of a name.

    >>> in_full(("2d", "lord"))
    ('second', 'lord')
    """
    if len(words) < 2:
        return words
    if number := re.fullmatch(r"([1-9])(?:st|nd|rd|th|d)?", words[0]):
        return (_ORDINALS[int(number[1]) - 1], *words[1:])
    return (_IN_FULL.get(words[0], words[0]), *words[1:])


def _with_titles(totals: Counter[Words]) -> dict[Words, Words]:
    """KING HEROD is HEROD if there is no third Herod. MRS. HALE is never HALE."""
    bearers = Counter(key[-1] for key in totals)
    same = {}
    for key in totals:
        is_titled = len(key) == 2 and TITLES.get(key[0]) in (Gender.MALE, Gender.UNKNOWN)
        if is_titled and key[1:] in totals and bearers[key[1]] == 2 and not is_role(key[1]):
            rarer, commoner = sorted((key, key[1:]), key=totals.__getitem__)
            same[rarer] = commoner
    return same


def _by_rank(keys: Mapping[str, Words], persons: Sequence[ListedPerson]) -> dict[Words, Words]:
    """QUEEN is GERTRUDE if the list has her as "Queen of Denmark", and no other queen."""
    cue_of = {person: cue for cue, person in match_persons(list(keys), persons).items()}
    holders: dict[str, list[ListedPerson]] = defaultdict(list)
    for person in persons:
        for word in person.own_description:
            if TITLES.get(word) in (Gender.FEMALE, Gender.MALE):
                holders[word].append(person)
    return {
        (rank,): keys[cue_of[people[0]]]
        for rank, people in holders.items()
        if len(people) == 1
        and people[0] in cue_of
        and re.search(rf"(?i)\bthe {rank}\b|\b{rank} of\b", people[0].description)
    }
