"""A novel's structure, before anyone in it is known."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from speakingparts.readers.novel.chapters import find_chapters, is_scene_break
from speakingparts.readers.novel.quotations import Style, detect_style, find_quotations
from speakingparts.readers.novel.spans import Span, covering
from speakingparts.readers.novel.tokens import Token, tokenize


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph of the story, with its 1-based chapter and scene."""

    start: int
    end: int
    chapter: int
    scene: int
    quotations: tuple[Span, ...]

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


def lay_out(text: str) -> Book:
    """Find the chapters, paragraphs and quotations of a text."""
    chapters = find_chapters(text)
    style = detect_style(text, [span for chapter in chapters for span in chapter])
    paragraphs, scene = [], 0
    for number, chapter in enumerate(chapters, start=1):
        for is_break, spans in groupby(chapter, key=lambda span: is_scene_break(span.of(text))):
            if not is_break:
                scene += 1
                paragraphs += [
                    Paragraph(*s, number, scene, tuple(find_quotations(text, s, style)))
                    for s in spans
                ]
    return Book(text, tuple(paragraphs), has_closing_marks=style is not Style.DASH)
