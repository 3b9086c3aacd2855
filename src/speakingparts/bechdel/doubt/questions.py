"""The one question on which a verdict hangs, found by trying the answers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from speakingparts.bechdel.doubt.answers import Answer, Supposition
from speakingparts.bechdel.doubt.bearers import Bearers
from speakingparts.bechdel.doubt.chances import might_count
from speakingparts.bechdel.doubt.suppositions import Decider, Lowering, Raising, Trials
from speakingparts.bechdel.question import Question
from speakingparts.bechdel.verdict import PASS, Verdict
from speakingparts.model import Gender, Work


class _Change(NamedTuple):
    """Answers that change the score, and whether they turn a pass or a fail."""

    answers: tuple[Answer, ...]
    turns: bool

    @property
    def question(self) -> Question:
        return replace(self.answers[0].question, could_turn=self.turns)


def with_question(verdict: Verdict, work: Work, decider: Decider, bearers: Bearers) -> Verdict:
    """Doubt the verdict if a plausible answer about a character or a speaker changes its score."""
    trials = Trials(work, verdict, decider, bearers)
    possible_women = {} if verdict.passes else might_count(work, trials.rules.named_only)
    change = _most_decisive(trials, possible_women)
    if change is None:
        return verdict
    if qualified := getattr(decider, "qualified", None):
        in_play = dict.fromkeys([*(answer.name for answer in change.answers), *possible_women])
        cast = bearers.named_in(in_play) | trials.characters
        unknown = [name for name in in_play if name in cast and cast[name].gender is Gender.UNKNOWN]
        verdict = qualified(verdict, unknown)
    # The decider's own doubt about a fail cites the very exchange that would turn it.
    if verdict.could_turn and not (change.turns and verdict.passes):
        return verdict.asking(*verdict.questions, change.question)
    return verdict.asking(change.question, *verdict.questions)


def further_questions(
    verdict: Verdict, work: Work, decider: Decider, bearers: Bearers
) -> Iterator[Question]:
    """Yield every question about a character or a speaker whose answer changes the score."""
    trials = Trials(work, verdict, decider, bearers)
    lowering = Lowering(trials)
    suppositions = chain(lowering.alone(), lowering.together())
    if not verdict.passes:
        raising = Raising(trials, might_count(work, trials.rules.named_only))
        suppositions = chain(raising.alone(), raising.together(), lowering.alone())
    for supposition in suppositions:
        if change := _tried(trials, supposition):
            yield from (replace(a.question, could_turn=change.turns) for a in change.answers)
        if trials.are_spent:
            return


def _most_decisive(trials: Trials, answers: dict[str, Answer]) -> _Change | None:
    """Prefer what turns a pass or a fail, and one answer that changes the score to several."""
    lowering = Lowering(trials)
    if trials.verdict.passes:
        return _first(trials, lowering.alone()) or _first(trials, lowering.together())
    raising = Raising(trials, answers)
    alone = _first(trials, raising.alone())
    if alone and alone.turns:
        return alone
    together = _first(trials, raising.together())
    if trials.are_spent and not (together and together.turns):
        everyone = raising.all_at_once()
        together = (everyone and _tried(trials, everyone)) or together
    alone = alone or _first(trials, lowering.alone())
    if not (alone and together and together.turns):
        return alone or together
    # It takes both to turn the verdict, so ask about one of them if that changes the score too.
    each = (Supposition([answer], scenes=[]) for answer in together.answers)
    return (_first(trials, each) or alone)._replace(turns=True)


def _first(trials: Trials, suppositions: Iterable[Supposition]) -> _Change | None:
    """Return the first that turns the verdict, or else the first that changes the score."""
    found = None
    for supposition in suppositions:
        change = _tried(trials, supposition)
        if change and change.turns:
            return change
        found = found or change
        if trials.are_spent:
            break
    return found


def _tried(trials: Trials, supposition: Supposition) -> _Change | None:
    score = trials.score_if(supposition)
    if score == trials.verdict.score:
        return None
    return _Change(tuple(supposition.answers), turns=PASS in (score, trials.verdict.score))
