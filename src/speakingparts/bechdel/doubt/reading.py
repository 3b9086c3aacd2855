"""Fails on texts that do not show who speaks, so that exchanges may have been missed."""

from dataclasses import replace

from speakingparts.bechdel.doubt.answers import IsNamedWoman
from speakingparts.bechdel.question import Question, QuestionKind
from speakingparts.bechdel.verdict import Verdict
from speakingparts.characters.labels import anonymous_among
from speakingparts.model import Gender, Kind, Work

_MISREAD = "Do two named women talk to each other where the text does not show who speaks?"


def with_doubt_about_reading(verdict: Verdict, work: Work) -> Verdict:
    """Doubt a fail where the reader has a doubt, or where speakers are numbered or missing."""
    if verdict.passes or not (found := _doubt_and_question(work)):
        return verdict
    doubt, question = found
    noted = replace(verdict, reason=f"{verdict.reason} But {doubt}.")
    return noted.asking(*verdict.questions, replace(question, could_turn=True))


def _doubt_and_question(work: Work) -> tuple[str, Question] | None:
    if work.doubt:
        return work.doubt, Question(_MISREAD, QuestionKind.READING)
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
