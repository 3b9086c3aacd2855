"""The exchanges on which a verdict hangs, whichever decider gave it."""

from collections.abc import Iterator
from itertools import islice

from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.second_reader.passages import Passage, Passages
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Gender, Work

# Values of `p_valid`. A sure pass needs no stand-in, and a sure miss is not worth a request.
_SURE_PASS, _SURE_MISS = 0.9, 0.1


def open_passages(work: Work, ours: Verdict | Result, rules: Rules, most: int) -> list[Passage]:
    """Return at most `most` for the work, or for each of its episodes. No two overlap.

    They all come from our own verdict, and none from an answer, so their number is known before
    the first is sent.
    """
    if isinstance(ours, Verdict):
        verdicts = [ours]
    else:
        verdicts = [result.verdict for result in ours.episodes or [ours]]
    closed = _closed_turns(work, rules)
    passages, chosen = Passages(work), []
    for verdict in verdicts:
        for exchange in islice(_open_exchanges(verdict, rules, closed), most):
            chosen.append(passages.between(*exchange.turn_ids, women=exchange.speakers))
            closed.update(_turn_ids(exchange))
    return chosen


def _closed_turns(work: Work, rules: Rules) -> set[int]:
    """Return the ids of those that have a ruling, or are in a scene that cannot count."""
    closed = {n for ruling in work.rulings for n in range(ruling.first_turn, ruling.last_turn + 1)}
    if not rules.men_may_be_present:
        men = {character.id for character in work.characters if character.gender is Gender.MALE}
        scenes = {turn.scene for turn in work.turns if turn.speaker_id in men}
        closed.update(turn.id for turn in work.turns if turn.scene in scenes)
    return closed


def _open_exchanges(verdict: Verdict, rules: Rules, closed: set[int]) -> Iterator[Exchange]:
    for exchange in _most_decisive_first(verdict):
        if closed.isdisjoint(_turn_ids(exchange)) and _could_count(exchange, verdict, rules):
            yield exchange
            if verdict.passes and (exchange.p_valid or 0) >= _SURE_PASS:
                return


def _turn_ids(exchange: Exchange) -> range:
    first, last = exchange.turn_ids
    return range(first, last + 1)


def _most_decisive_first(verdict: Verdict) -> Iterator[Exchange]:
    if verdict.deciding:
        if verdict.passes and verdict.deciding.ruling:  # no other reading could change that
            return
        yield verdict.deciding
    yield from (question.exchange for question in verdict.questions if question.exchange)
    others = [*verdict.exchanges, *verdict.near_misses]
    if verdict.passes:  # the next in line, should the cited one fall
        others = [exchange for exchange in verdict.exchanges if not exchange.about_men]
    hopeful = (one for one in others if one.p_valid is None or one.p_valid >= _SURE_MISS)
    yield from sorted(
        hopeful, key=lambda one: (-(one.p_valid or 0), len(one.men) / (one.words + 1))
    )


def _could_count(exchange: Exchange, verdict: Verdict, rules: Rules) -> bool:
    """Whether the user's `rules` allow it, and all that is left to judge is what the words mean.

    A model sees our guess of a novel's speakers as a fact, so its word cannot settle a guess.
    """
    return (
        len(set(exchange.speakers).intersection(verdict.women)) >= 2
        and exchange.speeches[0].scene == exchange.speeches[-1].turns[-1].scene
        and len(exchange.speeches) >= rules.least_speeches
        and exchange.words >= rules.least_words
        and exchange.confidence >= rules.sure_speaker
    )
