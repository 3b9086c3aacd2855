"""What the novel reader asks of whoever finds the speakers. See the package `attribution`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from speakingparts.characters.corrections import Correction
from speakingparts.model import Character
from speakingparts.readers.novel.book import Book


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
