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


class Line(NamedTuple):
    """A line that has text. `start` is the offset of `text`, which has no margins."""

    number: int
    start: int
    indent: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def lines_of(text: str) -> list[Line]:
    """Return the lines that are not blank. A tab reaches the next multiple of eight."""
    lines, offset = [], 0
    for number, raw in enumerate(split_lines(text), start=1):
        if content := raw.strip():
            margin = len(raw) - len(raw.lstrip())
            lines.append(Line(number, offset + margin, len(raw[:margin].expandtabs()), content))
        offset += len(raw) + 1
    return lines
