"""A question whose answer could change a verdict."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from speakingparts.bechdel.exchange import Exchange


class QuestionKind(StrEnum):
    """What a question asks, and so which of its fields say what it is about."""

    GENDER = "gender"  # of `names[0]`
    NAMED = "named"  # whether `names[0]` is a woman with a name
    SAME_PERSON = "same person"  # whether `names[1]` is an alias of `names[0]`
    SPEAKER = "speaker"  # of `turn_id`. `names` has the one supposed, if anyone is
    EXCHANGE = "exchange"  # whether `exchange` passes, or is an exchange at all
    READING = "reading"  # about the text as a whole, which no single answer settles


@dataclass(frozen=True)
class Question:
    """A doubt, in plain words and as data.

    Attributes:
        text: As a person would ask it.
        kind: What it asks.
        names: The characters that it is about.
        turn_id: The turn whose speaker is in doubt.
        exchange: The exchange that is in doubt.
        could_turn: Whether the answer could turn a pass or a fail, and not only change the score.
    """

    text: str
    kind: QuestionKind
    _: KW_ONLY
    names: tuple[str, ...] = ()
    turn_id: int | None = None
    exchange: Exchange | None = None
    could_turn: bool = False
