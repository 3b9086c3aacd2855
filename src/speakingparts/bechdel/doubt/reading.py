"""Doubts a verdict where the text does not show who speaks, so that no guess decides one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from speakingparts.bechdel.doubt.answers import IsNamedWoman, Speaks
from speakingparts.bechdel.exchange import NEVER_CERTAIN, Exchange
from speakingparts.bechdel.verdict import (
    MOST_NEAR_MISSES,
    PASS,
    Question,
    QuestionKind,
    Rules,
    Verdict,
    decide,
)
from speakingparts.characters.labels import anonymous_among
from speakingparts.model import Gender, Kind, Work

# Below this, the likeliest speaker is more often wrong than right.
_MORE_LIKELY_THAN_NOT = 0.5
# A speaker who is less sure than this may well be someone else.
UNSURE_SPEAKER = 0.7
# With a larger share of such speakers, both sides of an exchange may well have been missed.
_MOST_UNSURE = 1 / 3
# Doubtful exchanges in this many scenes are not all mistakes.
_SCENES_THAT_CORROBORATE = 4
# Among a novel's speeches, some wrong speakers are likely by accident. Among a story's few, an
# exchange whose speakers are nearly sure is more often there than not.
_TURNS_OF_A_SHORT_WORK, _LEEWAY_IN_A_SHORT_WORK = 200, 0.15

_MISREAD = "Do two named women talk to each other where the text does not show who speaks?"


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
    is_likely = generous.deciding.confidence >= rules.sure_speaker - _LEEWAY_IN_A_SHORT_WORK
    if is_likely and len(work.turns) < _TURNS_OF_A_SHORT_WORK:
        return _doubted(generous, "It is the likeliest such exchange")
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


def with_doubt_about_reading(verdict: Verdict, work: Work) -> Verdict:
    """Doubt a fail where the reader has a doubt, or where speakers are guessed or missing.

    In subtitles that name few speakers, a pass is in doubt too: its talk may go on unlabelled.
    """
    may_go_on = bool(work.doubt) and work.kind == Kind.TRANSCRIPT
    if (verdict.passes and not may_go_on) or not (found := _doubt_and_question(work, verdict)):
        return verdict
    doubt, question = found
    noted = replace(verdict, reason=f"{verdict.reason} But {doubt}.")
    return noted.asking(*verdict.questions, replace(question, could_turn=True))


def _doubt_and_question(work: Work, verdict: Verdict) -> tuple[str, Question] | None:
    if work.doubt:
        return work.doubt, Question(_MISREAD, QuestionKind.READING)
    unsure = sum((turn.confidence or 1) < UNSURE_SPEAKER for turn in work.turns)
    if verdict.score > 0 and unsure > max(_MOST_UNSURE * len(work.turns), 1):
        doubt = f"the speakers of {unsure} of its {len(work.turns)} speeches are guesses"
        return doubt, Question(_MISREAD, QuestionKind.READING)
    if work.kind != Kind.TRANSCRIPT:
        return None
    unknown = [c.name for c in work.characters if c.gender is Gender.UNKNOWN]
    if numbered := anonymous_among([c.name for c in work.characters]).intersection(unknown):
        first = min(numbered)
        doubt = f"{first} may be a named woman: the text does not say who that is"
        return doubt, IsNamedWoman(first).question
    if unlabelled := next((turn for turn in work.turns if turn.speaker_id is None), None):
        doubt = "some speeches have no speaker in the text, and may be women's"
        text = f"Does a named woman speak the words at {unlabelled.place}?"
        return doubt, Question(text, QuestionKind.SPEAKER, turn_id=unlabelled.id)
    return None
