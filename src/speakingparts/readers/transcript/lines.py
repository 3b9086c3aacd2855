"""The lines of a transcript, which every markup comes down to. A speech reads `Name: words`."""

import re
from collections.abc import Iterator

from speakingparts.files.lines import Line, LineMarkup, lines_of
from speakingparts.readers.transcript.words import looks_like_name

_HEADING = re.compile(r"#{1,6} ++(.*)")


def with_plain_spaces(text: str) -> str:
    """Turn no-break and invisible spaces into plain ones. Offsets stay as they are."""
    for space in "\xa0\u202f\u200b\u200e\u200f\ufeff":
        text = text.replace(space, " ")
    return text


def plain_lines(text: str) -> Iterator[Line]:
    """Yield a text's lines. Word processors' files have their headings as Markdown has."""
    for line in lines_of(text):
        heading = _HEADING.match(line.text)
        yield line._replace(
            text=heading[1].rstrip("# ") if heading else line.text,
            markup=LineMarkup.HEADING if heading else LineMarkup.PLAIN,
            markup_end=line.end,
        )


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
