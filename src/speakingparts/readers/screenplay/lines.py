"""A screenplay's lines and the five labels that they can have."""

from enum import StrEnum
from typing import NamedTuple

from speakingparts.files.text import split_lines


class Label(StrEnum):
    """The line labels of the thesis (3.2)."""

    SLUG = "S"
    ACTION = "N"
    CUE = "C"
    DIALOGUE = "D"
    OTHER = "M"


# Loops over every line use these. In Python 3.11, `Label.CUE` takes ten times as long as a name.
SLUG, ACTION, CUE, DIALOGUE, OTHER = Label


class Line(NamedTuple):
    """A line that has text. `start` is the offset of `text`, which has no margins.

    `inline` marks a cue that was split from a line that it shared.
    """

    number: int
    start: int
    indent: int
    text: str
    inline: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Labelled = list[tuple[Line, Label]]


def lines_of(text: str) -> list[Line]:
    """Return the lines that are not blank. A tab reaches the next multiple of eight."""
    rows, offset = [], 0
    for number, raw in enumerate(split_lines(text), start=1):
        if content := raw.strip():
            margin = raw.find(content[0])
            indent = len(raw[:margin].expandtabs()) if "\t" in raw else margin
            rows.append(Line(number, offset + margin, indent, content, False))
        offset += len(raw) + 1
    return rows
