"""What a person sent from a form, as edits, and how far such an answer can hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from speakingparts.bechdel.exchange import listed
from speakingparts.edits.applying import other_names
from speakingparts.edits.people import name_in_episode
from speakingparts.edits.scopes import Surroundings
from speakingparts.errors import SpeakingPartsError
from speakingparts.files.text import fold_space
from speakingparts.model import Finding, Gender, Turn
from speakingparts.model.anchors import Reach, Scope
from speakingparts.model.edits import (
    Edit,
    GiveLine,
    KeepApart,
    Merge,
    RuleOn,
    SetGender,
    SetNamed,
    Split,
    new_id,
)
from speakingparts.review.reading import Reading

_LABELS = {
    Reach.SERIES: "the whole series",
    Reach.THIS_EPISODE: "this episode",
    Reach.LATER_DRAFTS: "this draft and later ones",
    Reach.THIS_DRAFT: "this draft only",
    Reach.EVERY_DRAFT: "every draft",
}
_OF_DRAFTS = (Reach.THIS_DRAFT, Reach.EVERY_DRAFT)
_LONGEST_NAME, _LONGEST_REASON = 200, 2000


@dataclass(frozen=True)
class Reaches:
    """The reaches that are open to the answers on one page."""

    surroundings: Surroundings
    reading: Reading

    def offered(self, *names: str) -> dict[Reach, str]:
        """Return them in words, the usual one first, for an answer about characters or lines."""
        usual = self.surroundings.usual_reach(*names)
        if usual is Reach.LATER_DRAFTS:
            labels = self._labelled([usual, *_OF_DRAFTS])
        elif self.reading.is_series:
            usual = Reach.SERIES if usual is Reach.SERIES else Reach.LATER_DRAFTS
            labels = self._labelled([Reach.SERIES]) | {Reach.LATER_DRAFTS: "this file’s episodes"}
        else:
            of_drafts = () if self.reading.episode else _OF_DRAFTS
            labels = self._labelled([Reach.SERIES, Reach.THIS_EPISODE, *of_drafts])
        return {usual: labels[usual], **labels}

    def chosen(self, reach: Reach | None, names: Sequence[str]) -> tuple[Scope, str]:
        """Return the scope for a person's choice, or else the usual one, and the same in words."""
        offered = self.offered(*names)
        reach = reach or next(iter(offered))
        if reach not in offered:
            raise SpeakingPartsError(
                f"That answer cannot hold in {_LABELS[reach]}. Reload the page."
            )
        return self.surroundings.scope(reach), offered[reach]

    def _labelled(self, reaches: Sequence[Reach]) -> dict[Reach, str]:
        """Name the drafts that an answer would leave as they are."""
        earlier = list(dict.fromkeys(one.work.name for one in self.surroundings.earlier_drafts))
        if self.reading.whole.name in earlier:
            earlier = ["those opened before it"]
        ending = f", but not {listed(earlier)}" if earlier else ""
        return {one: _LABELS[one] + ("" if one in _OF_DRAFTS else ending) for one in reaches}


class CorrectionForm(BaseModel):
    """The fields of every form that corrects a work. Which of them count depends on `does`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    does: Literal["gender", "named", "named woman", "merge", "apart", "split", "speaker", "rule"]
    character: str = ""
    other: str = ""
    name: str = Field("", max_length=_LONGEST_NAME)
    gender: Gender = Gender.UNKNOWN
    named: bool = False
    first: int = -1
    last: int = -1
    lines: list[Annotated[str, Field(pattern=r"^[0-9]{1,9}-[0-9]{1,9}$")]] = []  # ranges of turns
    finding: Finding = Finding.NO_EXCHANGE
    reason: str = Field("", max_length=_LONGEST_REASON)
    reach: Reach | None = None
    # An answer replaces an earlier one of the same step, as when arrow keys run through a list.
    step: str = Field(default_factory=new_id, min_length=1, max_length=_LONGEST_NAME)

    @property
    def names(self) -> list[str]:
        """The characters whom it is about. An answer about lines has none."""
        if self.does in ("speaker", "rule") or self.lines:
            return []
        return [name for name in (self.character, self.other) if name]


def edits_of(answer: CorrectionForm, reading: Reading, scope: Scope) -> list[Edit]:
    """Return what an answer means, as one step of Undo."""
    edits = _meaning(answer, reading, scope)
    if scope.reach is Reach.THIS_EPISODE and reading.episode:
        own = {answer.character: name_in_episode(answer.character, reading.episode)}
        edits = [edit.renamed(own) for edit in edits]
    return [replace(edit, undo_step=answer.step) for edit in edits]


def _meaning(answer: CorrectionForm, reading: Reading, scope: Scope) -> list[Edit]:
    if answer.does == "speaker":
        turns = reading.turns_between(answer.first, answer.last)
        speaker = fold_space(answer.name) or (answer.other and reading.character(answer.other))
        return [GiveLine.of(reading.whole, turns, speaker, scope)]
    if answer.does == "rule":
        turns = reading.turns_between(answer.first, answer.last)
        if answer.finding in (Finding.PASSES, Finding.TALK):
            _check_two_women(turns, reading)
        ends = (answer.first, answer.last)
        return [RuleOn.of(reading.whole, ends, answer.finding, answer.reason.strip(), scope)]
    return _about_a_character(answer, reading, scope)


def _about_a_character(answer: CorrectionForm, reading: Reading, scope: Scope) -> list[Edit]:
    work, who = reading.whole, reading.character(answer.character)
    if answer.does in ("merge", "apart") and answer.other == answer.character:
        raise SpeakingPartsError("Choose two different characters.")
    if answer.does == "split" and not answer.lines and answer.name not in other_names(work, who):
        raise SpeakingPartsError("Tick at least one line that the second person says.")
    meanings: dict[str, Callable[[], list[Edit]]] = {
        "gender": lambda: [SetGender.of(work, who, answer.gender, scope)],
        "named": lambda: [SetNamed.of(work, who, answer.named, scope)],
        "named woman": lambda: [
            SetGender.of(work, who, Gender.FEMALE, scope),
            SetNamed.of(work, who, True, scope),
        ],
        "merge": lambda: [Merge.of(work, who, reading.character(answer.other), scope)],
        "apart": lambda: [KeepApart.of(work, who, reading.character(answer.other), scope)],
        "split": lambda: [
            Split.of(work, who, fold_space(answer.name), _ticked(answer, reading), scope)
        ],
    }
    return meanings[answer.does]()


def _ticked(answer: CorrectionForm, reading: Reading) -> list[Turn]:
    ranges = [tuple(map(int, ends.split("-"))) for ends in answer.lines]
    spoken = reading.turns_by_speaker[answer.character]
    return [turn for turn in spoken if any(first <= turn.id <= last for first, last in ranges)]


def _check_two_women(turns: Sequence[Turn], reading: Reading) -> None:
    """Accepting would otherwise be saved and change nothing, which nobody could understand."""
    if reading.could_count(turns):
        return
    speakers = dict.fromkeys(turn.speaker for turn in turns if turn.speaker)
    others = [name for name in speakers if name not in reading.verdict.women]
    remedy = f" If {listed(others)} should count, correct that under Characters first."
    raise SpeakingPartsError(
        f"It can count only if two named women speak in it.{remedy if others else ''}"
    )
