"""The rows of `scores.csv` and of the tables beside it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from speakingparts.model import Character

if TYPE_CHECKING:
    import pandas as pd

# Left to itself, pandas makes floats of whole numbers once a cell is empty.
_COLUMN_TYPES = {
    "score": "Int64",
    "mirrored_score": "Int64",
    "season": "Int64",
    "page": "Int64",
    "p_pass": float,
    "p_valid": float,
    "confidence": float,
    "about_other_gender": float,
    "gender": str,
}


class ScoreRow(NamedTuple):
    """A work. One that is unreadable has a reason and no score."""

    work: str
    status: str
    score: int | None
    p_pass: float | None
    reason: str
    notes: str = ""
    doubtful: bool = False
    kind: str = ""
    mirrored_score: int | None = None
    hangs_on: str = ""
    decided_by_edit: bool = False
    edits: str = ""


class CharacterRow(NamedTuple):
    """A character, in the form that `--characters` reads back."""

    work: str
    character: str
    gender: str
    named: bool
    evidence: str
    aliases: str
    confidence: float | None

    @classmethod
    def of(cls, work: str, character: Character) -> "CharacterRow":
        return cls(
            work=work,
            character=character.name,
            gender=character.gender,
            named=character.named,
            evidence=character.evidence,
            aliases=";".join(character.aliases),
            confidence=character.confidence,
        )


class ExchangeRow(NamedTuple):
    """An exchange between women, or a nearest miss that does not count.

    `text` has a line per speech.
    """

    work: str
    scene: int
    line: int
    speakers: str
    about_men: bool
    men: str
    counts: bool
    deciding: bool
    confidence: float
    text: str
    page: int | None
    heading: str
    time: str
    last_line: int
    p_valid: float | None
    why: str


class EpisodeRow(NamedTuple):
    """An episode. It has no label if its file is the one episode."""

    work: str
    season: int | None
    episode: str
    score: int
    mirrored_score: int | None
    reason: str
    doubtful: bool = False
    hangs_on: str = ""
    decided_by_edit: bool = False


def frame_of(rows: Iterable[tuple], columns: Sequence[str]) -> "pd.DataFrame":
    """Return rows as a frame whose types do not depend on which cells are empty."""
    import pandas as pd

    types = {column: _COLUMN_TYPES[column] for column in columns if column in _COLUMN_TYPES}
    return pd.DataFrame(list(rows), columns=list(columns)).astype(types)
