"""The files that hold a transcript as data: tables, JSON and subtitles, also when saved as text."""

import re
from enum import Enum, auto

from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.folders import suffix_of
from speakingparts.files.formats.manuscripts import without_markdown
from speakingparts.files.speech_tables import COLUMNS, SPEAKER, TEXT
from speakingparts.files.tables import has_columns
from speakingparts.files.text import split_lines, with_plain_spaces

_TIME = r"(?:\d{1,4}:)?\d\d?:\d\d?(?:[.,:]\d{1,6})?"
# Settings may follow. YouTube's SBV has a comma for the arrow.
TIMING = re.compile(rf"({_TIME})(?:\s{{0,9}}[-–—]{{1,2}} ?>\s{{0,9}}|,)({_TIME})(?:\s++\w+:\S++)*+")
SUBSTATION = "[Script Info]"
_OPENS_AS_JSON = re.compile(r'\s*+(?:\[\s*+){0,2}\{\s*+"[^"\n]{0,200}"\s*+:')
_HEAD = 4000
# A cue has a number, a timing and two or three lines of text.
_MOST_LINES_PER_CUE = 8


class Container(Enum):
    """How such a file is laid out."""

    TABLE = auto()
    JSON = auto()
    SUBTITLES = auto()


def container_of(document: Document) -> Container | None:
    """Go by the format, or else by how the text opens."""
    text = document.text  # which may be a story under front matter in JSON
    opens_as_json = _OPENS_AS_JSON.match(text) and _OPENS_AS_JSON.match(without_markdown(text))
    if document.format is formats.JSON or opens_as_json:
        return Container.JSON
    head = with_plain_spaces(document.text[:_HEAD])
    lines = [line.strip() for line in split_lines(head) if line.strip()]
    if document.format is formats.TABLE or _is_a_table(document, lines):
        return Container.TABLE
    timings = sum(TIMING.fullmatch(line) is not None for line in lines)
    is_timed = timings > 0 and timings * _MOST_LINES_PER_CUE >= len(lines)
    if document.format is formats.SUBTITLES or is_timed or lines[:1] in (["WEBVTT"], [SUBSTATION]):
        return Container.SUBTITLES
    return None


def _is_a_table(document: Document, head: list[str]) -> bool:
    """Spreadsheets also save as .txt. A table in Markdown is part of a text."""
    if suffix_of(document.path) not in (".txt", "") or any("--|" in s or "-- |" in s for s in head):
        return False
    rows = (
        [title.strip('" ') for title in line.split(delimiter)]
        for line in head
        for delimiter in ",;\t|"
        if delimiter in line and line[0] not in "|!"
    )
    has_header = any(None not in (SPEAKER.place_in(row), TEXT.place_in(row)) for row in rows)
    return has_header and has_columns(document.path, COLUMNS)
