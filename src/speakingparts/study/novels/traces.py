"""The thesis's attribution, with its workings kept for the exhibits of its chapter 4."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.annotators.choice import annotate
from speakingparts.attribution.mentions import find_mentions
from speakingparts.attribution.patterns import Match, match_patterns
from speakingparts.attribution.settings import NovelSettings
from speakingparts.characters.corrections import Correction
from speakingparts.readers.novel.book import Book
from speakingparts.readers.novel.speakers import Attributed


@dataclass(frozen=True)
class Trace:
    """A book, with a match for each of its quotations."""

    book: Book
    annotations: Annotations
    matches: Sequence[Match]


@dataclass(frozen=True)
class TracedPatterns:
    """The technique `patterns` of the step `attribution`. It keeps `traces`, by the book's text."""

    settings: NovelSettings
    cache: Path | None = None
    traces: dict[str, Trace] = field(default_factory=dict)

    def __call__(self, book: Book, known: Sequence[Correction]) -> Attributed:
        annotations = annotate(book, self.settings, self.cache)
        found = find_mentions(book, annotations, known)
        matches = match_patterns(book, annotations, found.mentions, self.settings)
        self.traces[book.text] = Trace(book, annotations, matches)
        speakers = [(match.speaker, None) for match in matches]
        return Attributed(found.characters, speakers, annotations.notes)
