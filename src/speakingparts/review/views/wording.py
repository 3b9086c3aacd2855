"""A verdict in the words of someone who has never heard of T1."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from speakingparts.bechdel.exchange import listed
from speakingparts.bechdel.tally import Tally
from speakingparts.bechdel.verdict import PASS, Verdict
from speakingparts.model import Gender
from speakingparts.model.outcomes import Outcome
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


class StepOfTheTest(NamedTuple):
    """One of the three parts of the test. `is_met` is None if it was not reached."""

    text: str
    is_met: bool | None


def headline_of(verdict: Verdict) -> Headline:
    """Say whether it passes, and claim no more than is known."""
    word, tone = ("Passes", "pass") if verdict.passes else ("Fails", "fail")
    if verdict.could_turn:
        return Headline(f"{word} the Bechdel test, but it is in doubt", f"{word}, in doubt", tone)
    if verdict.doubtful:
        text = f"{word} the Bechdel test, but how close it comes is in doubt"
        return Headline(text, f"{word}, score in doubt", tone)
    return Headline(f"{word} the Bechdel test", word, tone)


def headline(reading: Reading) -> Headline:
    """The same, but a file of several episodes says how many of them pass."""
    if not reading.is_series:
        return headline_of(reading.verdict)
    tally = Tally.of(episode.verdict for episode in reading.result.episodes)
    short = f"{tally.passes} of {tally.total} episodes pass"
    doubt = f", with {tally.doubtful} in doubt" if tally.doubtful else ""
    return Headline(f"{short} the Bechdel test{doubt}", f"{short}{doubt}", "mixed")


def in_short(verdict: Verdict) -> str:
    """Say why, without the places and the scores that the verdict's own `reason` has."""
    return " ".join(filter(None, (_finding(verdict), _part_of_a_person(verdict))))


def _finding(verdict: Verdict) -> str:
    if verdict.passes and verdict.deciding:
        return f"{listed(verdict.deciding.speakers)} talk about something other than a man."
    if len(verdict.women) < 2:
        only = f"{verdict.women[0]} is the only" if verdict.women else "There is no"
        return f"{only} named woman that we could find."
    if not verdict.exchanges:
        return f"We found no conversation between the named women ({listed(verdict.women)})."
    if all(exchange.about_men for exchange in verdict.exchanges):
        return "Whenever named women talk to each other, it is about a man."
    return "Named women may talk about something other than a man, but that is too unsure to count."


def _part_of_a_person(verdict: Verdict) -> str:
    if not verdict.decided_by_edit:
        return ""
    if verdict.passes == (verdict.unedited_score == PASS):
        return "This rests on a person’s corrections."
    without = "fails" if verdict.passes else "passes"
    return f"A person’s corrections decided this: without them it {without}."


def conditions(verdict: Verdict) -> list[StepOfTheTest]:
    """Return the three parts, which read on as one sentence."""
    return [
        StepOfTheTest(text, None if level > verdict.score else level < verdict.score)
        for level, text in enumerate(_CONDITIONS)
    ]


def undo_steps(outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    """Return the corrections that are undone together, the latest first."""
    return [list(step) for _, step in groupby(outcomes, key=lambda one: one.undo_step)][::-1]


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
