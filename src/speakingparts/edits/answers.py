"""A person's answers in a blind check. They lie in the file of edits, and change no verdict."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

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

_KEY, _SAMPLE, _STOPPED = "blind_check", "blind_sample", "blind_sample_stopped"


@dataclass(frozen=True, kw_only=True)
class BlindAnswer:
    """Whether a work, or a passage of it, passes. `bechdel.blind_check.Item.answered` makes one.

    Attributes:
        scope: The work.
        passes: None if the person could not tell.
        passage: None if it is about the whole work.
        episode: The label of the one episode that it is about, in a file of several.
        seed: That of the sample in which it was drawn.
    """

    scope: Scope = field(repr=False)
    passes: bool | None
    passage: AnchoredPassage | None = None
    episode: str = ""
    seed: int | None = None

    @property
    def question(self) -> "BlindAnswer":
        """What was asked, without the answer."""
        return replace(self, passes=None, seed=None)

    @property
    def work(self) -> str:
        return self.scope.texts[0].name if self.scope.texts else ""


@dataclass(frozen=True)
class BlindCheck:
    """All answers, and the last sample. It is kept in the file, so that it outlasts a restart.

    Attributes:
        answers: In the order in which they were given.
        sample: Its questions, each as an answer that says nothing.
        is_stopped: Whether the person ended it early.
    """

    answers: tuple[BlindAnswer, ...] = ()
    sample: tuple[BlindAnswer, ...] = ()
    is_stopped: bool = False

    @cached_property
    def waiting(self) -> list[int]:
        """The positions of the sample's questions that have no answer."""
        answered = {answer.question for answer in self.answers}
        return [n for n, one in enumerate(self.sample) if one.question not in answered]

    @property
    def is_unfinished(self) -> bool:
        return bool(self.waiting) and not self.is_stopped


def read_check(file: EditsFile) -> BlindCheck:
    """Return a file's answers with its sample."""
    return file.view(
        lambda content: BlindCheck(
            _answers_in(content), _answers_in(content, _SAMPLE), bool(content.get(_STOPPED))
        )
    )


def start_check(file: EditsFile, sample: Iterable[BlindAnswer]) -> None:
    """Put a sample in the place of the last."""
    with file.changing() as content:
        content[_SAMPLE] = [_entry(replace(one, passes=None), content) for one in sample]
        content.pop(_STOPPED, None)


def stop_check(file: EditsFile) -> None:
    """End the sample early. It stays, so that figures can say how much of it was answered."""
    with file.changing() as content:
        content[_STOPPED] = True


def read_answers(file: EditsFile) -> tuple[BlindAnswer, ...]:
    """Return a file's answers, in the order in which they were given."""
    return file.view(_answers_in)


def save_answer(file: EditsFile, answer: BlindAnswer) -> tuple[BlindAnswer, ...]:
    """Save an answer in place of any earlier one to the same question, and return all."""
    with file.changing() as content:
        _drop(answer, content)
        content[_KEY].append(_entry(answer, content))
    return _answers_in(content)


def withdraw_answer(file: EditsFile, answer: BlindAnswer) -> tuple[BlindAnswer, ...]:
    """Remove an answer, and return the rest."""
    with file.changing() as content:
        _drop(answer, content)
    return _answers_in(content)


def _entry(answer: BlindAnswer, content: Content) -> Content:
    return enter_scope(answer.scope, content) | dumped(answer, {"scope"})


def _answers_in(content: Content, key: str = _KEY) -> tuple[BlindAnswer, ...]:
    scopes = Scopes(content)
    return tuple(
        validated(BlindAnswer, entry | {"scope": scopes.of(entry, where)}, where)
        for where, entry in entries_in(content, key)
    )


def _drop(answer: BlindAnswer, content: Content) -> None:
    entries = zip(_answers_in(content), content.get(_KEY, []), strict=True)
    content[_KEY] = [entry for one, entry in entries if one.question != answer.question]
