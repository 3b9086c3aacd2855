"""The script in a Trelby file. Each line opens with a mark for its end and one for its element."""

import re
from collections.abc import Iterator

from speakingparts.errors import InputError
from speakingparts.files.formats.paragraphs import StyledParagraph, typeset
from speakingparts.files.limits import check_paragraphs
from speakingparts.files.source import Extracted, Source
from speakingparts.files.styles import Look
from speakingparts.files.text import split_lines

_SIGNATURE = re.compile(rb"(?:\xef\xbb\xbf)?#Version \d{1,2}[ \r]{0,3}\n[#.>+&|]")
_LAST_LINE = "."
_LINE_ENDS = {">": " ", "+": " ", "&": "", "|": "\n", _LAST_LINE: ""}
_ELEMENTS = {
    "\\": "Scene Heading",
    ".": "Action",
    "_": "Character",
    ":": "Dialogue",
    "(": "Parenthetical",
    "/": "Transition",
    "=": "Shot",
    "@": "Act Break",
    "%": "Note",
}


def recognises(source: Source) -> bool:
    """Tell a Trelby file by its first lines."""
    return _SIGNATURE.match(source.data) is not None


def extract(source: Source) -> Extracted:
    """Return the script, without its settings and its title page."""
    check_paragraphs(source.path, source.data, rb"\n[.|]")
    return typeset(source.path, _paragraphs(source))


def _paragraphs(source: Source) -> Iterator[StyledParagraph]:
    pieces, element, in_settings = [], "", False
    for number, whole in enumerate(split_lines(source.text), start=1):
        line = whole.rstrip("\r")
        if line.startswith("#"):
            in_settings = line.startswith("#Begin-")
        elif line.strip() and not in_settings:
            if line[0] not in _LINE_ENDS or line[1:2] not in _ELEMENTS:
                cause = f"Line {number} is not as Trelby writes it"
                raise InputError(source.path, cause, "Export it as Fountain or Final Draft")
            element = _ELEMENTS[line[1]]
            pieces += [line[2:], _LINE_ENDS[line[0]]]
            if line[0] == _LAST_LINE:
                yield _paragraph("".join(pieces), element)
                pieces = []
    yield _paragraph("".join(pieces), element)


def _paragraph(text: str, element: str) -> StyledParagraph:
    return StyledParagraph(
        text.upper() if element == "Scene Heading" else text, Look(style=element)
    )
