"""A novel in any format to a Work."""

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.model import Kind, Turn, Work
from speakingparts.readers.novel import diagnosis
from speakingparts.readers.novel.book import Book, Paragraph, lay_out
from speakingparts.readers.novel.scenes import SceneStep
from speakingparts.readers.novel.speakers import Attributed
from speakingparts.readers.novel.speech_tags import NAMING_TAG
from speakingparts.readers.protocols import Reader, ReadingSteps

# Prose has the least structure, so it stays under the 0.5 of a reader that has found its own.
_LEAST_FIT, _MOST_FIT = 0.05, 0.45
# Under the default of `rules.sure_speaker`, so that a verdict which rests on it is doubtful.
_MOST_CONFIDENCE_IN_A_GUESS = 0.85
_NO_SPEECH = "No speech was found, so it is read as a story that has no dialogue."
_GUESSED_BREAKS = (
    "Its paragraph breaks are lost, or its speakers share paragraphs. Where the speaker changes "
    "was guessed, and only speakers whom a tag names are taken as sure."
)


def fit(document: Document) -> float:
    """Even the least fit makes this the reader of last resort, which says what is wrong."""
    return _LEAST_FIT + (_MOST_FIT - _LEAST_FIT) * diagnosis.likeness_to_prose(document.text)


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the characters and attribute the quotations, or say why it is no story."""
    book = lay_out(document.text)
    if fault := diagnosis.diagnose(book):
        raise InputError(document.path, fault.cause, fault.remedy)
    known = [row for row in steps.corrections if row.applies_to(document.name)]
    attributed = steps.attribution(book, known)
    if not book.quotations and not attributed.characters and not diagnosis.tells_a_story(book):
        cause = "It has no speech, no person's name and no narration"
        raise InputError(document.path, cause, "Check that it is a story, or give another --kind")
    return assemble(document, book, attributed, steps.scenes)


def assemble(document: Document, book: Book, attributed: Attributed, scenes: SceneStep) -> Work:
    """Make a turn of each quotation."""
    name, lines = document.name, LineIndex(book.text)
    paragraphs = (paragraph for paragraph in book.paragraphs for _ in paragraph.quotations)
    unsure = {p.start for p in book.paragraphs if p.is_guessed and not _names_speaker(book, p)}
    quotations = zip(book.quotations, paragraphs, scenes(book), attributed.speakers, strict=True)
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
            confidence=_capped(confidence) if paragraph.start in unsure else confidence,
            heading=paragraph.heading,
        )
        for span, paragraph, (scene, sub_scene), (speaker, confidence) in quotations
    ]
    notes = list(attributed.notes)
    if not turns:
        notes.append(_NO_SPEECH)
    if any(paragraph.is_guessed for paragraph in book.paragraphs):
        notes.append(_GUESSED_BREAKS)
    return Work(
        name,
        Kind.NOVEL,
        turns=document.placed(turns),
        characters=attributed.characters,
        notes=notes,
    )


def _names_speaker(book: Book, paragraph: Paragraph) -> bool:
    after = (paragraph.narration_around(i)[1] for i in range(len(paragraph.quotations)))
    return any(NAMING_TAG.match(span.of(book.text)[1:].lstrip()) for span in after)


def _capped(confidence: float | None) -> float | None:
    return None if confidence is None else min(confidence, _MOST_CONFIDENCE_IN_A_GUESS)


NOVEL = Reader(Kind.NOVEL, fit, read)
