"""Whom each "he" and "she" means: the last fitting subject."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from speakingparts.attribution.annotators.annotations import Link
from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.characters.names.parts import PersonName, parse_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span, covering
from speakingparts.language.tokens import Token
from speakingparts.language.words import NOUNS, PRONOUNS
from speakingparts.model import Gender
from speakingparts.readers.novel.book import Book

# In characters. Past this, a name is too far back to be what a pronoun means.
_LONGEST_REACH = 3000
# The dictionary counts for at most this many pronouns: surnames also pass as first names.
_DICTIONARY_WEIGHT = 3.0


def link_pronouns(book: Book, tokens: Sequence[Token], names: Sequence[Span]) -> list[Link]:
    """Link each pronoun to the last name of its gender. Narration ignores names in speech."""
    gender_of = _guess_genders(book, tokens, names)
    last: dict[tuple[Gender, bool], Span] = {}
    links = []
    for index, token, name in _references(tokens, names):
        if name:
            gender = gender_of[parse_name(name.of(book.text))]
            held = last.get((gender, token.quoted))
            is_object = token.joined and tokens[index - 1].lower in WORDS["short_prepositions"]
            if not (is_object and held and not token.quoted):
                last[gender, token.quoted] = last[gender, True] = name
        elif token.lower in PRONOUNS:
            name = last.get((PRONOUNS[token.lower], token.quoted))
            if name and token.start - name.end <= _LONGEST_REACH:
                links.append(Link(Span(token.start, token.end), name))
    return links


def _references(
    tokens: Sequence[Token], names: Sequence[Span]
) -> Iterator[tuple[int, Token, Span | None]]:
    """Yield every token outside names, and the first token of each name with its span."""
    for index, token in enumerate(tokens):
        name = covering(names, token.start) if token.capitalised else None
        if name is None or name.start == token.start:
            yield index, token, name


def _is_object(tokens: Sequence[Token], index: int) -> bool:
    """Tell "him", and a "her" that no noun follows, from the other pronouns."""
    if tokens[index].lower != "her":
        return tokens[index].lower == "him"
    after = tokens[index + 1 : index + 2]
    return not after or not after[0].joined or after[0].lower in WORDS["not_names_in_prose"]


def _guess_genders(
    book: Book, tokens: Sequence[Token], names: Sequence[Span]
) -> dict[PersonName, Gender]:
    """Go by the title, else by the first pronoun after the name and by the dictionary."""
    female_votes: Counter[PersonName] = Counter()
    waiting = None
    for index, token, span in _references(tokens, names):
        if span:
            waiting = parse_name(span.of(book.text))
        elif token.opens or token.lower in NOUNS:
            waiting = None
        elif waiting and token.lower in PRONOUNS:
            if not _is_object(tokens, index):  # "Ann told him" is about someone else
                female_votes[waiting] += 1 if PRONOUNS[token.lower] is Gender.FEMALE else -1
            waiting = None

    distinct = {parse_name(span.of(book.text)) for span in names}
    misters = {name.words for name in distinct if name.titles == ("mr",)}

    def guess(name: PersonName) -> Gender:
        if name.title_gender is not Gender.UNKNOWN:
            return name.title_gender
        if name.words in misters and len(name.words) > 1:
            return Gender.MALE
        births = load_dictionary().births(name.words[0])
        prior = math.tanh(math.log((births.female + 50) / (births.male + 50)))
        if name.words in misters or name.titles:  # a bare surname, or a rank
            prior = -1
        lean = female_votes[name] + _DICTIONARY_WEIGHT * prior
        if lean == 0:
            return Gender.UNKNOWN
        return Gender.FEMALE if lean > 0 else Gender.MALE

    return {name: guess(name) for name in distinct}
