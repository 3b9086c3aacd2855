"""A person's corrections to what we made of a text.

Each kind of edit is made with its `of`, from the work as the person sees it, earlier edits and
all. `speakingparts.edits` stores and applies them.

>>> from speakingparts.model import Turn, Work
>>> work = Work("night", "chat", turns=[Turn("night", 1, 0, "SAM", "Is the soup hot?", line=1)])
>>> SetGender.of(work, work.characters[0], "female").description
'SAM is a woman.'
>>> GiveLine.of(work, work.turns[0], "ANN").description
'ANN says “Is the soup hot?”'
"""

import os
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, ClassVar, Protocol, Self

from speakingparts.model.anchors import AnchoredPassage, Scope
from speakingparts.model.characters import Character, Gender
from speakingparts.model.outcomes import Finding
from speakingparts.model.turns import Turn
from speakingparts.model.work import Work

_LETTERS_QUOTED = 60
_IS = {
    Gender.FEMALE: "is a woman",
    Gender.MALE: "is a man",
    Gender.NONBINARY: "is non-binary",
    Gender.UNKNOWN: "is of unknown gender",
}
_FOUND = {
    Finding.PASSES: "counts: two women talk, and not about a man",
    Finding.ABOUT_A_MAN: "is about a man",
    Finding.TALK: "is a conversation between two women",
    Finding.NO_EXCHANGE: "is no conversation between two women",
}


def new_id() -> str:
    """Return an id that no other edit has."""
    return os.urandom(6).hex()


@dataclass(frozen=True, kw_only=True)
class Edit:
    """What all kinds have. Two edits are equal if they say the same, whatever their ids.

    Attributes:
        id: Never changes. Undoing an edit is removing its id from the file.
        undo_step: Shared by the edits of one answer on the review page, which are undone together.
        scope: The works that it is about. An `of` defaults to the work and its later drafts;
            `edits.scopes.scope_of` gives any other reach.
        exact_names: Its names are not looked for among aliases. A character who was split off is
            an alias again once the split is undone, and edits about them must not pass to another.
    """

    kind: ClassVar[str]
    # The fields that hold the name of a character whom the work already has.
    people: ClassVar[tuple[str, ...]] = ("character",)
    id: str = field(default_factory=new_id, compare=False)
    undo_step: str = field(default="", compare=False, repr=False)
    scope: Scope = field(default_factory=Scope, repr=False)
    exact_names: bool = field(default=False, repr=False)

    @property
    def description(self) -> str:
        """What it says, as a sentence without jargon."""
        raise NotImplementedError

    @property
    def question(self) -> object:
        """What it answers. Two edits with the same question overrule each other."""
        return self.kind, *(getattr(self, key) for key in self.people)

    def renamed(self, names: Mapping[str, str]) -> Self:
        """Return it with these new names for the old."""
        old = {key: getattr(self, key) for key in self.people}
        new: dict[str, Any] = {key: names.get(name, name) for key, name in old.items()}
        return replace(self, **new)


def _about(work: Work, scope: Scope | None, *people: Character | str) -> dict[str, Any]:
    is_parted = any(isinstance(one, Character) and one.distinct_from for one in people)
    return {"scope": scope or Scope.of(work), "exact_names": is_parted}


def _quoted(passage: AnchoredPassage) -> str:
    return f"“{textwrap.shorten(passage.text, _LETTERS_QUOTED, placeholder=' …')}”"


@dataclass(frozen=True, kw_only=True)
class SetGender(Edit):
    """A character's gender. `unknown` withdraws our guess, and so leaves the question open."""

    kind = "gender"
    character: str
    gender: Gender

    @classmethod
    def of(
        cls, work: Work, character: Character, gender: Gender | str, scope: Scope | None = None
    ) -> Self:
        about = _about(work, scope, character)
        return cls(character=character.name, gender=Gender(gender), **about)

    @property
    def description(self) -> str:
        return f"{self.character} {_IS[self.gender]}."


@dataclass(frozen=True, kw_only=True)
class SetNamed(Edit):
    """Whether the story gives a character a name."""

    kind = "named"
    character: str
    named: bool

    @classmethod
    def of(cls, work: Work, character: Character, named: bool, scope: Scope | None = None) -> Self:
        return cls(character=character.name, named=named, **_about(work, scope, character))

    @property
    def description(self) -> str:
        return f"{self.character} has {'a' if self.named else 'no'} name in the story."


@dataclass(frozen=True, kw_only=True)
class Merge(Edit):
    """Two characters are one, who goes by the name `into`."""

    kind = "merge"
    people = ("character", "into")
    character: str
    into: str

    @classmethod
    def of(
        cls, work: Work, character: Character, into: Character, scope: Scope | None = None
    ) -> Self:
        about = _about(work, scope, character, into)
        return cls(character=character.name, into=into.name, **about)

    @property
    def description(self) -> str:
        return f"{self.character} is the same person as {self.into}."


