"""A novel in any format to a Work."""

from speakingparts.files.documents import Document
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.model import Kind, Turn, Work
from speakingparts.readers.novel import diagnosis, guesses
from speakingparts.readers.novel.book import Book, lay_out
from speakingparts.readers.novel.scenes import SceneStep
from speakingparts.readers.novel.speakers import Attributed
from speakingparts.readers.protocols import Reader, ReadingSteps

# Prose has the least structure, so it stays under the 0.5 of a reader that has found its own.
_LEAST_FIT, _MOST_FIT = 0.05, 0.45
_LOST_BREAKS = "its paragraph breaks are lost, so a change of speaker may have been missed"
_NO_SPEECH = "No speech was found, so it is read as a story that has no dialogue."


def fit(document: Document) -> float:
    """Even the least fit makes this the reader of last resort, which says what is wrong."""
    return _LEAST_FIT + (_MOST_FIT - _LEAST_FIT) * diagnosis.likeness_to_prose(document.text)


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the characters and attribute the quotations, or say why it is no story."""
    book = lay_out(document.text)
    if fault := diagnosis.diagnose(book):
        raise fault.refusing(document.path)
    known = [row for row in steps.corrections if row.applies_to(document.name)]
    attributed = steps.attribution(book, known)
    if not book.quotations and not attributed.characters and not diagnosis.tells_a_story(book):
        raise diagnosis.Fault.NO_NARRATION.refusing(document.path)
    if guesses.speakers_run_together(book, attributed.speakers):
        raise diagnosis.Fault.LOST_BREAKS.refusing(document.path)
    return assemble(document, book, guesses.with_guesses_doubted(book, attributed), steps.scenes)


def assemble(document: Document, book: Book, attributed: Attributed, scenes: SceneStep) -> Work:
    """Make a turn of each quotation."""
    name, lines = document.name, LineIndex(book.text)
    paragraphs = (paragraph for paragraph in book.paragraphs for _ in paragraph.quotations)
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
            confidence=confidence,
            heading=paragraph.heading,
        )
        for span, paragraph, (scene, sub_scene), (speaker, confidence) in quotations
    ]
    notes = list(attributed.notes)
    if not turns:
        notes.append(_NO_SPEECH)
    return Work(
        name,
        Kind.NOVEL,
        turns=document.placed(turns),
        characters=attributed.characters,
        notes=notes,
        doubt=_LOST_BREAKS if any(paragraph.is_guessed for paragraph in book.paragraphs) else "",
    )


NOVEL = Reader(Kind.NOVEL, fit, read, most_fit=_MOST_FIT)
