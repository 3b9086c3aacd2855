"""How far to trust the speakers in paragraphs whose breaks were guessed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from speakingparts.readers.novel.book import Book, Paragraph
from speakingparts.readers.novel.speakers import Attributed
from speakingparts.readers.novel.speech_tags import NAMING_TAG

# Under the default of `rules.sure_speaker`, so that a verdict which rests on it is doubtful.
_MOST_CONFIDENCE = 0.85
# The speaker changes after most paragraphs of speech. If nearly none does, they were not found.
_LEAST_CHANGES = 0.25
_FEWEST_PARAGRAPHS = 4
_NOTE = (
    "Its paragraph breaks are lost, or its speakers share paragraphs. Where the speaker changes "
    "was guessed, and only speakers whom a tag names are taken as sure."
)


def with_guesses_doubted(book: Book, attributed: Attributed) -> Attributed:
    """Lower the confidence in those speakers of guessed paragraphs whom no tag names."""
    if not any(paragraph.is_guessed for paragraph in book.paragraphs):
        return attributed
    is_unsure = []
    for paragraph in book.paragraphs:
        is_guess = paragraph.is_guessed and not _names_speaker(book, paragraph)
        is_unsure += [is_guess] * len(paragraph.quotations)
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
        if paragraph.is_guessed and not _names_speaker(book, paragraph):
            names.append(speakers[index][0])
        index += len(paragraph.quotations)
    changes = sum(before != name for before, name in pairwise(names))
    return len(names) >= _FEWEST_PARAGRAPHS and changes < _LEAST_CHANGES * (len(names) - 1)


def _names_speaker(book: Book, paragraph: Paragraph) -> bool:
    after = (paragraph.narration_around(i)[1] for i in range(len(paragraph.quotations)))
    return any(NAMING_TAG.match(span.of(book.text)[1:].lstrip()) for span in after)
