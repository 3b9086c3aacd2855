"""A person's answers in a blind check. They lie in the file of edits, and change no verdict."""

from dataclasses import dataclass, field

from speakingparts.edits.entries import (
    Content,
    Scopes,
    dumped,
    enter_scope,
    entries_in,
    validated,
)
from speakingparts.edits.file import EditsFile
from speakingparts.model.anchors import AnchoredPassage, Scope

_KEY = "blind_check"


@dataclass(frozen=True, kw_only=True)
class BlindAnswer:
    """Whether a work, or a passage of it, passes. `bechdel.blind_check.Item.answered` makes one.

    Attributes:
        scope: The work.
        passes: None if the person could not tell.
        passage: None if it is about the whole work.
        seed: That of the sample in which it was drawn.
    """

    scope: Scope = field(repr=False)
    passes: bool | None
    passage: AnchoredPassage | None = None
    seed: int | None = None


def read_answers(file: EditsFile) -> tuple[BlindAnswer, ...]:
    """Return a file's answers, in the order in which they were given."""
    return file.view(_answers_in)


def save_answer(file: EditsFile, answer: BlindAnswer) -> tuple[BlindAnswer, ...]:
    """Save an answer in place of any earlier one to the same question, and return all."""
    with file.changing() as content:
        _drop(answer, content)
        content[_KEY].append(enter_scope(answer.scope, content) | dumped(answer, {"scope"}))
    return _answers_in(content)


def withdraw_answer(file: EditsFile, answer: BlindAnswer) -> tuple[BlindAnswer, ...]:
    """Remove an answer, and return the rest."""
    with file.changing() as content:
        _drop(answer, content)
    return _answers_in(content)


def _answers_in(content: Content) -> tuple[BlindAnswer, ...]:
    scopes = Scopes(content)
    return tuple(
        validated(BlindAnswer, entry | {"scope": scopes.of(entry, where)}, where)
        for where, entry in entries_in(content, _KEY)
    )


def _drop(answer: BlindAnswer, content: Content) -> None:
    entries = zip(_answers_in(content), content.get(_KEY, []), strict=True)
    question = answer.scope, answer.passage
    content[_KEY] = [entry for one, entry in entries if (one.scope, one.passage) != question]
