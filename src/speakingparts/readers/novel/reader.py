"""A novel in any format to a Work."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from speakingparts.files.documents import Document
from speakingparts.files.formats.manuscripts import without_markdown
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.language.spans import Span
from speakingparts.model import Kind, Work
from speakingparts.model.turns import ElementKind
from speakingparts.readers.assembly import Assembly, work_of
from speakingparts.readers.novel import diagnosis
from speakingparts.readers.novel.book import Attributed, Book, Paragraph, SceneStep, lay_out
from speakingparts.readers.novel.chapters import is_unnumbered_heading
from speakingparts.readers.novel.faults import Fault
from speakingparts.readers.novel.quotations import NAMING_TAG
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.survey import survey_of

# Prose has the least structure, so it stays under the 0.5 of a reader that has found its own.
_LEAST_FIT, _MOST_FIT = 0.05, 0.45
_LOST_BREAKS = "its paragraph breaks are lost, so a change of speaker may have been missed"
_MISSING_SPEAKER = "one speaker has both sides of its talk, so another may have been missed"
_MOST_FILES_SHOWN = 5
_SPACE = re.compile(r"\s+")
_NO_SPEECH = "No speech was found, so it is read as a story that has no dialogue."


def fit(document: Document) -> float:
    """Even the least fit makes this the reader of last resort, which says what is wrong."""
    return _LEAST_FIT + (_MOST_FIT - _LEAST_FIT) * diagnosis.likeness_to_prose(document.text)


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the characters and attribute the quotations, or say why it is no story."""
    if survey_of(document).has_cues:
        raise Fault.CUES.refusing(document.path)
    book = lay_out(without_markdown(document.text), [file.start for file in document.chapters])
    if fault := diagnosis.diagnose(book):
        raise fault.refusing(document.path)
    known = [row for row in steps.corrections if row.applies_to(document.name)]
    attributed = steps.attribution(book, known)
    if not book.quotations and not attributed.characters and not diagnosis.tells_a_story(book):
        raise Fault.NO_NARRATION.refusing(document.path)
    if speakers_run_together(book, attributed.speakers):
        raise Fault.LOST_BREAKS.refusing(document.path)
    return assemble(document, book, with_guesses_doubted(book, attributed), steps.scenes)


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
        notes=[
            *_about_files(document),
            *attributed.notes,
            *([] if assembly.turns else [_NO_SPEECH]),
        ],
        doubt=_doubt(book, attributed.speakers),
    )


def _doubt(book: Book, speakers: Sequence[tuple[str, float | None]]) -> str:
    """Return why a conversation may have been missed, or the empty string."""
    if any(paragraph.is_guessed for paragraph in book.paragraphs):
        return _LOST_BREAKS
    changes, index = [], 0
    for above, paragraph in pairwise(book.paragraphs):
        index += len(above.quotations)
        if above.quotations and paragraph.quotations:
            goes_on = book.has_closing_marks and above.quotations[-1].end == above.end
            changes += [] if goes_on else [speakers[index - 1][0] != speakers[index][0]]
    return _MISSING_SPEAKER if _hardly_changes(changes) else ""


def _about_files(document: Document) -> list[str]:
    if not (files := [chapter.name for chapter in document.chapters]):
        return []
    order = ", ".join(files if len(files) <= _MOST_FILES_SHOWN else [*files[:3], "…", files[-1]])
    return [
        f"Read as one book of {len(files)} file(s): {order}. `--folders separate` reads each alone."
    ]


# Under the default of `rules.sure_speaker`, so that a verdict which rests on it is doubtful.
_MOST_CONFIDENCE = 0.85
# The speaker changes after most paragraphs of speech. If nearly none does, they were not found.
_LEAST_CHANGES = 0.25
_FEWEST_REPLIES = 3
_NOTE = (
    "Its paragraph breaks are lost, or its speakers share paragraphs. Where the speaker changes "
    "was guessed, and only speakers whom a tag names are taken as sure."
)


def with_guesses_doubted(book: Book, attributed: Attributed) -> Attributed:
    """Lower the confidence in those speakers of guessed paragraphs whom no tag names."""
    if not any(paragraph.is_guessed for paragraph in book.paragraphs):
        return attributed
    is_unsure = [_is_guess(book, one) for one in book.paragraphs for _ in one.quotations]
    speakers = [
        (name, min(confidence, _MOST_CONFIDENCE) if unsure and confidence else confidence)
        for (name, confidence), unsure in zip(attributed.speakers, is_unsure, strict=True)
    ]
    return replace(attributed, speakers=speakers, notes=[*attributed.notes, _NOTE])


def speakers_run_together(book: Book, speakers: Sequence[tuple[str, float | None]]) -> bool:
    """Tell whether guessed paragraphs nearly all went to the speaker of the one before.

    The verdict would then miss every exchange, and have no doubt about it.
    """
    names, index = [], 0
    for paragraph in book.paragraphs:
        if _is_guess(book, paragraph):
            names.append(speakers[index][0])
        index += len(paragraph.quotations)
    return _hardly_changes([before != name for before, name in pairwise(names)])


def _hardly_changes(changes: Sequence[bool]) -> bool:
    """`changes` says of each paragraph of speech whether it has another speaker than the last."""
    return len(changes) >= _FEWEST_REPLIES and sum(changes) < _LEAST_CHANGES * len(changes)


def _is_guess(book: Book, paragraph: Paragraph) -> bool:
    """Tell a paragraph whose break was guessed, and in which no tag names the speaker."""
    after = (paragraph.narration_around(i)[1] for i in range(len(paragraph.quotations)))
    tags = (NAMING_TAG.match(span.of(book.text)[1:].lstrip()) for span in after)
    return paragraph.is_guessed and not any(tags)
