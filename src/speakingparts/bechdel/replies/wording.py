"""What the words of one speech show: whom it calls, whom it speaks of, and how much it says."""

import re
from collections.abc import Collection
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from speakingparts.bechdel.exchange import Speech
from speakingparts.characters.first_names import is_first_name
from speakingparts.characters.mentions import TalkOf
from speakingparts.language.lexicon import WORDS
from speakingparts.language.sentences import (
    FORMS_OF_ADDRESS,
    apart_from_directions,
    as_typed,
    sentences_of,
    vocatives_in,
)
from speakingparts.language.words import PRONOUNS

_STEM = re.compile(r"([^\W\d_]+)(?:'[^\W\d_]+)?")
_TO_SEVERAL = re.compile(
    r"\b(?:you (?:two|three|both|all|lot|guys|boys|kids|people|gentlemen)|y'all|yourselves"
    r"|(?:both|all|two|three|either|neither|each|any|none|one) of you)\b"
)
_COURTING = re.compile(
    r"\b(?:(?:met|meet|seeing|with|found) (?:someone|somebody|anyone)(?: else| new)?"
    r"|(?:sleep|sleeps|sleeping|go out|goes out|going out|went out|in love) with|broke up|break up"
    r"|(?:ask|asked|asks) (?:me|you|her) out|(?:stood|stand) (?:me|you|her) up|hook(?:ed)? up)\b"
)
# "The plumber", or "the tall plumber".
_DESCRIBED = re.compile(r"\b(?:the|that|your|my|her) (?=([a-z]+)(?: ([a-z]+))?)")
_TRADES = (
    WORDS["roles"]
    .union(WORDS["further_roles"])
    .difference(WORDS["crowds"], WORDS["devices"], WORDS["minds"], WORDS["roles_that_are_words"])
)
_LETTERS_OF_A_STEM = 4
_EMPTY = WORDS["stock_phrases"] | WORDS["empty_words"]
# A long series keeps a wording for most of its speeches, so they share their words and this set.
_NO_WORDS: frozenset[str] = frozenset()
# A man among the first few words of a sentence is usually its subject: "But did Tom go?"
_OPENING = 3


class Wording(NamedTuple):
    """One speech, as the model sees it. In the mirrored test, read "woman" for "man".

    Attributes:
        length: How many words it has, without those by which it calls someone.
        opening: The first of them. All words here are in lower case and end at an apostrophe.
        words: The distinct ones.
        content: Those that are neither stock phrases nor grammar.
        called: The words by which it addresses someone, as in "Sit down, Ruth."
        direction: The words of the directions in it and above it.
        asks: Whether it has a question.
        ends_asking: Whether it ends in one.
        men: The words that speak of a man, as written. Calling one is not speaking of him.
        pronouns: How many of those are pronouns.
        man_leads: How many sentences open with a man.
        sentences: For each sentence, whether it speaks of a man.
        free_content: How many words of content are in sentences without a man.
        courtship: The words that imply a man, such as "wedding".
        trades: The roles of either gender by which it speaks of someone: "the plumber".
        to_several: Whether it addresses several people: "you two", "both of you".
    """

    length: int
    opening: str
    words: frozenset[str]
    content: frozenset[str]
    called: frozenset[str]
    direction: tuple[str, ...]
    asks: bool
    ends_asking: bool
    men: tuple[str, ...]
    pronouns: int
    man_leads: int
    sentences: tuple[bool, ...]
    free_content: int
    courtship: tuple[str, ...]
    trades: tuple[str, ...]
    to_several: bool

    @property
    def stems(self) -> set[str]:
        """Its words of content, cut so that "closed" echoes "close"."""
        return {word[:_LETTERS_OF_A_STEM] for word in self.content}

    def has(self, word_list: str) -> bool:
        """Tell whether any of its words is in a list of the lexicon."""
        return not self.words.isdisjoint(WORDS[word_list])

    def is_marked(self, word_list: str) -> bool:
        """Tell the same of its directions."""
        return not WORDS[word_list].isdisjoint(self.direction)


def wording_of(speech: Speech, talk: TalkOf, names: frozenset[str]) -> Wording:
    """Read a speech. `talk` finds the men in it, and `names` has the words of speakers' names."""
    text, bracketed = apart_from_directions(as_typed(speech.text))
    directions = " ".join([*(turn.direction for turn in speech.turns), *bracketed]).strip()
    if talk.within(text):
        return _wording(text, directions, names, talk)
    return _wording_without_men(text, directions, names)


@lru_cache(maxsize=4096)
def _wording_without_men(text: str, directions: str, names: frozenset[str]) -> Wording:
    """Most speeches have none, and read the same each time that a work is decided again."""
    return _wording(text, directions, names, talk=None)


def _wording(text: str, directions: str, names: frozenset[str], talk: TalkOf | None) -> Wording:
    words: list[str] = []
    men: list[str] = []
    called: list[str] = []
    sentences = []
    man_leads = free_content = 0
    for sentence in sentences_of(text):
        said, calls = _without_calls(sentence, names)
        own = _STEM.findall(said.lower())
        of_men = talk.within(said) if talk else []
        words += map(intern, own)
        men += of_men
        called += calls
        sentences.append(bool(of_men))
        if of_men:
            man_leads += of_men[0].lower() in own[:_OPENING]
        else:
            free_content += len(set(own) - _EMPTY)
    distinct, lower = frozenset(words), text.lower()
    return Wording(
        length=len(words),
        opening=words[0] if words else "",
        words=distinct,
        content=distinct - _EMPTY or _NO_WORDS,
        called=frozenset(called) or _NO_WORDS,
        direction=tuple(_STEM.findall(_spelled_out(directions))) if directions else (),
        asks="?" in text,
        ends_asking=text.endswith("?"),
        men=tuple(men),
        pronouns=sum(word.lower() in PRONOUNS for word in men),
        man_leads=man_leads,
        sentences=tuple(sentences),
        free_content=free_content,
        courtship=(*sorted(distinct & WORDS["courtship"]), *_COURTING.findall(lower)),
        trades=tuple(word for two in _DESCRIBED.findall(lower) for word in two if word in _TRADES),
        to_several=_TO_SEVERAL.search(lower) is not None,
    )


def _spelled_out(directions: str) -> str:
    """Make one word of "V.O.", "T.V." and "voice over". Scans give a zero for the O."""
    plain = directions.lower().replace(".", "").replace("v0", "vo")
    return plain.replace("voice over", "vo").replace("voice-over", "vo")


def _without_calls(sentence: str, names: Collection[str]) -> tuple[str, list[str]]:
    """Part a sentence into what it says, and the words by which it calls someone.

    >>> _without_calls("Well, Aunt Ruth, the pump is dry.", names=())
    ('Well, , the pump is dry.', ['aunt', 'ruth'])
    """
    said: list[str] = []
    called: list[str] = []
    end = 0
    for vocative in vocatives_in(sentence):
        first = vocative.words[0]
        # Any word has a capital at the start of a sentence: "Awful, but I passed."
        if vocative.start or first in names or first in FORMS_OF_ADDRESS or is_first_name(first):
            said.append(sentence[end : vocative.start])
            called += vocative.words
            end = vocative.end
    return "".join([*said, sentence[end:]]), called
