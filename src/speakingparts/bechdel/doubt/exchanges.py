"""Verdicts that hang on how an exchange is judged."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from speakingparts.bechdel.exchange import Exchange, listed
from speakingparts.bechdel.question import Question, QuestionKind
from speakingparts.bechdel.replies.candidates import LIKELY, Candidate
from speakingparts.bechdel.verdict import MOST_NEAR_MISSES, Verdict

# A score of 1 or 2 is in doubt when the other has this chance.
_COULD_WELL_BE = 0.4
# Among hundreds of speeches some look like an exchange by chance, so a long work needs more to be
# sure of a pass than a few pages do.
_SURE_PASS_IF_SHORT, _SURE_PASS_IF_LONG = 0.7, 0.94
_TURNS_OF_A_LONG_WORK = 200
# One model errs alike on all of a work's exchanges, so many weak ones do not add up to certainty.
_MOST_THAT_ADD_UP = 3


def chance_of_any(chances: Iterable[float]) -> float:
    """Return the probability that at least one of a work's candidates holds.

    >>> chance_of_any([0.5, 0.5]), round(chance_of_any([0.1] * 100), 3)
    (0.75, 0.271)
    """
    return 1 - prod(1 - chance for chance in sorted(chances)[-_MOST_THAT_ADD_UP:])


def with_doubt_about_exchanges(
    verdict: Verdict, candidates: Sequence[Candidate], turns: int
) -> Verdict:
    """Ask about the likeliest candidates, if the score could well be another by them."""
    if verdict.score == 0:
        return verdict
    if not verdict.passes:  # of one that passes, only the speakers are in doubt, which is asked
        candidates = [candidate for candidate in candidates if not candidate.passes]
    by_p_valid = sorted((c.exchange for c in candidates), key=_likeliest_first)
    p_pass = chance_of_any(exchange.p_valid or 0 for exchange in by_p_valid)
    sure = _SURE_PASS_IF_LONG if turns >= _TURNS_OF_A_LONG_WORK else _SURE_PASS_IF_SHORT
    questions = []
    if verdict.passes and p_pass < sure:
        passing = (exchange for exchange in verdict.exchanges if not exchange.about_men)
        questions = [_whether_it_passes(e) for e in sorted(passing, key=_likeliest_first)]
    elif not verdict.passes and p_pass >= LIKELY:
        likeliest = [exchange for exchange in by_p_valid[:_MOST_THAT_ADD_UP] if exchange.p_valid]
        questions = [_whether_it_passes(exchange) for exchange in likeliest]
    elif not verdict.passes:
        p_talk = chance_of_any(candidate.p_talk for candidate in candidates)
        if candidates and (p_talk if verdict.score == 1 else 1 - p_talk) >= _COULD_WELL_BE:
            questions = [_whether_they_talk(max(candidates, key=lambda c: c.p_talk).exchange)]
    return verdict.asking(*verdict.questions, *questions[:MOST_NEAR_MISSES])


def _likeliest_first(exchange: Exchange) -> float:
    return -(exchange.p_valid or 0)


def _whether_it_passes(exchange: Exchange) -> Question:
    return replace(_about(exchange, " about something other than a man"), could_turn=True)


def _whether_they_talk(exchange: Exchange) -> Question:
    return _about(exchange, "")


def _about(exchange: Exchange, subject: str) -> Question:
    text = f"Do {listed(exchange.speakers)} talk to each other{subject} at {exchange.place}?"
    return Question(text, QuestionKind.EXCHANGE, names=exchange.speakers, exchange=exchange)
