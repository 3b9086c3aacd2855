"""The exchanges on which a verdict hangs, whichever decider gave it."""

from collections.abc import Iterable, Iterator

from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Gender, Work

# Beyond these values of `p_valid`, our decider is so seldom wrong that a request is wasted.
_SURE_PASS, _SURE_MISS = 0.9, 0.1


def open_exchanges(
    work: Work, verdicts: Iterable[Verdict], rules: Rules, most: int
) -> list[Exchange]:
    """Return at most `most` for each verdict, the cited one first. No two overlap.

    They all come from our own verdict, and none from an answer, so their number is known before
    the first is sent.
    """
    men = {character.id for character in work.characters if character.gender is Gender.MALE}
    scenes_with_men = {turn.scene for turn in work.turns if turn.speaker_id in men}
    taken = {
        turn_id
        for ruling in work.rulings
        for turn_id in range(ruling.first_turn, ruling.last_turn + 1)
    }
    chosen = []
    for verdict in verdicts:
        room = most
        for exchange in _most_decisive_first(verdict):
            turn_ids = range(exchange.turn_ids[0], exchange.turn_ids[1] + 1)
            is_barred = (
                exchange.speeches[0].scene in scenes_with_men and not rules.men_may_be_present
            )
            if (
                is_barred
                or not taken.isdisjoint(turn_ids)
                or not _could_count(exchange, verdict, rules)
            ):
                continue
            chosen.append(exchange)
            taken.update(turn_ids)
            room -= 1
            if not room or (verdict.passes and (exchange.p_valid or 0) >= _SURE_PASS):
                break
    return chosen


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
