"""Plays whose elements are marked, in Fountain or by styles, and are divided by act and scene."""

import re

from speakingparts.files.documents import Document
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.screenplay.lines import Label
from speakingparts.readers.screenplay.parsers import label_by_marks, marks_its_elements
from speakingparts.readers.screenplay.reader import read_script

_SLUG_LINE = re.compile(r"(?im)^[^\w\n]{0,80}(?:INT|EXT|I/E)[./]")
_OF_A_PLAY = re.compile(r"(?i)\b(?:act|scene|prologue|epilogue)\b")
# Under the screenplay reader's 1. With `--kind play`, the marks still beat any guess at the layout.
_FIT_OF_A_SCREENPLAY = 0.95


def fit(document: Document) -> float:
    """A marked script is a play if it has no slug lines, and most headings are acts or scenes."""
    if not marks_its_elements(document):
        return 0
    if _SLUG_LINE.search(document.text):
        return _FIT_OF_A_SCREENPLAY
    headings = [line.text for line, label in label_by_marks(document) if label is Label.SLUG]
    divisions = sum(_OF_A_PLAY.search(heading) is not None for heading in headings)
    return 1 if 2 * divisions > len(headings) else _FIT_OF_A_SCREENPLAY


def read(document: Document, steps: ReadingSteps) -> Work:
    """Its marks are those of a screenplay, so it is read as one."""
    return read_script(document, steps, Kind.PLAY)


FOUNTAIN_PLAY = Reader(Kind.PLAY, fit, read)
