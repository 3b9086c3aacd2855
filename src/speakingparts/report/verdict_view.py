"""A verdict in words, for the terminal, the report and the review page alike."""

from typing import NamedTuple

from speakingparts.bechdel.exchange import listed, quoted
from speakingparts.bechdel.verdict import PASS, Verdict

_WOMEN_NAMED = 8
_UNSURE = "The speakers of the exchanges that would show it are too uncertain."


class Headline(NamedTuple):
    """A verdict in a few words. `tone` is `pass`, `fail` or, for a series, `mixed`."""

    text: str
    short: str
    tone: str


class Condition(NamedTuple):
    """One of T1, T2 and T3.

    Attributes:
        text: The three read on as one sentence.
        question: The same, standing alone.
        is_met: None if it was not reached.
        why: The evidence, if it was reached.
    """

    text: str
    question: str
    is_met: bool | None
    why: str


def headline_of(verdict: Verdict) -> Headline:
    """Say whether it passes, and claim no more than is known."""
    word, tone = ("Passes", "pass") if verdict.passes else ("Fails", "fail")
    if verdict.could_turn:
        return Headline(f"{word} the Bechdel test, but it is in doubt", f"{word}, in doubt", tone)
    if verdict.doubtful:
        text = f"{word} the Bechdel test, but how close it comes is in doubt"
        return Headline(text, f"{word}, score in doubt", tone)
    return Headline(f"{word} the Bechdel test", word, tone)


def at_stake(verdict: Verdict, could_turn: bool) -> str:
    """Say what the answer to one of a verdict's questions could do."""
    if could_turn:
        return f"The answer could make it {'fail' if verdict.passes else 'pass'}."
    return "The answer cannot make it pass, but changes how close it comes."


def conditions(verdict: Verdict) -> list[Condition]:
    """Return the three parts of the test."""
    names = ", ".join(verdict.women[:_WOMEN_NAMED])
    if len(verdict.women) > _WOMEN_NAMED:
        names += f" and {len(verdict.women) - _WOMEN_NAMED} more"
    count = len(verdict.exchanges)
    free = sum(not exchange.about_men for exchange in verdict.exchanges)
    why_yes_and_no = {
        ("Two named women", "Are there two named women?"): (
            f"{names}.",
            f"{names} is the only one." if names else "None was found.",
        ),
        ("who talk to each other", "Do they talk to each other?"): (
            "They have 1 exchange." if count == 1 else f"They have {count} exchanges.",
            _UNSURE if count else "No exchange between them was found.",
        ),
        ("about something other than a man", "About something other than a man?"): (
            f"No man is the subject of {'it' if count == 1 else f'{free} of them'}.",
            _UNSURE if free else "A man is the subject of every exchange.",
        ),
    }
    found = []
    for level, (words, (why_yes, why_no)) in enumerate(why_yes_and_no.items()):
        is_met = None if level > verdict.score else level < verdict.score
        found.append(Condition(*words, is_met, {True: why_yes, False: why_no, None: ""}[is_met]))
    return found


def in_short(verdict: Verdict) -> str:
    """Say why, without the places and the scores that the verdict's own `reason` has."""
    return " ".join(filter(None, (_finding(verdict), _part_of_a_person(verdict))))


def citation(verdict: Verdict) -> str:
    """Say where the deciding exchange or the nearest miss is, and why a miss does not count."""
    exchange = verdict.deciding
    if exchange is None:
        return ""
    by_a_model = exchange.ruling is not None and bool(exchange.ruling.model)
    if verdict.passes:
        why = exchange.why if by_a_model else ""
        return f"The deciding exchange is at {exchange.place}. {why}".rstrip()
    why = (
        f"They speak of {quoted(exchange.men)}."
        if exchange.men and not by_a_model
        else exchange.why
    )
    return f"The nearest miss is at {exchange.place}. {why}".rstrip()


def _finding(verdict: Verdict) -> str:
    if verdict.passes and verdict.deciding:
        return f"{listed(verdict.deciding.speakers)} talk about something other than a man."
    if len(verdict.women) < 2:
        only = f"{verdict.women[0]} is the only" if verdict.women else "There is no"
        return f"{only} named woman that we could find."
    if not verdict.exchanges:
        return f"We found no conversation between the named women ({listed(verdict.women)})."
    if any(exchange.is_subject_open for exchange in verdict.exchanges):
        return "Named women talk to each other, but it is not settled what about."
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


def counted(number: int, noun: str) -> str:
    """Put a noun with its number.

    >>> counted(1, "line"), counted(1200, "line")
    ('1 line', '1,200 lines')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
