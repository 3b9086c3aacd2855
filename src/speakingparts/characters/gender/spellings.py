"""Gender as people write it in a table."""

from speakingparts.files.tables import Row
from speakingparts.model import Gender

_SPELLINGS = {
    spelling: gender
    for gender, spellings in {
        Gender.FEMALE: ("f", "female", "w", "woman", "actress"),
        Gender.MALE: ("m", "male", "man", "actor"),
        Gender.NONBINARY: ("nb", "non-binary", "nonbinary", "non binary"),
        Gender.UNKNOWN: ("u", "x", "?", "unknown", "na", "n/a"),
    }.items()
    for spelling in spellings
}


def gender_in(row: Row) -> Gender | None:
    """Return the row's gender, or None if the cell is empty."""
    expected = "female, male, non-binary or unknown"
    return row.parse("gender", lambda cell: _SPELLINGS[cell.lower()], expected)
