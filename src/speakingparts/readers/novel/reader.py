"""A novel in any format to a Work."""

from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.model import Kind, Turn, Work
from speakingparts.readers.novel.book import Book, lay_out
from speakingparts.readers.novel.scenes import SceneStep
from speakingparts.readers.novel.speakers import Attributed
from speakingparts.readers.novel.words import FUNCTION_WORDS
from speakingparts.readers.protocols import Reader, ReadingSteps

# English has twice this share of its commonest words, and its neighbours well under it.
_LEAST_ENGLISH = 0.17
_WORDS_TO_TELL = 200


def fit(document: Document) -> float:
    """What is nothing else is taken for prose."""
    return 0.1


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the characters and attribute the quotations."""
    book = lay_out(document.text)
    _check_is_english(document.path, book)
    known = [row for row in steps.corrections if row.applies_to(document.name)]
    attributed = steps.attribution(book, known)
    if not book.quotations and not attributed.characters:
        cause = "It has neither speech nor a person's name"
        raise InputError(document.path, cause, "Check that it is a story, or give another --kind")
    return assemble(document, book, attributed, steps.scenes)


def assemble(document: Document, book: Book, attributed: Attributed, scenes: SceneStep) -> Work:
    """Make a turn of each quotation."""
    name, lines = document.name, LineIndex(book.text)
    quotations = zip(book.quotations, scenes(book), attributed.speakers, strict=True)
    turns = [
        Turn(
            work=name,
            scene=scene,
            sub_scene=sub_scene,
            speaker=speaker,
            text=fold_space(span.of(book.text)),
            line=lines.line_of(span.start),
            start=span.start if document.is_verbatim else None,
            end=span.end if document.is_verbatim else None,
            confidence=confidence,
        )
        for span, (scene, sub_scene), (speaker, confidence) in quotations
    ]
    notes = list(attributed.notes)
    if not turns:
        notes.append("No speech was found.")
    return Work(
        name,
        Kind.NOVEL,
        turns=document.placed(turns),
        characters=attributed.characters,
        notes=notes,
    )


def _check_is_english(path: Path, book: Book) -> None:
    common = sum(token.lower in FUNCTION_WORDS for token in book.tokens)
    if len(book.tokens) >= _WORDS_TO_TELL and common < _LEAST_ENGLISH * len(book.tokens):
        raise InputError(
            path, "It does not seem to be English prose", "Give an English translation"
        )


NOVEL = Reader(Kind.NOVEL, fit, read)
