"""The words of a name: its titles, the words that show gender, and those that make it a role."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from speakingparts.language.lexicon import WORDS
from speakingparts.model import Gender

_SAME_TITLE = {"mister": "mr", "missus": "mrs", "doctor": "dr", "auntie": "aunt"}


def _by_gender(kind: str) -> dict[str, Gender]:
    return {
        word: gender
        for gender in (Gender.FEMALE, Gender.MALE)
        for word in WORDS[f"{gender}_{kind}"]
    }


TITLES = dict.fromkeys(WORDS["neutral_titles"], Gender.UNKNOWN) | _by_gender("titles")
PRONOUNS = _by_gender("pronouns")
NOUNS = _by_gender("nouns")
STAGE_ROLES = _by_gender("stage_roles")
PLURALS = _by_gender("plurals")
MODIFIERS = WORDS["modifiers"]
ARTICLES = frozenset({"the", "a", "an"})
_COUNTABLE = WORDS["roles"].union(NOUNS)
_ROLES = _COUNTABLE.union(TITLES, WORDS["male_plurals"])

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# The last is what a Windows apostrophe becomes when a file is converted as Latin-1.
_APOSTROPHES = str.maketrans("’\x92", "''")


def words_of(name: str) -> list[str]:
    """Split a name or a line into lower-case words without punctuation.

    >>> words_of("MRS. O'HARA #2")
    ['mrs', "o'hara", '2']
    """
    if not name.isascii():
        name = unicodedata.normalize("NFC", name).translate(_APOSTROPHES)
    return _WORD.findall(name.lower())


def is_role(word: str) -> bool:
    """Tell whether a lower-case word says what someone is rather than who."""
    return word in _ROLES or word.removesuffix("s") in _COUNTABLE


def proper_words(name: str) -> list[str]:
    """Return the words of a name after its titles and modifiers.

    >>> proper_words("Young Dr. Ada Quill")
    ['ada', 'quill']
    """
    words = words_of(name)
    while words and (words[0] in TITLES or words[0] in MODIFIERS):
        del words[0]
    return words


@lru_cache(maxsize=8192)
def is_named(name: str) -> bool:
    """Tell a name from a role (thesis, 3.4).

    >>> [is_named(cue) for cue in ("NURSE", "NURSE PIKE", "TAXI DRIVER", "GUARD #2", "MRS. COOK")]
    [False, True, False, False, True]
    """
    words = words_of(name)
    if not words or any(word[0].isdigit() or word.endswith("'s") for word in words):
        return False
    if len(words) > 1 and words[0] in TITLES and "." in name.split()[0]:
        return True
    return bool(proper_words(name)) and not is_role(words[-1]) and not _describes(words)


def _describes(words: list[str]) -> bool:
    """Tell whether the words are a role and more about it, as in WOMAN AT BAR."""
    return any(is_role(word) and after in MODIFIERS for word, after in pairwise(words))


@dataclass(frozen=True)
class PersonName:
    """A name in lower case, split into its titles and the words after them."""

    titles: tuple[str, ...]
    words: tuple[str, ...]

    @property
    def title_gender(self) -> Gender:
        genders = (TITLES[title] for title in self.titles)
        return next((gender for gender in genders if gender is not Gender.UNKNOWN), Gender.UNKNOWN)

    def shortens(self, other: "PersonName") -> bool:
        """Tell whether dropping titles or words from the other name gives this one."""
        remaining = iter(other.words)
        in_order = all(word in remaining for word in self.words)
        return self != other and in_order and set(self.titles) <= set(other.titles)


@cache
def parse_name(name: str) -> PersonName:
    """Split a name. The last word is never a title, so that Mr. King keeps his surname.

    >>> parse_name("Mister Tom King")
    PersonName(titles=('mr',), words=('tom', 'king'))
    """
    words = words_of(name)
    count = next((i for i, word in enumerate(words[:-1]) if word not in TITLES), len(words) - 1)
    return PersonName(tuple(_SAME_TITLE.get(w, w) for w in words[:count]), tuple(words[count:]))


def tidy_name(written: str) -> str:
    """Return a name as it stands in the text, on one line and not all in capitals."""
    name = " ".join(written.replace("_", "").split())
    return name.title() if name.isupper() else name


def is_personal(text: str) -> bool:
    """Tell whether a text asks, exclaims, or says "I" or "you", as speech does."""
    return "?" in text or "!" in text or not WORDS["personal"].isdisjoint(words_of(text))


def any_of(words: Iterable[str]) -> str:
    """Return a pattern for any of these words, in any case."""
    return f"(?i:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """Return what identifies a name, whatever its case, stops and article.

    >>> name_words("The Nurse."), name_words("A")
    (('nurse',), ('a',))
    """
    words = words_of(name)
    if len(words) > 1 and words[0] in ARTICLES:
        return tuple(words[1:])
    return tuple(words)
