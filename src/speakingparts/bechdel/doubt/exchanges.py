"""Verdicts that hang on how an exchange is judged."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from speakingparts.bechdel.exchange import Exchange, listed
from speakingparts.bechdel.question import Question, QuestionKind
from speakingparts.bechdel.replies.candidates import Candidate
from speakingparts.bechdel.verdict import MOST_NEAR_MISSES, Verdict

# A score is in doubt when another has this chance.
_COULD_WELL_BE = 0.3
# One model errs alike on all of a work's exchanges, so many weak ones do not add up to certainty.
_MOST_THAT_ADD_UP = 3


def chance_of_any(chances: Iterable[float]) -> float:
    """Return the probability that at least one of a work's candidates holds.

    >>> chance_of_any([0.5, 0.5]), round(chance_of_any([0.1] * 100), 3)
    (0.75, 0.271)
    """
    return 1 - prod(1 - chance for chance in sorted(chances)[-_MOST_THAT_ADD_UP:])


def with_doubt_about_exchanges(verdict: Verdict, candidates: Sequence[Candidate]) -> Verdict:
    """Ask about the likeliest candidates, if the score could well be another by them."""
    if verdict.score == 0:
        return verdict
    by_p_valid = sorted((c.exchange for c in candidates), key=lambda e: -(e.p_valid or 0))
    p_pass = chance_of_any(exchange.p_valid or 0 for exchange in by_p_valid)
    questions = []
    if verdict.passes and p_pass <= 1 - _COULD_WELL_BE:
        passing = (exchange for exchange in verdict.exchanges if not exchange.about_men)
        questions = [_whether_it_passes(e) for e in sorted(passing, key=by_p_valid.index)]
    elif not verdict.passes and p_pass >= _COULD_WELL_BE:
        questions = [_whether_it_passes(e) for e in by_p_valid[:_MOST_THAT_ADD_UP] if e.p_valid]
    elif not verdict.passes:
        p_talk = chance_of_any(candidate.p_talk for candidate in candidates)
        if (p_talk if verdict.score == 1 else 1 - p_talk) >= _COULD_WELL_BE:
            questions = [_whether_they_talk(max(candidates, key=lambda c: c.p_talk).exchange)]
    return verdict.asking(*verdict.questions, *questions[:MOST_NEAR_MISSES])


def _whether_it_passes(exchange: Exchange) -> Question:
    return replace(_about(exchange, " about something other than a man"), could_turn=True)


def _whether_they_talk(exchange: Exchange) -> Question:
    return _about(exchange, "")


def _about(exchange: Exchange, subject: str) -> Question:
    text = f"Do {listed(exchange.speakers)} talk to each other{subject} at {exchange.place}?"
    return Question(text, QuestionKind.EXCHANGE, names=exchange.speakers, exchange=exchange)
