"""Two ways to divide prose into scenes."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from speakingparts.readers.novel.book import Book

# This much narration between speeches is one interruption, like a stretch of action in a script.
_LETTERS_PER_INTERRUPTION = 300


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
