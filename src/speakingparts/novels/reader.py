"""A novel in plain text to a Work."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import Document, read_document
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.gender.corrections import Correction
from speakingparts.model import Kind, Method, Turn, Work
from speakingparts.novels import builtin
from speakingparts.novels.annotation import Annotator
from speakingparts.novels.book import lay_out
from speakingparts.novels.mentions import find_people
from speakingparts.novels.patterns import attribute
from speakingparts.novels.settings import NovelSettings

ANNOTATORS: Mapping[str, Annotator] = {"builtin": builtin.annotate}


def read_novel(
    path: Path, method: Method, settings: NovelSettings, known: Sequence[Correction] = ()
) -> Work:
    """Read a novel's file. `known` characters take the place of those that would be found."""
    return parse_novel(read_document(path), method, settings, known)


def parse_novel(
    document: Document, method: Method, settings: NovelSettings, known: Sequence[Correction] = ()
) -> Work:
    """Find the characters and attribute the quotations. Each chapter is a scene (4.2)."""
    path, text = document.path, document.text
    book = lay_out(text)
    annotations = ANNOTATORS[settings.annotator](book)
    people = find_people(book, annotations, [row for row in known if row.applies_to(path.stem)])
    if not book.quotations and not people.characters:
        cause = "It has neither speech in quote marks nor a person's name"
        raise InputError(path, cause, "Check that it is a story in English, or give another --kind")

    speakers = iter(attribute(book, annotations, people.mentions, settings))
    lines = LineIndex(text)
    turns = tuple(
        Turn(
            path.stem,
            paragraph.chapter,
            0,
            next(speakers),
            fold_space(span.of(text)),
            lines.line_of(span.start),
            *span,
        )
        for paragraph in book.paragraphs
        for span in paragraph.quotations
    )
    notes = () if turns else ("No speech in quote marks was found.",)
    return Work(path.stem, Kind.NOVEL, method, turns, people.characters, notes)
