"""A book as a list of tokens, with its names, verbs and sentences marked."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.network.name_spans import is_present_verb, mend_names
from speakingparts.characters.corrections import Correction
from speakingparts.characters.names.dictionary import is_first_name
from speakingparts.characters.names.parts import PersonName, parse_name, tidy_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span, count_before
from speakingparts.language.tokens import Token
from speakingparts.language.words import NOUNS, words_of
from speakingparts.readers.novel.book import Book

_BEFORE_VOCATIVES = frozenset({"my", "dear", "dearest", "poor", "good", "old", "little", "oh"})


@dataclass(frozen=True, slots=True)
class NameUse:
    """A name in the text: its tokens, and its parts."""

    first: int
    stop: int
    parts: PersonName
    written: str


def parts_of(written: str) -> PersonName:
    """Split a name, and leave out the small words of a surname, which come and go.

    >>> parts_of("Mrs. van der Meer")
    PersonName(titles=('mrs',), words=('meer',))
    """
    name = parse_name(written)
    starts_with_first_name = not name.titles and written[:1].isupper() and len(name.words) == 2
    if starts_with_first_name and is_first_name(name.words[0]):  # Della Hale
        return name
    kept = [word for word in name.words[:-1] if word not in WORDS["surname_particles"]]
    return PersonName(name.titles, (*kept, *name.words[-1:]))


class MarkedText:
    """Positions here are indices of tokens.

    Attributes:
        verbs: The tokens that are verbs.
        sentence: The number of each token's sentence.
        names: Each use of a name, by its first token.
        links: For a pronoun or a second name, the first token of the name that it stands for.
    """

    def __init__(self, book: Book, annotations: Annotations, known: Sequence[Correction]) -> None:
        self.book = book
        self.tokens: Sequence[Token] = book.tokens
        self.verbs = {self.index(span.start) for span in annotations.verbs}
        self.sentence = list(accumulate(token.opens for token in self.tokens))
        spans = (range(self.index(span.start), self.index(span.end)) for span in annotations.names)
        annotated = [span for span in spans if span]
        mended = mend_names(self.tokens, annotated, self.verbs)
        self.names = {span.start: self._name(span.start, span.stop) for span in mended}
        self.links = self._links(annotations, annotated)
        self._add_listed(known)
        after_names = (name.stop for name in self.names.values())
        self.verbs.update(index for index in after_names if is_present_verb(self.tokens, index))

    def index(self, offset: int) -> int:
        """Return the first token at or after an offset."""
        return count_before(self.tokens, offset)

    def word(self, index: int) -> str:
        return self.tokens[index].lower if 0 <= index < len(self.tokens) else ""

    def gap_before(self, index: int) -> str:
        """Return the punctuation between a token and the one before."""
        if not 0 < index < len(self.tokens):
            return "."
        return self.book.text[self.tokens[index - 1].end : self.tokens[index].start].strip()

    def is_vocative(self, first: int, stop: int) -> bool:
        """Tell whether words in speech are set off as a form of address: "Come, my dear Ann."."""
        while self.tokens[first].joined and self.word(first - 1) in _BEFORE_VOCATIVES:
            first -= 1
        ends = stop == len(self.tokens) or not self.tokens[stop].joined
        return (
            self.tokens[first].quoted
            and not self.tokens[first].joined
            and ends
            and not self.tokens[stop - 1].possessive
        )

    def forms_of_address(self, indices: range) -> Iterator[str]:
        """Yield the words such as "sir" and "my dear" with which a speech addresses someone."""
        for index in indices:
            word = self.tokens[index].lower
            if (word in NOUNS or word in WORDS["addresses_in_prose"]) and self.is_vocative(
                index, index + 1
            ):
                yield word

    def _links(self, annotations: Annotations, annotated: Sequence[range]) -> dict[int, int]:
        """Keep the annotator's links, but not across a narrated name that it did not see."""
        start_of = {
            i: name.first for name in self.names.values() for i in range(name.first, name.stop)
        }
        moved = {span.start: start_of.get(span[-1], span.start) for span in annotated}
        seen = set(moved.values())
        unseen = [i for i in self.names if i not in seen and not self.tokens[i].quoted]
        pairs = ((self.index(one.start), self.index(name.start)) for one, name in annotations.links)
        return {
            mention: moved.get(name, name)
            for mention, name in pairs
            if bisect_left(unseen, mention) == bisect_left(unseen, name)
        }

    def _name(self, first: int, stop: int) -> NameUse:
        written = Span(self.tokens[first].start, self.tokens[stop - 1].end).of(self.book.text)
        return NameUse(first, stop, parts=parts_of(written), written=tidy_name(written))

    def _add_listed(self, known: Sequence[Correction]) -> None:
        """Mark the user's aliases that the annotator missed, such as "the Doctor"."""
        aliases: dict[str, set[tuple[str, ...]]] = {}
        for words in (tuple(words_of(name)) for row in known for name in row.names):
            if words and (words[0] in WORDS["articles"] or words[0] not in WORDS["determiners"]):
                aliases.setdefault(words[0], set()).add(words)
        if not aliases:
            return
        taken = {index for name in self.names.values() for index in range(name.first, name.stop)}
        for index, token in enumerate(self.tokens):
            for words in sorted(aliases.get(token.lower, ()), key=len, reverse=True):
                places = range(index, index + len(words))
                if tuple(map(self.word, places)) != words or not taken.isdisjoint(places):
                    continue
                is_proper = token.capitalised and (len(words) > 1 or not token.opens)
                is_narrated_description = words[0] == "the" and not token.quoted
                if is_proper or is_narrated_description:
                    has_article = words[0] in WORDS["articles"] and len(words) > 1
                    first = index + 1 if has_article else index
                    self.names[first] = self._name(first, places.stop)
                    taken.update(places)
        self.names = dict(sorted(self.names.items()))
