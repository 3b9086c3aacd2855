"""The word lists of plays."""

from collections.abc import Iterable
from functools import lru_cache

from speakingparts.language import words as names
from speakingparts.language.lexicon import WORDS
from speakingparts.model import Gender

Words = tuple[str, ...]

GENDERED_NOUNS = (
    names.NOUNS
    | dict.fromkeys(WORDS["female_stage_roles"], Gender.FEMALE)
    | dict.fromkeys(WORDS["male_stage_roles"], Gender.MALE)
)
ARTICLES = frozenset({"the", "a", "an"})


def any_of(words: Iterable[str]) -> str:
    """Return a pattern for any of these words, in any case."""
    return f"(?i:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


def is_role(word: str) -> bool:
    """Tell whether a lower-case word says what someone in a play is, rather than who."""
    singular = word.removesuffix("s")
    if names.is_role(word) or word in WORDS["stage_roles"] or word in GENDERED_NOUNS:
        return True
    return singular in WORDS["stage_roles"] or singular in GENDERED_NOUNS


@lru_cache(maxsize=8192)
def name_words(name: str) -> Words:
    """Return what identifies a name, whatever its case, stops and article.

    >>> name_words("The Nurse."), name_words("A")
    (('nurse',), ('a',))
    """
    words = names.words_of(name)
    if len(words) > 1 and words[0] in ARTICLES:
        return tuple(words[1:])
    return tuple(words)


def is_personal(text: str) -> bool:
    """Tell whether a text asks, exclaims, or says "I" or "you", as speech does."""
    return "?" in text or "!" in text or not WORDS["personal"].isdisjoint(names.words_of(text))
