"""The lines of a text, which every reader of scripts and transcripts starts from."""

from enum import Enum, auto
from typing import NamedTuple

from speakingparts.files.text import split_lines


class LineMarkup(Enum):
    """How markup sets a whole line."""

    PLAIN = auto()
    HEADING = auto()
    BOLD = auto()
    ITALIC = auto()


class Line(NamedTuple):
    """A line that is not blank.

    Attributes:
        number: Counted from 1.
        start: The offset of `text`. It means nothing where the file is not plain text.
        indent: Its leading space, in columns.
        text: Without the space around it, and without any markup that a reader has taken off.
        inline: It is a cue that was split from a line that it shared.
        after_blank: A blank line is above it, so that it opens a paragraph.
        markup: How the whole of it is set.
        bold: How many characters at its start are bold, if not all are.
        markup_end: The offset just past it in the source, where that has more than `text`.
    """

    number: int
    start: int
    indent: int
    text: str
    inline: bool = False
    after_blank: bool = False
    markup: LineMarkup = LineMarkup.PLAIN
    bold: int = 0
    markup_end: int | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text) if self.markup_end is None else self.markup_end

    @property
    def is_heading(self) -> bool:
        return self.markup is LineMarkup.HEADING


def lines_of(text: str) -> list[Line]:
    r"""Return the lines that are not blank. A tab reaches the next multiple of eight.

    >>> [(line.number, line.indent, line.after_blank) for line in lines_of("ANN\n\tHi.\n\n Bo")]
    [(1, 0, True), (2, 8, False), (4, 1, True)]
    """
    lines, offset, after_blank = [], 0, True
    for number, whole in enumerate(split_lines(text), start=1):
        if content := whole.strip():
            margin = whole.find(content[0])
            indent = len(whole[:margin].expandtabs()) if "\t" in whole else margin
            lines.append(Line(number, offset + margin, indent, content, False, after_blank))
        offset, after_blank = offset + len(whole) + 1, not content
    return lines
