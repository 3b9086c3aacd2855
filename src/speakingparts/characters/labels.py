"""What a transcript's speaker labels stand for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Protocol

from speakingparts.files.text import fold_space
from speakingparts.language.words import is_named
from speakingparts.model import Turn

_SEVERAL = re.compile(r"(?i) and |[&/+;]")
# What speech recognisers and data sets call someone: SPEAKER_00, Speaker B, spk_1, u12, 0.
_ANONYMOUS = re.compile(
    r"(?i)(?:(?:unknown |unidentified )?(?:speaker|spk|person|participant|user)"
    r"(?:[ _#-]{0,2}\d+|[ _-][a-z])"
    r"|[us]?\d+|(?:unknown|unidentified) speaker)"
)
# In "Ann on the phone" or "Like this", but not in "Ada van Quill".
_PLAIN_WORD = re.compile(r" (?!(?:d[aeiu]|del|della|der|l[ae]|v[ao]n|bin|al)\b)[a-z]+\b(?!['’])")
_DIRECTION = re.compile(r"(?i)[(\[]|\s(?:V\.?O\b|O\.?[SC]\b|(?:on|over)\s)")


class LabelStep(Protocol):
    """The step `labels`."""

    def __call__(self, label: str, /) -> str:
        """Return the name in a transcript's label of a speaker."""


def is_one_name(label: str) -> bool:
    """Tell a name from a role, a chorus or a stray phrase, for the preset `published`.

    >>> [is_one_name(s) for s in ("Ada van Quill", "ada quill", "Ada and Bo", "Ada on the phone")]
    [True, True, False, False]
    """
    is_a_phrase = not label.islower() and _PLAIN_WORD.search(label) is not None
    return is_named(label) and not is_a_phrase and not _SEVERAL.search(label)


def anonymous_among(labels: Collection[str]) -> frozenset[str]:
    """Return the labels that only number a speaker. A letter does so if every label is one.

    >>> sorted(anonymous_among(["SPEAKER_00", "Q", "Ann"])), sorted(anonymous_among(["A", "B"]))
    (['SPEAKER_00'], ['A', 'B'])
    """
    if all(len(label) == 1 for label in labels):
        return frozenset(labels)
    return frozenset(filter(_ANONYMOUS.fullmatch, labels))


@lru_cache(maxsize=1024)
def directions_in(label: str) -> str:
    """Return what a label or a cue says after the name.

    >>> [directions_in(label) for label in ("ANN (V.O.)", "ANN ON TV", "Ann [on radio]", "Ann")]
    ['(V.O.)', 'ON TV', '[on radio]', '']
    """
    found = _DIRECTION.search(label, 1)
    return label[found.start() :].strip() if found else ""


def without_directions(label: str) -> str:
    """Take "Ann (entering)" and "Ann [on radio]" for Ann."""
    return label.partition("(")[0].partition("[")[0].strip() or label


def as_written(label: str) -> str:
    """Take "Ann (entering)" for someone else than Ann, as the paper does."""
    return label


def with_one_spelling(turns: list[Turn], name_in: LabelStep) -> tuple[list[Turn], list[str]]:
    """Treat ANN and "Ann." as whichever spelling of Ann is commonest, and say so."""
    usual: dict[str, str] = {}
    spelling = {}
    for label, _ in Counter(turn.speaker for turn in turns).most_common():
        name = name_in(label)
        key = fold_space(unicodedata.normalize("NFKC", name)).casefold().rstrip(".:")
        if usual.setdefault(key, name) != label:
            spelling[label] = usual[key]
    if not spelling:
        return turns, []
    respelt = [replace(t, speaker=spelling.get(t.speaker, t.speaker)) for t in turns]
    other, same = next(iter(spelling.items()))
    note = f"Merged {len(spelling)} spelling(s) of speakers, such as {other!r} with {same!r}."
    return respelt, [note]
