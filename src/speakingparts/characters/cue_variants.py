"""Which cues are one character: SARAH, YOUNG SARAH, SARAH'S VOICE and SARHA."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import OSA

from speakingparts.characters.names.dictionary import is_first_name
from speakingparts.characters.names.words import TITLES, is_named, is_role, words_of
from speakingparts.model import Gender

_HEARD = re.compile(
    r"^(?:THE )?VOICE OF |(?:['’]S?)? (?:RECORDED |RADIO |TAPED )?VOICE(?:[ -]?OVER)?$"
    r"| (?:ON|OVER|INTO|FROM) (?:THE )?(?:PHONE|TV|RADIO|SCREEN|TAPE|VIDEO|MONITOR|INTERCOM)$"
    r"| (?:OVER|OFF|NARRATING|SINGING|AGAIN)$"
)
_AGED = re.compile(
    r"^(?:YOUNG(?:ER)?|OLD(?:ER)?|TEEN(?:AGED?)?|ADULT|\w{1,9}[ -]YEAR[ -]OLD) "
    r"|,? (?:AGED?|AT) \d{1,2}$"
)
GROUP = re.compile(r" AND | ?[&/] ?|, (?![JS]R)")
# A slip of the finger is rare, and far rarer than the cue that was meant.
_MOST_SLIPS = 3
_LEAST_RATIO_TO_SLIPS = 3
_SHORTEST_MISTYPED = 4
# Cues that answer each other this often are two people, however alike.
_TALKING = 2


def main_cues(cues: Sequence[str]) -> dict[str, str]:
    """Map each of a script's cues, given in order, to the one that stands for its character."""
    counts = Counter(cues)
    answers = Counter(frozenset(pair) for pair in pairwise(cues))
    parent = {}
    for cue in counts:
        if (plain := _HEARD.sub("", cue)) != cue and plain and (plain in counts or is_named(plain)):
            parent[cue] = plain
    for cue, plain in parent.items():
        counts[plain] += counts.pop(cue, 0)

    words = {cue: words_of(cue) for cue in counts if not GROUP.search(cue)}
    for cue in sorted(words, key=counts.__getitem__):
        for other in _same_person(cue, words, counts):
            if _root(other, parent) != cue and (
                words[cue] == words[other] or answers[frozenset((cue, other))] < _TALKING
            ):
                parent[cue] = other
                break

    members: dict[str, list[str]] = {}
    for cue in counts:
        members.setdefault(_root(cue, parent), []).append(cue)
    main = {
        root: max(group, key=lambda c: (not _AGED.search(c), counts[c]))
        for root, group in members.items()
    }
    return {cue: main[_root(cue, parent)] for cue in cues}


def _root(cue: str, parent: dict[str, str]) -> str:
    while cue in parent:
        cue = parent[cue]
    return cue


def _same_person(cue: str, words: dict[str, list[str]], counts: Counter[str]) -> Iterator[str]:
    """Yield the cues that this one may be a form of, the surest first."""
    own = words[cue]
    yield from (other for other in words if other != cue and words[other] == own)
    if not is_named(cue):
        return
    if (ageless := _AGED.sub("", cue)) != cue and ageless in words:
        yield ageless
    if len(own) == 1:
        longer = [
            other
            for other, parts in words.items()
            if len(parts) > 1
            and own[0] in (parts[0], parts[-1])
            and not _AGED.search(other)
            and is_named(other)
        ]
        if len(longer) == 1 and _may_drop_the_rest(own[0], words[longer[0]]):
            yield longer[0]
    if counts[cue] <= _MOST_SLIPS and len(cue) >= _SHORTEST_MISTYPED and not is_first_name(cue):
        yield from (
            other
            for other in words
            if counts[other] >= _LEAST_RATIO_TO_SLIPS * counts[cue]
            and OSA.distance(cue, other, score_cutoff=1) == 1
            and _is_slip(own, words[other])
        )


def _may_drop_the_rest(word: str, full: list[str]) -> bool:
    """HALE is DR. HALE or TOM HALE, but seldom MRS. HALE, and never HALE JR."""
    if full[-1] in ("jr", "sr", "junior", "senior", "ii", "iii"):
        return False
    if word == full[0]:
        return is_first_name(word) and not is_role(word)
    if TITLES.get(full[0]) is Gender.FEMALE:
        return full[0] not in ("mrs", "lady", "madame") and is_first_name(word)
    return full[0] in TITLES or (is_first_name(full[0]) and not is_first_name(word))


def _is_slip(typed: list[str], meant: list[str]) -> bool:
    """A difference in a title, an initial or a first name is meant: MR. and MRS., JOHN and JOAN."""
    differing = set(typed) ^ set(meant)
    if len(typed) != len(meant):
        return True
    return all(len(w) > 2 and w not in TITLES for w in differing) and not all(
        map(is_first_name, differing)
    )
