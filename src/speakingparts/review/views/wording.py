"""A verdict in the words of someone who has never heard of T1."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from speakingparts.bechdel.tally import Tally
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Gender
from speakingparts.review.reading import Reading

PERSON = {
    Gender.FEMALE: "woman",
    Gender.MALE: "man",
    Gender.NONBINARY: "non-binary",
    Gender.UNKNOWN: "not known",
}
PEOPLE = {
    Gender.FEMALE: "Women",
    Gender.MALE: "Men",
    Gender.NONBINARY: "Non-binary people",
    Gender.UNKNOWN: "Gender not known",
}
_CONDITIONS = ("Two named women", "who talk to each other", "about something other than a man")


class Headline(NamedTuple):
    """A verdict in a few words. `tone` is `pass`, `fail` or, for a series, `mixed`."""

    text: str
    short: str
    tone: str


class Condition(NamedTuple):
    """One of the three parts of the test. `is_met` is None if it was not reached."""

    text: str
    is_met: bool | None


def headline_of(verdict: Verdict) -> Headline:
    """Say whether it passes, and claim no more than is known."""
    word, tone = ("Passes", "pass") if verdict.passes else ("Fails", "fail")
    if verdict.could_turn:
        return Headline(f"{word} the Bechdel test, but it is in doubt", f"{word}, in doubt", tone)
    return Headline(f"{word} the Bechdel test", word, tone)


def headline(reading: Reading) -> Headline:
    """The same, but a file of several episodes says how many of them pass."""
    if not reading.is_series:
        return headline_of(reading.verdict)
    tally = Tally.of(episode.verdict for episode in reading.result.episodes)
    short = f"{tally.passes} of {tally.total} episodes pass"
    return Headline(f"{short} the Bechdel test. {tally.doubt}".rstrip(". "), short, "mixed")


def conditions(verdict: Verdict) -> list[Condition]:
    """Return the three parts, which read on as one sentence."""
    return [
        Condition(text, None if level > verdict.score else level < verdict.score)
        for level, text in enumerate(_CONDITIONS)
    ]


def counted(number: int, noun: str) -> str:
    """Put a noun with its number.

    >>> counted(1, "line"), counted(1200, "line")
    ('1 line', '1,200 lines')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Round a share, but never to nothing.

    >>> percent(0.314), percent(0.001), percent(0)
    ('31%', '<1%', '0%')
    """
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def around(text: str, words: Sequence[str]) -> list[str]:
    """Split a text so that every second part is one of these words."""
    if not words:
        return [text]
    longest_first = sorted(set(words), key=len, reverse=True)
    return re.split(rf"\b({'|'.join(map(re.escape, longest_first))})\b", text)
