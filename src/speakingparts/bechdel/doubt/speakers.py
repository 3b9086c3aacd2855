"""Verdicts on texts whose speakers are estimated, so that no guess decides one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from speakingparts.bechdel.doubt.answers import Speaks
from speakingparts.bechdel.exchange import NEVER_CERTAIN, Exchange
from speakingparts.bechdel.question import Question
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.verdict import MOST_NEAR_MISSES, PASS, Verdict, decide
from speakingparts.model import Work

# Below this, the likeliest speaker is more often wrong than right.
_MORE_LIKELY_THAN_NOT = 0.5
# Doubtful exchanges in this many scenes are not all mistakes.
_SCENES_THAT_CORROBORATE = 4


def without_guesses(work: Work) -> Work:
    """Return the work with nobody as the speaker of the turns that are guesses."""
    if all(turn.confidence is None for turn in work.turns):
        return work
    turns = (
        replace(t, speaker="") if (t.confidence or 1) < _MORE_LIKELY_THAN_NOT else t
        for t in work.turns
    )
    return replace(work, turns=tuple(turns))


def decide_with_doubt(
    work: Work, women: tuple[str, ...], exchanges: Sequence[Exchange], rules: Rules
) -> Verdict:
    """Rest the verdict on confident exchanges. Say so where a doubtful one would change it."""
    sure = [exchange for exchange in exchanges if exchange.confidence >= rules.sure_speaker]
    verdict, generous = decide(work.name, women, sure), decide(work.name, women, exchanges)
    if generous.score == verdict.score or generous.deciding is None:
        free = sum(not exchange.about_men for exchange in exchanges)
        hangs_on_one = (
            verdict.score == PASS
            and free == 1
            and verdict.deciding
            and verdict.deciding.confidence < NEVER_CERTAIN
        )
        return _doubted(verdict, "It is the only such exchange") if hangs_on_one else verdict
    scenes = Counter(
        e.speeches[0].scene for e in exchanges if not (e.about_men and generous.score == PASS)
    )
    if len(scenes) >= _SCENES_THAT_CORROBORATE:
        return _doubted(generous, f"There are such exchanges in {len(scenes)} scenes")
    pair = " and ".join(generous.deciding.speakers)
    doubt = f"If the speakers at {generous.deciding.place} are {pair}, which is doubtful"
    unsure = (e for e in exchanges if e.confidence < rules.sure_speaker and e != generous.deciding)
    noted = replace(
        verdict,
        reason=f"{verdict.reason} {doubt}, the score is {generous.score}.",
        near_misses=(generous.deciding, *unsure)[:MOST_NEAR_MISSES],
    )
    return noted.asking(_question_about(generous))


def _doubted(verdict: Verdict, why: str) -> Verdict:
    assert verdict.deciding is not None
    note = (
        f"{why}, and its speakers are estimated ({verdict.deciding.confidence:.0%} sure): check it."
    )
    noted = replace(verdict, reason=f"{verdict.reason} {note}")
    return noted.asking(_question_about(verdict))


def _question_about(verdict: Verdict) -> Question:
    """Ask who speaks in the exchange on which this verdict rests, or would rest."""
    assert verdict.deciding is not None
    turn = verdict.deciding.weakest_link
    return replace(Speaks(turn.speaker, turn).question, could_turn=verdict.passes)
