"""Cues that are a slip of the finger or of the scanner for another: SARHA for SARAH."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import OSA

from speakingparts.characters.names.cue_words import is_a_name, is_a_person, is_any_role
from speakingparts.characters.names.dictionary import is_first_name
from speakingparts.characters.names.short_forms import NamesInText
from speakingparts.language.words import TITLES, words_of

# A slip is rare, and far rarer than the cue that was meant.
_MOST_SLIPS = 3
_LEAST_RATIO_TO_SLIPS = 3
_SHORTEST_MISTYPED = 4
# A scanner repeats its mistakes, so a long name may have more of them, if it is this much commoner.
_LEAST_RATIO_TO_REPEATED_SLIPS = 10
_SHORTEST_MISTYPED_REPEATEDLY = 7
_LONGEST_CUE = 60


def slips(counts: Mapping[str, int], in_text: NamesInText) -> Iterator[tuple[str, str]]:
    """Yield each mistyped cue with a cue that it may stand for, the commonest first."""
    cues = [cue for cue in counts if len(cue) <= _LONGEST_CUE]
    alike = defaultdict(list)
    for cue in cues:
        if counts[cue] >= _LEAST_RATIO_TO_SLIPS:
            for key in _with_a_letter_less(cue):
                alike[key].append(cue)
    for cue in cues:
        near = {other for key in _with_a_letter_less(cue) for other in alike.get(key, ())}
        for other in sorted(near, key=lambda other: (-counts[other], other)):
            if (
                _is_rare_enough(cue, counts[cue], counts[other])
                and OSA.distance(cue, other, score_cutoff=1) == 1
                and _is_slip(cue, other, in_text)
            ):
                yield cue, other


def _with_a_letter_less(cue: str) -> list[str]:
    """Two cues that are one slip apart have one of these in common."""
    return [cue, *(cue[:place] + cue[place + 1 :] for place in range(len(cue)))]


def _is_rare_enough(typed: str, count: int, count_meant: int) -> bool:
    if count <= _MOST_SLIPS:
        return len(typed) >= _SHORTEST_MISTYPED and count_meant >= _LEAST_RATIO_TO_SLIPS * count
    is_long = len(typed) >= _SHORTEST_MISTYPED_REPEATEDLY
    return is_long and count_meant >= _LEAST_RATIO_TO_REPEATED_SLIPS * count


def _is_slip(typed: str, meant: str, in_text: NamesInText) -> bool:
    """A difference in a title, an initial or a first name is meant: MR. and MRS., JOHN and JOAN."""
    own, other = words_of(typed), words_of(meant)
    if is_first_name(typed) or is_a_person(typed) != is_a_person(meant):
        return False
    if len(own) != len(other):
        return is_a_name(typed) or (is_a_name(meant) and "".join(own) == "".join(other))
    differing = set(own) ^ set(other)
    if any(len(word) <= 2 or word in TITLES or word.isdigit() for word in differing):
        return False
    mistyped = set(own) - set(other)
    if any(is_any_role(word) or word[-1].isdigit() or in_text.has(word) for word in mistyped):
        return False
    return not all(map(is_first_name, differing))
