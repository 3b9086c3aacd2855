"""The annotator that needs no download: capitals, word lists and the book's own statistics."""

from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.annotators.builtin.people import find_names
from speakingparts.attribution.annotators.builtin.pronouns import link_pronouns
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span
from speakingparts.language.tokens import Token
from speakingparts.readers.novel.book import Book


def annotate(book: Book) -> Annotations:
    """Find names, verbs and pronoun links by rule."""
    tokens = book.tokens
    names = find_names(tokens)
    return Annotations(
        words=[Span(token.start, token.end) for token in tokens],
        names=names,
        verbs=[Span(token.start, token.end) for token in tokens if _is_verb(token)],
        links=link_pronouns(book, tokens, names),
    )


def _is_verb(token: Token) -> bool:
    word = token.lower
    listed = word in WORDS["speech_verbs"] or word in WORDS["irregular_verbs"]
    return listed or (len(word) > 4 and word.endswith("ed") and not token.capitalised)
