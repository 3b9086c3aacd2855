"""Verdicts on texts whose speakers are estimated or unknown, so that no guess decides one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.verdict import PASS, Exchange, Verdict, decide
from speakingparts.characters.labels import anonymous_among
from speakingparts.characters.names.words import proper_words, words_of
from speakingparts.model import Gender, Kind, Work

# Below this, the likeliest speaker is more often wrong than right.
_MORE_LIKELY_THAN_NOT = 0.5
# Doubtful exchanges in this many scenes are not all mistakes.
_SCENES_THAT_CORROBORATE = 4
_JUST_BEFORE = 4  # turns


def without_guesses(work: Work) -> Work:
    """Return the work with nobody as the speaker of the turns that are guesses."""
    if all(turn.confidence is None for turn in work.turns):
        return work
    turns = (
        replace(t, speaker="") if (t.confidence or 1) < _MORE_LIKELY_THAN_NOT else t
        for t in work.turns
    )
    return replace(work, turns=tuple(turns))


def with_doubt_about_reading(verdict: Verdict, work: Work) -> Verdict:
    """Doubt a fail where the text does not show who speaks, so that exchanges may be missed."""
    doubt = "" if verdict.passes else work.doubt or _doubt_about_labels(work)
    if not doubt:
        return verdict
    return replace(verdict, reason=f"{verdict.reason} But {doubt}.", doubtful=True)


def _doubt_about_labels(work: Work) -> str:
    if work.kind != Kind.TRANSCRIPT:
        return ""
    unknown = [c.name for c in work.characters if c.gender is Gender.UNKNOWN]
    if numbered := anonymous_among([c.name for c in work.characters]).intersection(unknown):
        return f"{min(numbered)} may be a named woman: the text does not say who that is"
    if any(turn.speaker_id is None for turn in work.turns):
        return "some speeches have no speaker in the text, and may be women's"
    return ""


def decide_with_doubt(
    work: Work, women: tuple[str, ...], exchanges: Sequence[Exchange], rules: Rules
) -> Verdict:
    """Rest the verdict on confident exchanges. Say so where a doubtful one would change it."""
    sure = [exchange for exchange in exchanges if exchange.confidence >= rules.sure_speaker]
    verdict, generous = decide(work.name, women, sure), decide(work.name, women, exchanges)
    if generous.score == verdict.score or generous.deciding is None:
        free = sum(not exchange.men for exchange in exchanges)
        hangs_on_one = (
            verdict.score == PASS
            and free == 1
            and verdict.deciding
            and verdict.deciding.confidence < 1
        )
        return _doubted(verdict, "It is the only such exchange") if hangs_on_one else verdict
    scenes = Counter(
        e.speeches[0].scene for e in exchanges if not (e.men and generous.score == PASS)
    )
    if len(scenes) >= _SCENES_THAT_CORROBORATE:
        return _doubted(generous, f"There are such exchanges in {len(scenes)} scenes")
    if framed := [exchange for exchange in exchanges if _is_framed(exchange, work, rules)]:
        supported = decide(work.name, women, [e for e in exchanges if e in sure or e in framed])
        if supported.score > verdict.score:
            return _doubted(supported, "It hangs on a reply by someone who was just named")
    pair = " and ".join(generous.deciding.speakers)
    doubt = f"If the speakers at {generous.deciding.place} are {pair}, which is doubtful"
    note = f"{doubt}, the score is {generous.score}."
    return replace(verdict, reason=f"{verdict.reason} {note}", doubtful=True)


def _is_framed(exchange: Exchange, work: Work, rules: Rules) -> bool:
    """Tell whether one woman surely speaks before and after a reply, whose speaker was just named.

    The alternation and the name are two signs besides the attribution itself.
    """
    for first, reply, third in zip(
        exchange.speeches, exchange.speeches[1:], exchange.speeches[2:], strict=False
    ):
        ends = (turn.confidence or 1 for speech in (first, third) for turn in speech.turns)
        if first.speaker == third.speaker and min(ends) >= rules.sure_speaker:
            (who,) = (c for c in work.characters if c.id == reply.speaker_id)
            at = work.turns.index(reply.turns[0])
            heard = {
                w
                for t in work.turns[max(at - _JUST_BEFORE, 0) : at]
                if t.scene == reply.scene
                for w in words_of(t.text)
            }
            if any(word in heard for name in who.names for word in proper_words(name)[:1]):
                return True
    return False


def _doubted(verdict: Verdict, why: str) -> Verdict:
    assert verdict.deciding is not None
    note = (
        f"{why}, and its speakers are estimated ({verdict.deciding.confidence:.0%} sure): check it."
    )
    return replace(verdict, reason=f"{verdict.reason} {note}", doubtful=True)
