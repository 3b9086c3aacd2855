"""Finds the sentences, directions, names and vocatives in a speech or a line of action.

These work on plain strings, and are quick enough for every speech of a corpus. Prose, whose models
weigh every word, has `tokens` besides.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES

# What a pattern looks back at has to be of one length, so there is a pattern for each length.
_AFTER_AN_ABBREVIATION = "|".join(
    rf"(?<=\b(?:{'|'.join(f'{word.title()}|{word.upper()}' for word in words)})\.)"
    for _, words in groupby(sorted(sorted(WORDS["abbreviations"]), key=len), key=len)
)
_SENTENCE_END = re.compile(rf"(?<=[.!?…])(?!{_AFTER_AN_ABBREVIATION})\s+")
# A clause of up to six words. The stop of "Mrs." ends none, and neither does a hyphen in a word.
_SHORT_CLAUSE = re.compile(
    rf"""[,.!?;:…—–-](?<!\w-(?=\w))(?!{_AFTER_AN_ABBREVIATION})[ "'*_]*+"""
    rf"((?:(?P<last>\w[\w']*+)(?: |-(?=\w)|\.(?:{_AFTER_AN_ABBREVIATION}) ?)?+){{1,6}}+)"
    r"""(?=["*_]*(?:[,.!?;:…—–-]|$))"""
)
_DIRECTION = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_AS_TYPED = {"’": "'", "…": "...", "—": "--", "“": '"', "”": '"'}
# `bytes.translate` is several times as quick as a pattern, or as `str.translate`.
_PUNCTUATION = b',.!?;:-"_*()'
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_BEFORE_A_SENTENCE = frozenset('.!?"-: ')

_CAPITAL = "A-ZÀ-ÖØ-ÞĀ-Ž"
_REST = r"\w*+(?:[-'’](?!(?i:s|d|m|t|ll|re|ve)\b)\w++)*+"
_MOST_WORDS_OF_A_NAME = 6
# Capitalised words in a row, such as "Dr. Ada O'Hara". One that opens a sentence may be no name.
NAME = re.compile(
    rf"[{_CAPITAL}](?<![\w'’].){_REST}"
    rf"(?:(?: |\.(?:{_AFTER_AN_ABBREVIATION}) ?)(?!I\b)[{_CAPITAL}]{_REST})"
    rf"{{0,{_MOST_WORDS_OF_A_NAME - 1}}}"
)

# What anyone may be called in place of a name.
FORMS_OF_ADDRESS = WORDS["endearments"].union(
    *(
        WORDS[f"{gender}_{kind}"]
        for gender in ("female", "male")
        for kind in ("calls", "addresses")
    ),
    WORDS["loose_addresses"],
    WORDS["company"],
    TITLES,
)
_NO_NAMES = WORDS["stock_phrases"] | WORDS["empty_words"]


class Vocative(NamedTuple):
    """A clause that only calls someone, such as "my dear Aunt Ruth".

    Attributes:
        start: Where the clause starts in its text.
        end: Where its last word ends.
        lead: The words before the name, in lower case: "my", "dear".
        words: The name or the form of address, in lower case: "aunt", "ruth".
    """

    start: int
    end: int
    lead: tuple[str, ...]
    words: tuple[str, ...]


def sentences_of(text: str) -> list[str]:
    """Split a text after each sentence.

    >>> sentences_of("Ask Mrs. Hale. Is she in?")
    ['Ask Mrs. Hale.', 'Is she in?']
    """
    return _SENTENCE_END.split(text)


def opens_a_sentence(text: str, place: int) -> bool:
    """Tell whether any word at this place would have a capital."""
    return place < 2 or text[place - 2] in _BEFORE_A_SENTENCE


def words_as_written(text: str) -> list[str]:
    """Split a text at spaces and punctuation. Case and apostrophes stay."""
    return text.encode(errors="replace").translate(_TO_SPACES).decode().split()


def as_typed(text: str) -> str:
    """Return a text on one line, with a typewriter's quote marks and dashes."""
    if "\n" in text or "\xa0" in text:
        text = " ".join(text.split())
    for typeset, typed in () if text.isascii() else _AS_TYPED.items():
        text = text.replace(typeset, typed)
    return text


def apart_from_directions(speech: str) -> tuple[str, list[str]]:
    """Part a speech into what is said and what stands in brackets.

    >>> apart_from_directions("(rising) No.")
    ('No.', ['rising'])
    """
    if "(" not in speech and "[" not in speech:
        return speech.strip(), []
    return " ".join(_DIRECTION.sub(" ", speech).split()), _DIRECTION.findall(speech)


def vocatives_in(text: str) -> Iterator[Vocative]:
    """Yield the clauses of a text, as typed, that are only a name or a form of address.

    "Awful, but I passed" has one, so check one that opens a sentence against the names you know.

    >>> [(one.lead, one.words) for one in vocatives_in("Well, my dear Mrs. Hale, Tom is out.")]
    [(('my', 'dear'), ('mrs', 'hale'))]
    """
    for clause in _SHORT_CLAUSE.finditer(f".{text}"):
        last = clause["last"]
        if (last[0].isupper() or last in FORMS_OF_ADDRESS) and (found := _vocative(clause[1])):
            at = clause.start(1) - 1
            yield Vocative(at + found.start, at + found.end, found.lead, found.words)


@lru_cache(maxsize=2**14)
def _vocative(clause: str) -> Vocative | None:
    lead, words = [], []
    written = _WORD.findall(clause)
    for index, word in enumerate(written, start=1):
        lower = word.lower()
        is_an_endearment = index == len(written) and lower in FORMS_OF_ADDRESS
        if lower in WORDS["before_addresses"] and not is_an_endearment:
            lead.append(lower)
        elif lower in FORMS_OF_ADDRESS or (word[0].isupper() and _may_be_a_name(lower)):
            words.append(lower)
        else:
            return None
    if not words:
        return None
    end = clause.rindex(written[-1]) + len(written[-1])
    return Vocative(clause.index(written[0]), end, tuple(lead), tuple(words))


def _may_be_a_name(word: str) -> bool:
    """O'Hara may, but neither "I'm" nor "Tom's"."""
    stem, _, ending = word.partition("'")
    return word not in _NO_NAMES and (not ending or (len(stem) == 1 and len(ending) > 2))
