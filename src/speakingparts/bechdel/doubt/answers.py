"""What may be true of a work though it was read otherwise, each with the question that asks it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from speakingparts.bechdel.question import Question, QuestionKind
from speakingparts.model import Character, Gender, Turn


@dataclass(frozen=True)
class Answer:
    """A supposition about the character `name`, and roughly how likely it is."""

    name: str
    _: KW_ONLY
    chance: float = 1.0
    changes_turns: ClassVar[bool] = False

    @property
    def question(self) -> Question:
        raise NotImplementedError

    def of_character(self, character: Character) -> Character | None:
        """Return the character `name` as this answer has them, or None if they are no more."""
        return character

    def of_turn(self, turn: Turn) -> Turn:
        return turn


class IsWoman(Answer):
    """Someone whose gender is unknown or uncertain is a woman."""

    @property
    def question(self) -> Question:
        return Question(f"Is {self.name} a woman?", QuestionKind.GENDER, names=(self.name,))

    def of_character(self, character: Character) -> Character:
        return replace(character, gender=Gender.FEMALE, confidence=None)


class IsMan(Answer):
    """Someone whose gender is unknown is a man."""

    @property
    def question(self) -> Question:
        return Question(f"Is {self.name} a man?", QuestionKind.GENDER, names=(self.name,))

    def of_character(self, character: Character) -> Character:
        return replace(character, gender=Gender.MALE)


class IsNoWoman(IsMan):
    """Someone who was taken for a woman is a man."""

    @property
    def question(self) -> Question:
        return IsWoman(self.name).question


class IsNamed(Answer):
    """A woman who goes by a role has a name."""

    @property
    def question(self) -> Question:
        text = f"Is {self.name} named in the story?"
        return Question(text, QuestionKind.NAMED, names=(self.name,))

    def of_character(self, character: Character) -> Character:
        return replace(character, named=True, gender=Gender.FEMALE, confidence=None)


class IsNamedWoman(IsNamed):
    """Someone with neither a name nor a known gender is a named woman."""

    @property
    def question(self) -> Question:
        return Question(f"Is {self.name} a named woman?", QuestionKind.NAMED, names=(self.name,))


@dataclass(frozen=True)
class IsAliasOf(Answer):
    """Two cues are one person."""

    other: str
    changes_turns = True

    @property
    def question(self) -> Question:
        text = f"Are {self.other} and {self.name} one person?"
        return Question(text, QuestionKind.SAME_PERSON, names=(self.other, self.name))

    def of_character(self, character: Character) -> None:
        return None

    def of_turn(self, turn: Turn) -> Turn:
        return replace(turn, speaker=self.other) if turn.speaker == self.name else turn


@dataclass(frozen=True)
class Speaks(Answer):
    """A turn whose speaker is estimated is this character's."""

    turn: Turn
    changes_turns = True

    @property
    def question(self) -> Question:
        text = f"Does {self.name} speak the words at {self.turn.place}?"
        return Question(text, QuestionKind.SPEAKER, names=(self.name,), turn_id=self.turn.id)

    def of_turn(self, turn: Turn) -> Turn:
        if turn.id != self.turn.id:
            return turn
        return replace(turn, speaker=self.name, confidence=None)


@dataclass(frozen=True)
class Supposition:
    """Answers to try together. The first is the one to ask about.

    Attributes:
        answers: At most one about each character.
        scenes: The only ones in which they can make a difference, or None for the whole work.
    """

    answers: Sequence[Answer]
    scenes: Sequence[int] | None = None
