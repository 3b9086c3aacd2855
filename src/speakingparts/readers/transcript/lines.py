"""The lines of a transcript, which every markup comes down to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from speakingparts.files.text import split_lines
from speakingparts.readers.transcript.words import looks_like_name

_HEADING = re.compile(r"#{1,6} ++(.*)")


class LineMarkup(Enum):
    """How markup sets a whole line."""

    PLAIN = auto()
    HEADING = auto()
    BOLD = auto()
    ITALIC = auto()


@dataclass(frozen=True, slots=True)
class TranscriptLine:
    """A line that is not blank, without its markup.

    Attributes:
        text: Stripped. A speech reads `Name: words`, however the markup had it.
        number: Its 1-based line in the source.
        start: Offset of the line in the source, markup included; None in a web page.
        end: The offset just past it.
        indent: The width of the white space before it.
        after_blank: Whether it opens a paragraph.
        style: How the whole of it is set.
    """

    text: str
    number: int
    start: int | None = None
    end: int | None = None
    indent: int = 0
    after_blank: bool = False
    style: LineMarkup = LineMarkup.PLAIN


def with_plain_spaces(text: str) -> str:
    """Turn no-break and invisible spaces into plain ones. Offsets stay as they are."""
    for space in "\xa0\u202f\u200b\u200e\u200f\ufeff":
        text = text.replace(space, " ")
    return text


def plain_lines(text: str) -> Iterator[TranscriptLine]:
    """Yield a text's lines. Word processors' files have their headings as Markdown has."""
    offset, after_blank = 0, True
    for number, whole in enumerate(split_lines(text), start=1):
        if stripped := whole.strip():
            indent = len(whole) - len(whole.lstrip())
            heading = _HEADING.match(stripped)
            yield TranscriptLine(
                text=heading[1].rstrip("# ") if heading else stripped,
                number=number,
                start=offset + indent,
                end=offset + indent + len(stripped),
                indent=indent,
                after_blank=after_blank,
                style=LineMarkup.HEADING if heading else LineMarkup.PLAIN,
            )
        after_blank = not stripped
        offset += len(whole) + 1


def with_bold_name(bold: str, text: str) -> str:
    """Put the colon after a name that only bold type sets off from the speech.

    >>> with_bold_name("Ann", "Ann Soup?"), with_bold_name("Ann", "Ann sat down.")
    ('Ann: Soup?', 'Ann sat down.')
    """
    name, rest = bold.strip(), text.removeprefix(bold.strip()).lstrip(" -–—")
    is_label = text.startswith(name) and ":" not in name and looks_like_name(name)
    if is_label and rest and (rest[0].isupper() or rest[0] in '"“‘¿¡'):
        return f"{name.removesuffix('.')}: {rest}"
    return text
