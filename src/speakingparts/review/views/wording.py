"""The words of the review page for people, counts and corrections."""

import re
from collections.abc import Sequence
from itertools import groupby

from speakingparts.bechdel.tally import Tally
from speakingparts.model import Gender
from speakingparts.model.outcomes import Outcome
from speakingparts.report.verdict_view import Headline, headline_of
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


def headline(reading: Reading) -> Headline:
    """The same, but a file of several episodes says how many of them pass."""
    if not reading.is_series:
        return headline_of(reading.verdict)
    tally = Tally.of(episode.verdict for episode in reading.result.episodes)
    short = f"{tally.passes} of {tally.total} episodes pass"
    doubt = f", with {tally.doubtful} in doubt" if tally.doubtful else ""
    return Headline(f"{short} the Bechdel test{doubt}", f"{short}{doubt}", "mixed")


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
