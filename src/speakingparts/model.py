"""The one shape that every reader produces and every analysis takes."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """The kind of text, which decides the reader."""

    SCREENPLAY = "screenplay"
    NOVEL = "novel"
    TRANSCRIPT = "transcript"


class Method(StrEnum):
    """Whose way of doing an analysis."""

    PUBLISHED = "published"
    BEST = "best"


class Gender(StrEnum):
    """A character's gender, as far as the evidence shows it."""

    FEMALE = "female"
    MALE = "male"
    NONBINARY = "non-binary"
    UNKNOWN = "unknown"


class ClueKind(StrEnum):
    """Where in a text a clue to gender comes from."""

    TITLE = "title"
    PRONOUN = "pronoun"
    NOUN = "noun"
    ADDRESS = "address"  # a title before a surname that other people may share


@dataclass(frozen=True, slots=True)
class Clue:
    """A sign of gender that a reader saw `count` times. Readers collect; `gender` weighs."""

    kind: ClueKind
    gender: Gender
    word: str
    count: int = 1


@dataclass(frozen=True, slots=True)
class Character:
    """Someone who speaks or is named in a work.

    Attributes:
        name: What turns call this character. Unique within the work.
        aliases: The other names that the text uses.
        named: False for a role, such as NURSE.
        gender: Unknown until the `gender` package has weighed the evidence.
        confidence: The probability that the gender is right, where the method estimates one.
        evidence: Why this gender, in words.
        clues: What the text itself shows.
    """

    name: str
    aliases: tuple[str, ...] = ()
    named: bool = True
    gender: Gender = Gender.UNKNOWN
    confidence: float | None = None
    evidence: str = ""
    clues: tuple[Clue, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True, slots=True)
class Turn:
    """One unbroken stretch of speech.

    A speech that a direction or a speech tag interrupts is several turns in a row.

    Attributes:
        work: The name of the work.
        scene: Counted through the whole work. In a novel, a chapter or a part of one.
        sub_scene: Counts the interruptions by action within the scene.
        speaker: A character's name, or empty if nobody could be found.
        text: The words spoken.
        line: The 1-based line of the file, or row of the table, where the turn starts.
        start: Offset into the decoded text; None if the source is a table.
        end: The offset just past the turn.
        episode: Empty unless the work is a series.
        confidence: The probability that the speaker is right; None where the text names them.
    """

    work: str
    scene: int
    sub_scene: int
    speaker: str
    text: str
    line: int
    start: int | None = None
    end: int | None = None
    episode: str = ""
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Work:
    """A screenplay, a novel or a series: who says what, in which scene.

    Attributes:
        name: The stem of its file.
        kind: Which reader made it.
        method: Which method that reader followed. The analyses follow the same one.
        turns: In the order of the text.
        characters: Every speaker, and in a novel also those who are only named.
        notes: What the reader assumed or left out.
    """

    name: str
    kind: Kind
    method: Method
    turns: tuple[Turn, ...]
    characters: tuple[Character, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A file that gave no work. It has no score: it has not failed any test."""

    name: str
    reason: str
