"""A novel's structure before anyone in it is known, and the steps that work on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Protocol

from speakingparts.characters.corrections import Correction
from speakingparts.files.text import fold_space
from speakingparts.language.spans import Span, covering
from speakingparts.language.tokens import Token, tokenize
from speakingparts.model import Character
from speakingparts.readers.novel.chapters import (
    find_chapters,
    is_scene_break,
    is_unnumbered_heading,
)
from speakingparts.readers.novel.paragraphs import have_lost_breaks, split_at_speakers
from speakingparts.readers.novel.quotations import detect_style, find_quotations

# This much narration between speeches is one interruption, like a stretch of action in a script.
_LETTERS_PER_INTERRUPTION = 300


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph of the story, with its 1-based chapter and scene.

    Attributes:
        heading: Its chapter's, as written; empty if there is none.
        is_guessed: The text shows no break here, but another speaker seems to start.
    """

    start: int
    end: int
    chapter: int
    scene: int
    quotations: tuple[Span, ...]
    heading: str = ""
    is_guessed: bool = False

    def narration_around(self, index: int) -> tuple[Span, Span]:
        """Return the narration just before and just after one of the quotations."""
        spans = self.quotations
        start = spans[index - 1].end if index else self.start
        end = spans[index + 1].start if index + 1 < len(spans) else self.end
        return Span(start, spans[index].start), Span(spans[index].end, end)


@dataclass(frozen=True)
class Book:
    """The whole decoded file, and the paragraphs of it that tell the story."""

    text: str
    paragraphs: tuple[Paragraph, ...]
    has_closing_marks: bool

    @cached_property
    def tokens(self) -> list[Token]:
        return [
            token
            for p in self.paragraphs
            for token in tokenize(self.text, Span(p.start, p.end), p.quotations)
        ]

    @cached_property
    def quotations(self) -> list[Span]:
        return [span for paragraph in self.paragraphs for span in paragraph.quotations]

    def is_quoted(self, offset: int) -> bool:
        return covering(self.quotations, offset) is not None


def lay_out(text: str, file_starts: Sequence[int] = ()) -> Book:
    """Find the chapters, paragraphs and quotations of a text, which several files may make up."""
    files = pairwise([*(file_starts or [0]), len(text)])
    chapters = [chapter for file in files for chapter in find_chapters(text, Span(*file))]
    style = detect_style(text, [span for chapter in chapters for span in chapter.paragraphs])
    paragraphs, scene = [], 0
    for number, chapter in enumerate(chapters, start=1):
        heading = chapter.heading
        for is_break, spans in groupby(
            chapter.paragraphs, key=lambda s: is_scene_break(s.of(text))
        ):
            if is_break:
                continue
            scene += 1
            for span in spans:
                if is_unnumbered_heading(span.of(text)):
                    heading = fold_space(span.of(text))
                quotations = tuple(find_quotations(text, span, style))
                paragraphs.append(Paragraph(*span, number, scene, quotations, heading))
    if style.has_closing_marks and have_lost_breaks([len(p.quotations) for p in paragraphs]):
        paragraphs = [part for p in paragraphs for part in _with_breaks_guessed(text, p)]
    return Book(text, tuple(paragraphs), has_closing_marks=style.has_closing_marks)


def _with_breaks_guessed(text: str, paragraph: Paragraph) -> Iterator[Paragraph]:
    whole = Span(paragraph.start, paragraph.end)
    for span, quotations in split_at_speakers(text, whole, paragraph.quotations):
        yield replace(
            paragraph,
            start=span.start,
            end=span.end,
            quotations=tuple(quotations),
            is_guessed=span != whole,
        )


class SceneStep(Protocol):
    """The step `scenes`."""

    def __call__(self, book: Book, /) -> Iterable[tuple[int, int]]:
        """Return the scene and the sub-scene of each of the book's quotations."""


def at_breaks(book: Book) -> Iterator[tuple[int, int]]:
    """Start a scene at each chapter and each marked break, and count long narration within it."""
    scene, sub_scene, spoken_to = 0, 0, 0
    for paragraph in book.paragraphs:
        for quotation in paragraph.quotations:
            if paragraph.scene == scene:
                sub_scene += (quotation.start - spoken_to) // _LETTERS_PER_INTERRUPTION
            else:
                scene, sub_scene = paragraph.scene, 0
            yield scene, sub_scene
            spoken_to = quotation.end


def at_chapters(book: Book) -> Iterator[tuple[int, int]]:
    """For the thesis a scene is a chapter, undivided (4.2)."""
    return ((p.chapter, 0) for p in book.paragraphs for _ in p.quotations)


@dataclass(frozen=True)
class Attributed:
    """Who is in a book, and who says what.

    Attributes:
        characters: Everyone who speaks or is named.
        speakers: For each of the book's quotations, a character's name, or an empty string for
            nobody, and the probability that it is right, or None.
        notes: What was assumed or left out.
    """

    characters: Sequence[Character]
    speakers: Sequence[tuple[str, float | None]]
    notes: Sequence[str] = ()


class AttributionStep(Protocol):
    """The step `attribution`."""

    def __call__(self, book: Book, known: Sequence[Correction], /) -> Attributed:
        """Find the speakers. `known` characters take the names that are listed for them."""
