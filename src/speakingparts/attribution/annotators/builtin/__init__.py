"""The annotator that needs no download: capitals, word lists and the book's own statistics."""

from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.annotators.builtin.people import find_names
from speakingparts.attribution.annotators.builtin.pronouns import link_pronouns
from speakingparts.readers.novel.book import Book
from speakingparts.readers.novel.spans import Span
from speakingparts.readers.novel.tokens import Token
from speakingparts.readers.novel.words import IRREGULAR_VERBS, SPEECH_VERBS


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
    listed = word in SPEECH_VERBS or word in IRREGULAR_VERBS
    return listed or (len(word) > 4 and word.endswith("ed") and not token.capitalised)
