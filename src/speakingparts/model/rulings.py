"""What a reader of the text found some turns to be, which overrides the decider."""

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
