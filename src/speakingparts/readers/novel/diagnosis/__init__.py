"""Whether a text is narrative prose that can be read, and if not, what it is instead."""

from speakingparts.readers.novel.book import Book
from speakingparts.readers.novel.chapters import without_licence
from speakingparts.readers.novel.diagnosis import layout, wording
from speakingparts.readers.novel.diagnosis.faults import Fault
from speakingparts.readers.novel.diagnosis.wording import tells_a_story

__all__ = ["Fault", "diagnose", "likeness_to_prose", "tells_a_story"]

# In characters, from the middle of a text: enough to tell, and quick on any file.
_SAMPLE_FOR_FIT, _SAMPLE_FOR_LANGUAGE = 3000, 60_000
_USUAL_FUNCTION_WORDS = 0.3
# An outline may quote a line here and there.
_LINES_PER_QUOTATION_IN_AN_OUTLINE = 4


def likeness_to_prose(text: str) -> float:
    """Judge from a sample, from 0 to 1."""
    sample = _middle(text, _SAMPLE_FOR_FIT)
    lines = _lines(sample)
    if not lines or layout.data_fault(sample, lines) or layout.has_cues(lines, quotations=0):
        return 0
    return min(wording.share_of_english(sample) / _USUAL_FUNCTION_WORDS, 1)


def diagnose(book: Book) -> Fault | None:
    """Return why a text cannot be read as a story, if there is a reason.

    The order keeps the cause true: only what has the shape of prose can be "not English".
    """
    text = without_licence(book.text).of(book.text)
    lines, quotations = _lines(text), len(book.quotations)
    if not lines:
        return Fault.EMPTY
    if fault := layout.data_fault(text, lines):
        return fault
    if layout.has_cues(lines, quotations):
        return Fault.CUES
    language = wording.language_fault(_middle(text, _SAMPLE_FOR_LANGUAGE))
    if language is Fault.GARBAGE:
        return language
    if language is None and wording.is_misdecoded(text, quotations):
        return Fault.MISDECODED
    if language is None and wording.has_unmarked_speech(book):
        return Fault.UNMARKED_SPEECH
    if _is_outline(book, lines):
        return Fault.OUTLINE
    if language:
        return language
    if wording.is_bare_dialogue(book, lines):
        return Fault.BARE_DIALOGUE
    return Fault.NO_NARRATION if wording.is_impersonal(book) else None


def _is_outline(book: Book, lines: list[str]) -> bool:
    if len(book.quotations) * _LINES_PER_QUOTATION_IN_AN_OUTLINE >= len(lines):
        return (
            book.has_closing_marks and layout.is_mostly_bullets(lines) and layout.is_outline(lines)
        )
    return layout.is_outline(lines) or (
        layout.is_mostly_headings(lines) and not wording.is_in_past_tense(book)
    )


def _middle(text: str, length: int) -> str:
    start = max((len(text) - length) // 2, 0)
    return text[start : start + length]


def _lines(text: str) -> list[str]:
    return [stripped for line in text.splitlines() if (stripped := line.strip())]
