"""What its readers leave on a work: rulings on exchanges, and what became of a person's edits."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum


class Finding(StrEnum):
    """What a stretch of dialogue is, as far as the Bechdel test goes."""

    PASSES = "passes"
    ABOUT_A_MAN = "about a man"
    TALK = "talk"  # to each other, with nothing said of the subject. It makes no pass
    NO_EXCHANGE = "no exchange"  # not two women, not to each other, or only stock phrases


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """A finding about the turns from `first_turn` to `last_turn`, by id and with both included.

    It overrides the decider.

    Attributes:
        model: The language model that found it. Empty if a person did.
        reason: In that reader's own words.
    """

    first_turn: int
    last_turn: int
    finding: Finding
    model: str = ""
    reason: str = ""

    def overlaps(self, first_turn: int, last_turn: int) -> bool:
        return self.first_turn <= last_turn and first_turn <= self.last_turn


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """What one edit did.

    Attributes:
        id: The edit's.
        description: The edit's.
        undo_step: The edit's, or else its id. The edits of one step are undone together.
        holds_in: The edit's scope, in words.
        applied: Whether it took effect. A split does even if only some of its lines are found.
        problem: Why it does not fit, or not wholly, as a sentence. Empty if it fits.
        characters: The names of those about whom it settled something.
        turns: The ids of the turns that it gave away or ruled on.
    """

    id: str
    description: str
    undo_step: str = ""
    holds_in: str = ""
    applied: bool = True
    problem: str = ""
    characters: tuple[str, ...] = ()
    turns: tuple[int, ...] = ()

    @property
    def fits(self) -> bool:
        return not self.problem

    def touches(self, turns: Container[int], names: Container[str]) -> bool:
        """Tell whether it settled anything about some of these turns or characters."""
        return any(turn in turns for turn in self.turns) or any(n in names for n in self.characters)
