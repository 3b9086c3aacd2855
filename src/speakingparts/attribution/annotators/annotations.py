"""What the novel reader needs from a language toolkit (4.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from speakingparts.language.spans import Span
from speakingparts.readers.novel.book import Book


class Link(NamedTuple):
    """A pronoun, or a second name, that means the same person as one of the `names`."""

    mention: Span
    name: Span


@dataclass(frozen=True)
class Annotations:
    """Spans of the book's text, each list in the order of the text.

    Attributes:
        words: The tokens, without punctuation.
        names: People's names, with their titles and without a possessive ending.
        verbs: At least those outside quotations.
        links: Coreference.
        notes: What went wrong, for the user.
    """

    words: Sequence[Span]
    names: Sequence[Span]
    verbs: Sequence[Span]
    links: Sequence[Link]
    notes: Sequence[str] = ()


class Annotator(Protocol):
    """Finds names, verbs and pronoun links."""

    def __call__(self, book: Book) -> Annotations: ...
