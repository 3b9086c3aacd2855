"""Descriptions that a book uses over and over for one named person: "the beadle", "the girl"."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from speakingparts.attribution.network.roster import NOBODY, Roster
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import MarkedText
from speakingparts.attribution.network.usage import addressed_in
from speakingparts.model import Gender

# Bystanders answer too, so it takes several answers, and many more than signs of two people.
_LEAST_ANSWERS = 4
_ANSWERS_PER_SIGN = 1.5
# How many times as often as to any other name.
_LEAD = 2


def find_bearers(
    text: MarkedText, utterances: Sequence[Utterance], roster: Roster, described: Mapping[int, str]
) -> dict[str, int]:
    """Return whom a description means, if it keeps answering to one name and never talks to it.

    Args:
        text: The book.
        utterances: Its utterances.
        roster: Its named characters.
        described: The description in the tag of each utterance that has one.
    """
    answers: dict[str, Counter[int]] = defaultdict(Counter)
    signs_of_two: dict[str, Counter[int]] = defaultdict(Counter)

    def addressed(row: int) -> list[int]:
        people = (roster.who_is_at(name.first) for name in addressed_in(text, utterances[row]))
        return [who for who in dict.fromkeys(people) if who != NOBODY]

    for row, description in described.items():
        tag = utterances[row].tag
        gender = tag.gender if tag else Gender.UNKNOWN
        signs_of_two[description].update(addressed(row))
        for beside in (row - 1, row + 1):
            if not 0 <= beside < len(utterances):
                continue
            answers[description].update(
                who for who in addressed(beside) if gender in (Gender.UNKNOWN, roster.genders[who])
            )
            if (other := utterances[beside].tag) and other.name:
                signs_of_two[description][roster.who_is_at(other.first)] += 1

    bearers = {}
    for description, counts in answers.items():
        signs = signs_of_two[description]
        margins = Counter(
            {who: n - int(_ANSWERS_PER_SIGN * signs[who]) for who, n in counts.items()}
        )
        (who, best), (_, second) = [*margins.most_common(2), (NOBODY, 0), (NOBODY, 0)][:2]
        if best >= max(_LEAST_ANSWERS, _LEAD * second):
            bearers[description] = who
    return bearers
