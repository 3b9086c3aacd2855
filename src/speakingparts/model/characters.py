"""Characters, and the clues to their gender."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

NO_ID = -1


class Gender(StrEnum):
    """A character's gender, as far as the evidence shows it."""

    FEMALE = "female"
    MALE = "male"
    NONBINARY = "non-binary"
    UNKNOWN = "unknown"


class GenderSource(StrEnum):
    """What settled a character's gender."""

    INFERENCE = "inference"  # from names and clues
    FILE = "file"  # which states it, as TEI does
    CAST_LIST = "cast list"
    TABLE = "characters table"
    EDIT = "edit"


class ClueKind(StrEnum):
    """Where in a text a clue to gender comes from."""

    TITLE = "title"
    PRONOUN = "pronoun"
    NOUN = "noun"
    ADDRESS = "address"  # a title before a surname that other people may share
    LISTED = "list of persons"  # a title or a noun in a play's own list
    STATED = "stated"  # the file gives the gender outright, and the clue's word says where
    # What the speeches show.
    SPOKEN_OF = "pronoun in speech"  # "Where is Hale? She is late."
    PERHAPS_SPOKEN_OF = "doubtful pronoun in speech"  # "I told Hale that she was late."
    DIRECTION = "pronoun in a direction"  # "HALE: (shuts her book) No."
    SPOKEN_TITLE = "title in speech"  # "Ask Miss Hale."
    FULL_NAME = "first name in speech"  # "Ask Ruth Hale."
    SURNAME = "used as a surname"  # "Ask Dr. Grace." It has no gender
    CALLED = "addressed as"  # "Yes, Mother."
    CALLED_BY_NAME = "addressed by first name"  # "Yes, Ruth."
    PERHAPS_CALLED = "perhaps addressed as"  # the same, where several people are listening
    SIR = "answered with"  # "Yes, sir."
    DESCRIBED = "described as"  # "my sister Hale", "You are a hard woman."
    SELF = "self-description"  # "I am your mother."


# Clues that often point at the wrong person, and so never make a gender sure.
HINTS = (ClueKind.SIR, ClueKind.PERHAPS_CALLED, ClueKind.PERHAPS_SPOKEN_OF, ClueKind.CALLED_BY_NAME)


@dataclass(frozen=True, slots=True)
class Clue:
    """A sign of gender that a reader saw `count` times. Readers collect, and never weigh.

    It is `elsewhere` if it was seen in other works of the same series.
    """

    kind: ClueKind
    gender: Gender
    word: str
    count: int = 1
    elsewhere: bool = field(default=False, kw_only=True)


def gender_shown(clues: Iterable[Clue]) -> Gender:
    """Return the gender that a work's own text plainly shows: by more than twice as many clues."""
    counts: Counter[Gender] = Counter()
    for clue in clues:
        if not clue.elsewhere and clue.kind not in HINTS and clue.gender is not Gender.UNKNOWN:
            counts[clue.gender] += clue.count
    return next((one for one in counts if 3 * counts[one] > 2 * counts.total()), Gender.UNKNOWN)


@dataclass(frozen=True, slots=True)
class Character:
    """Someone who speaks or is named in a work.

    Attributes:
        name: What turns call this character. Unique within the work.
        aliases: The other names that the text uses.
        named: False for a role, such as NURSE.
        gender: Unknown until a pipeline's `gender` step has weighed the evidence.
        confidence: The probability that the gender is right, where the method estimates one.
        evidence: Why this gender, in words.
        clues: What the text itself shows.
        is_person: False for a machine, a crowd or the like, which has no gender.
        p_named: The probability that it is a person with a name, where that was estimated.
        appears: False for someone whom a story only mentions, such as an author.
        gender_from: What settled the gender.
        named_is_given: A person said whether they are `named`.
        distinct_from: The characters whom a person has said to be other people.
        id: Its number within the work, which the `Work` gives it.
    """

    name: str
    aliases: tuple[str, ...] = ()
    named: bool = True
    gender: Gender = Gender.UNKNOWN
    confidence: float | None = None
    evidence: str = ""
    clues: tuple[Clue, ...] = ()
    is_person: bool = field(default=True, kw_only=True)
    p_named: float | None = field(default=None, kw_only=True)
    appears: bool = field(default=True, kw_only=True)
    gender_from: GenderSource = field(default=GenderSource.INFERENCE, kw_only=True)
    named_is_given: bool = field(default=False, kw_only=True)
    distinct_from: tuple[str, ...] = field(default=(), kw_only=True)
    id: int = field(default=NO_ID, kw_only=True)

    def __post_init__(self) -> None:
        # Code compares genders with `is`, so a plain "female" has to become the member.
        if type(self.gender) is not Gender:
            object.__setattr__(self, "gender", Gender(self.gender))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def gender_is_given(self) -> bool:
        """Whether a person gave the gender."""
        return self.gender_from in (GenderSource.TABLE, GenderSource.EDIT)

    @property
    def stated_gender(self) -> Clue | None:
        return next((clue for clue in self.clues if clue.kind is ClueKind.STATED), None)

    def __repr__(self) -> str:
        return f"<Character {self.name!r}: {self.gender}{'' if self.named else ', unnamed'}>"