@dataclass(frozen=True, kw_only=True)
class KeepApart(Edit):
    """Two characters are two: the answer "no" to "Are they one person?"."""

    kind = "apart"
    people = ("character", "other")
    character: str
    other: str

    @classmethod
    def of(
        cls, work: Work, character: Character, other: Character, scope: Scope | None = None
    ) -> Self:
        about = _about(work, scope, character, other)
        return cls(character=character.name, other=other.name, **about)

    @property
    def description(self) -> str:
        return f"{self.character} and {self.other} are two people."


@dataclass(frozen=True, kw_only=True)
class Split(Edit):
    """A character is two, and the second is called `name`.

    The second gets the `passages`, and every turn whose `cue` is `name`. So splitting off one of
    `edits.applying.other_names(work, character)` undoes our merge of it, and needs no `turns`.
    In prose, which has no cues, the turns have to be given.
    """

    kind = "split"
    character: str
    name: str
    passages: tuple[AnchoredPassage, ...] = ()

    @classmethod
    def of(
        cls,
        work: Work,
        character: Character,
        name: str,
        turns: Iterable[Turn] = (),
        scope: Scope | None = None,
    ) -> Self:
        passages = tuple(AnchoredPassage.of(work, turn.id, turn.id) for turn in turns)
        about = _about(work, scope, character)
        return cls(character=character.name, name=name.strip(), passages=passages, **about)

    @property
    def description(self) -> str:
        lines = f", and says {len(self.passages)} of those lines" if self.passages else ""
        return f"{self.name} is another person than {self.character}{lines}."

    @property
    def question(self) -> object:
        return self.kind, self.character, self.name, self.passages


@dataclass(frozen=True, kw_only=True)
class GiveLine(Edit):
    """Who says a line. Giving it to its present speaker confirms an estimate.

    An empty `speaker` is nobody. `is_new` says that the work lacked them, so that they are made.
    """

    kind = "speaker"
    people = ("speaker",)
    passage: AnchoredPassage
    speaker: str
    is_new: bool = False

    @classmethod
    def of(
        cls,
        work: Work,
        line: Turn | Sequence[Turn],
        speaker: Character | str,
        scope: Scope | None = None,
    ) -> Self:
        """`line` is a turn or a `Speech`'s turns. `speaker` can be a name that the work lacks."""
        if isinstance(speaker, str):
            speaker = next((one for one in work.characters if one.name == speaker), speaker)
        turns = [line] if isinstance(line, Turn) else line
        return cls(
            passage=AnchoredPassage.of(work, turns[0].id, turns[-1].id),
            speaker=speaker.name if isinstance(speaker, Character) else speaker.strip(),
            is_new=isinstance(speaker, str),
            **_about(work, scope, speaker),
        )

    @property
    def description(self) -> str:
        return f"{self.speaker or 'No character'} says {_quoted(self.passage)}"

    @property
    def question(self) -> object:
        return self.kind, self.passage


class _HasTurns(Protocol):
    @property
    def turn_ids(self) -> tuple[int, int]: ...


@dataclass(frozen=True, kw_only=True)
class RuleOn(Edit):
    """Accepts an exchange (`Finding.PASSES`) or dismisses it (any other finding).

    It replaces any earlier ruling on some of the same turns, and lapses if a word of it changes.
    """

    kind = "exchange"
    people = ()
    passage: AnchoredPassage
    finding: Finding
    reason: str = ""

    @classmethod
    def of(
        cls,
        work: Work,
        exchange: _HasTurns | tuple[int, int],
        finding: Finding | str,
        reason: str = "",
        scope: Scope | None = None,
    ) -> Self:
        """`exchange` is an `Exchange`, or the ids of any first and last turn."""
        first, last = exchange if isinstance(exchange, tuple) else exchange.turn_ids
        passage = AnchoredPassage.of(work, first, last)
        return cls(passage=passage, finding=Finding(finding), reason=reason, **_about(work, scope))

    @property
    def description(self) -> str:
        return f"The exchange {_quoted(self.passage)} {_FOUND[self.finding]}."

    @property
    def question(self) -> object:
        return self.kind, self.passage


KINDS: dict[str, type[Edit]] = {
    kind.kind: kind for kind in (SetGender, SetNamed, Merge, KeepApart, Split, GiveLine, RuleOn)
}


class Edits(tuple[Edit, ...]):
    """Edits in the order in which they were made, and are applied. A later one wins."""

    def with_step(self, *edits: Edit) -> "Edits":
        """Add the edits of one answer, in place of any that the same answer made before.

        An answer that is sent twice running is kept once.
        """
        steps = {edit.undo_step for edit in edits if edit.undo_step}
        kept = Edits(edit for edit in self if edit.undo_step not in steps)
        known = {edit.id for edit in kept}
        new = [edit for edit, _ in groupby(edits) if edit.id not in known]
        return kept if kept[len(kept) - len(new) :] == tuple(new) else Edits((*kept, *new))

    def __repr__(self) -> str:
        return f"<Edits: {len(self):,}>"
