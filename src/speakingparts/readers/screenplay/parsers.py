"""The two parsers that label the lines of a screenplay."""

import re
from dataclasses import dataclass
from typing import ClassVar, Protocol

from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.lines import Line, lines_of
from speakingparts.readers.screenplay import indentation, neighbours
from speakingparts.readers.screenplay.indentation import ScreenplaySettings
from speakingparts.readers.screenplay.marks import (
    has_script_styles,
    label_by_styles,
    label_final_draft,
    label_fountain,
)
from speakingparts.readers.screenplay.repair import repaired_lines
from speakingparts.readers.screenplay.shapes import Label, Labelled

_MARKED_FORMATS = (formats.FOUNTAIN, formats.HIGHLAND, formats.FINAL_DRAFT)
_SLUG_WORD = re.compile(r"(?im)^[^\w\n]{0,80}(?:INT|EXT|I/E)[./]")
_OF_A_PLAY = re.compile(r"(?i)\b(?:act|scene|prologue|epilogue)\b")


class ParserStep(Protocol):
    """The step `parser`. One that needs a certain layout can say so in an attribute `needs`."""

    def __call__(self, text: str, /) -> Labelled:
        """Return each line of a script that is not blank, with its label."""


def by_neighbours(text: str) -> Labelled:
    """Our parser, for any layout."""
    lines = repaired_lines(text)
    return list(zip(lines, neighbours.label_lines(lines), strict=True))


@dataclass(frozen=True)
class ByIndentation:
    """The thesis's parser."""

    needs: ClassVar[str] = "the published parser needs indented dialogue and cues"

    settings: ScreenplaySettings

    def __call__(self, text: str) -> Labelled:
        lines = lines_of(text)
        return list(zip(lines, indentation.label_lines(lines, self.settings), strict=True))


def marks_its_elements(document: Document) -> bool:
    """Tell whether the format or its styles say what each line is, so that no parser is needed."""
    return document.format in _MARKED_FORMATS or has_script_styles(document)


def is_marked_as_play(document: Document) -> bool:
    """Tell a marked script that has no slug lines, and whose headings are mostly acts or scenes."""
    if _SLUG_WORD.search(document.text):
        return False
    headings = [line.text for line, label in label_by_marks(document) if label is Label.SLUG]
    return 2 * sum(_OF_A_PLAY.search(heading) is not None for heading in headings) > len(headings)


def label_by_marks(document: Document) -> Labelled:
    """Label the lines of a document that marks its elements."""
    if document.format is formats.FINAL_DRAFT:
        return label_final_draft(document)
    if document.format in _MARKED_FORMATS:
        return label_fountain(document.text)
    return label_by_styles(document)


def label_screenplay(document: Document, parser: ParserStep) -> Labelled:
    """Label the lines. Where a format marks its elements, the marks are trusted."""
    return label_by_marks(document) if marks_its_elements(document) else parser(document.text)


def label_whole_lines(document: Document, parser: ParserStep) -> list[tuple[int, Label, str]]:
    """Return each line's number, label and text. One with several parts gets its last's label."""
    labelled = label_screenplay(document, parser)
    label_of = {line.number: label for line, label in labelled}
    lines = whole_lines(document, labelled)
    return [(line.number, label_of.get(line.number, Label.OTHER), line.text) for line in lines]


def whole_lines(document: Document, labelled: Labelled) -> list[Line]:
    """Return the lines as the document has them, before a parser split or dropped any."""
    if document.format is formats.FINAL_DRAFT:
        return [line for line, _ in labelled]
    return lines_of(document.text)
