"""The names in a speech, and which character each means."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from speakingparts.characters.dialogue_clues.words import gender_of_first_name
from speakingparts.characters.first_names import is_first_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import MODIFIERS, NOUNS, TITLES, is_role, words_of
from speakingparts.model import Character, Gender

_LONGEST_NAME = 5
_CAPITAL = "A-ZÀ-ÖØ-ÞĀ-Ž"
_REST = r"\w*+(?:[-'](?!(?:s|d|m|t|ll|re|ve)\b)\w++)*+"
_ABBREVIATED = "|".join(
    rf"(?<=\b{title.title()})"
    for title in ("mr", "mrs", "ms", "dr", "lt", "sgt", "capt", "col", "gen", "prof", "rev", "mme")
)
_CAPITALISED = re.compile(
    rf"[{_CAPITAL}](?<![\w'].){_REST}"
    rf"(?:(?: |(?=\.)(?:{_ABBREVIATED})\. ?)(?!I\b)[{_CAPITAL}]{_REST}){{0,{_LONGEST_NAME}}}"
)
_BEFORE_A_SENTENCE = frozenset('.!?"-: ')


@dataclass(frozen=True)
class Name:
    """A name as it is spoken, in lower case.

    Attributes:
        title: The title that shows a gender, or else the last. Empty for none.
        words: What follows the titles.
        bearer: The character who is meant; empty for anyone else.
    """

    title: str
    words: tuple[str, ...]
    bearer: str

    @property
    def title_gender(self) -> Gender:
        return TITLES.get(self.title, Gender.UNKNOWN)


class SpokenName(NamedTuple):
    """A name, and where it stands in a speech."""

    name: Name
    start: int
    end: int


def name_words(character: Character) -> set[str]:
    """Return the words that can stand for a character."""
    if not character.named:
        return set()
    names = [words for words in map(words_of, character.names) if not _is_relative(words)]
    return {word for words in names for word in words if _is_proper(word)}


def _is_relative(words: Sequence[str]) -> bool:
    return any(word.endswith("'s") or word == "and" for word in words)


def _is_proper(word: str) -> bool:
    is_word = len(word) > 1 and not word.isdigit()
    return is_word and not (word in TITLES or word in MODIFIERS or is_role(word))


class NameFinder:
    """Finds the names of one work. `ordinary` are the words that it also has in lower case."""

    def __init__(self, characters: Iterable[Character], ordinary: Collection[str]) -> None:
        self._ordinary = ordinary
        self._words: dict[str, set[str]] = {}
        self._bearers: dict[str, list[str]] = defaultdict(list)
        self._called: dict[tuple[str, ...], str] = {}
        self._no_names = {"I"}
        self._known: dict[str, Name | None] = {}
        for character in characters:
            self._words[character.name] = name_words(character)
            for word in self._words[character.name]:
                self._bearers[word].append(character.name)
            if character.named:
                for name in character.names:
                    self._called.setdefault(tuple(words_of(name)), character.name)

    def words_of(self, character: str) -> set[str]:
        return self._words.get(character, set())

    def is_taken(self, word: str) -> bool:
        """Tell whether a word is part of any character's name."""
        return word in self._bearers

    def mentions(self, text: str) -> list[SpokenName]:
        found = []
        for run in _CAPITALISED.finditer(text):
            written = run[0]
            if written in self._no_names:
                continue
            start, end = run.span()
            if start < 2 or text[start - 2] in _BEFORE_A_SENTENCE:
                written = self._without_opener(written)
            if written not in self._known:
                self._known[written] = self._name_in(written)
            if name := self._known[written]:
                found.append(SpokenName(name, end - len(written), end))
            elif written == run[0]:
                self._no_names.add(written)
        return found

    def _without_opener(self, written: str) -> str:
        """Drop the first word of a sentence, unless it has its capital because it is a name."""
        first, _, rest = written.partition(" ")
        word = first.lower().partition(".")[0].partition("-")[0]
        if word in TITLES:
            is_name = bool(rest) or "." in first
        elif word in self._bearers:
            is_name = word not in self._ordinary or word not in WORDS["not_first_names"]
        else:
            is_name = (
                word not in self._ordinary and gender_of_first_name(word) is not Gender.UNKNOWN
            )
            if not is_name and not rest and word not in NOUNS and word in self._ordinary:
                self._no_names.add(written)
        return written if is_name else rest

    def _name_in(self, written: str) -> Name | None:
        """Return None for what is more likely a place or a thing."""
        words = words_of(written)
        titles = [index for index, word in enumerate(words[:-1]) if word in TITLES]
        rest = tuple(words[titles[-1] + 1 :] if titles else words)
        if not rest:
            return None
        gendered = [words[i] for i in titles if TITLES[words[i]] is not Gender.UNKNOWN]
        title = next(iter(gendered), words[titles[-1]] if titles else "")
        may_be_person = (
            bool(title)
            or any(word in self._bearers or word in TITLES or word in NOUNS for word in rest)
            or is_first_name(rest[0])
        )
        return Name(title, rest, self._bearer(title, rest)) if may_be_person else None

    def _bearer(self, title: str, words: tuple[str, ...]) -> str:
        if exact := self._called.get((title, *words)):
            return exact
        if title in WORDS["titles_of_wives"] and len(words) == 1:
            return ""
        # In "Jake Hale" the first word says which of the Hales is meant.
        word = next((word for word in words if word in self._bearers), None)
        if word is None:
            return ""
        bearers = self._bearers[word]
        bearer = self._called.get(words) or self._called.get((word,))
        bearer = bearer or (bearers[0] if len(bearers) == 1 else "")
        own = self.words_of(bearer)
        is_relative = len(own) > 1 and len(words) > 1 and not own.issuperset(words)
        # "Mr. Hale" may be the father of RUTH HALE.
        is_parent = len(own) > 1 and len(words) == 1 and title in WORDS["titles_of_surnames"]
        return "" if is_relative or is_parent else bearer
