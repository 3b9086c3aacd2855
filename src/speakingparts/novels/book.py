"""A novel's structure, before anyone in it is known."""

from dataclasses import dataclass
from functools import cached_property

from speakingparts.novels.chapters import find_chapters
from speakingparts.novels.quotations import find_quotations
from speakingparts.novels.spans import Span, covering


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph of the story, with its 1-based chapter."""

    start: int
    end: int
    chapter: int
    quotations: tuple[Span, ...]

    def narration_around(self, index: int) -> tuple[Span, Span]:
        """Return the narration just before and just after one of the quotations."""
        bounds = [self.start, *(edge for span in self.quotations for edge in span), self.end]
        before, after = bounds[2 * index : 2 * index + 2], bounds[2 * index + 2 : 2 * index + 4]
        return Span(*before), Span(*after)


@dataclass(frozen=True)
class Book:
    """The whole decoded file, and the paragraphs of it that tell the story."""

    text: str
    paragraphs: tuple[Paragraph, ...]

    @cached_property
    def quotations(self) -> list[Span]:
        return [span for paragraph in self.paragraphs for span in paragraph.quotations]

    def is_quoted(self, offset: int) -> bool:
        return covering(self.quotations, offset) is not None


def lay_out(text: str) -> Book:
    """Find the chapters, paragraphs and quotations of a text."""
    paragraphs = (
        Paragraph(*span, number, tuple(find_quotations(text, span)))
        for number, chapter in enumerate(find_chapters(text), start=1)
        for span in chapter
    )
    return Book(text, tuple(paragraphs))
