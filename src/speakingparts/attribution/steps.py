"""The two ways of finding speakers in prose, as steps of a pipeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from speakingparts.attribution.alias_graph import find_mentions
from speakingparts.attribution.annotators.choice import annotate
from speakingparts.attribution.patterns import match_patterns
from speakingparts.attribution.settings import NovelSettings
from speakingparts.characters.corrections import Correction
from speakingparts.readers.novel.book import Attributed, Book


@dataclass(frozen=True)
class ByNetwork:
    """Our trained network. `cache` keeps the work of slow annotators."""

    settings: NovelSettings
    cache: Path | None = None

    def __call__(self, book: Book, known: Sequence[Correction]) -> Attributed:
        # These need numpy, which someone with a screenplay should not wait for.
        from speakingparts.attribution.network.model import attribute, load_speaker_model, prepare

        annotations = annotate(book, self.settings, self.cache)
        model = load_speaker_model(self.settings.speaker_model)
        characters, speakers = attribute(prepare(book, annotations, known), model)
        return Attributed(characters, speakers, annotations.notes)


@dataclass(frozen=True)
class ByPatterns:
    """The thesis's alias graph and patterns. `cache` keeps the work of slow annotators."""

    settings: NovelSettings
    cache: Path | None = None

    def __call__(self, book: Book, known: Sequence[Correction]) -> Attributed:
        annotations = annotate(book, self.settings, self.cache)
        found = find_mentions(book, annotations, known)
        matches = match_patterns(book, annotations, found.mentions, self.settings)
        speakers = [(match.speaker, None) for match in matches]
        return Attributed(found.characters, speakers, annotations.notes)
