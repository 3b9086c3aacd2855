"""A novel in any format to a Work."""

import re

from speakingparts.files.documents import Document
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.language.spans import Span
from speakingparts.model import Kind, Work
from speakingparts.model.turns import ElementKind
from speakingparts.readers.assembly import Assembly, work_of
from speakingparts.readers.novel import diagnosis, guesses
from speakingparts.readers.novel.book import Book, SceneStep, lay_out
from speakingparts.readers.novel.chapters import is_unnumbered_heading
from speakingparts.readers.novel.speakers import Attributed
from speakingparts.readers.protocols import Reader, ReadingSteps

# Prose has the least structure, so it stays under the 0.5 of a reader that has found its own.
_LEAST_FIT, _MOST_FIT = 0.05, 0.45
_LOST_BREAKS = "its paragraph breaks are lost, so a change of speaker may have been missed"
_SPACE = re.compile(r"\s+")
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
    """Make a turn of each quotation, and narration of all between."""
    assembly, lines = Assembly(document.name), LineIndex(book.text)
    spoken = zip(scenes(book), attributed.speakers, strict=True)

    def narrate(span: Span, follows_speech: bool, leads_to_speech: bool) -> None:
        if text := _SPACE.sub(" ", span.of(book.text)):
            line = lines.line_of(span.start)
            assembly.add(ElementKind.NARRATION, text, line, follows_speech, leads_to_speech)

    for paragraph in book.paragraphs:
        is_new = paragraph.heading not in ("", assembly.heading)
        assembly.heading, done = paragraph.heading, paragraph.start
        if is_new:
            assembly.add(ElementKind.HEADING, paragraph.heading, lines.line_of(done))
            if not paragraph.quotations and is_unnumbered_heading(book.text[done : paragraph.end]):
                continue
        for span in paragraph.quotations:
            narrate(Span(done, span.start), done > paragraph.start, True)
            (assembly.scene, assembly.sub_scene), (speaker, confidence) = next(spoken)
            start, end = span if document.is_verbatim else (None, None)
            text, line, done = fold_space(span.of(book.text)), lines.line_of(span.start), span.end
            assembly.say(speaker, text, line, start=start, end=end, confidence=confidence)
        narrate(Span(done, paragraph.end), done > paragraph.start, False)
    return work_of(
        document,
        Kind.NOVEL,
        assembly.turns,
        assembly.unspoken,
        attributed.characters,
        notes=[*attributed.notes, *([] if assembly.turns else [_NO_SPEECH])],
        doubt=_LOST_BREAKS if any(paragraph.is_guessed for paragraph in book.paragraphs) else "",
    )


NOVEL = Reader(Kind.NOVEL, fit, read, most_fit=_MOST_FIT)
