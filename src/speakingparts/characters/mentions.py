"""Finds whom a speech mentions or calls."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from speakingparts.characters.first_names import load_dictionary
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import (
    NOUNS,
    PLURALS,
    PRONOUNS,
    TITLES,
    is_role,
    proper_words,
    words_of,
)
from speakingparts.model import Character, Gender

OTHER = {Gender.FEMALE: Gender.MALE, Gender.MALE: Gender.FEMALE}
_WORD = re.compile(r"[^\W\d_]+(?:['’](?:t\b|[^\W\d_]{3,}))?")
_NOT_A_MENTION = {
    Gender.MALE: re.compile(
        r"(?i)\b(?:(?:oh|ah|aw|hey|yeah),? (?:boy|man|brother|dude)|you guys"
        r"|(?:sir|lord)(?! (?-i:[A-Z]))|jesus|christ)\b"
        r"|(?:^|(?<=[,.!?] ))(?:man|boy|dude)(?=[,.!?]|$)"
    ),
    Gender.FEMALE: re.compile(r"(?i)\b(?:(?:oh|hey),? girl|ma['’]am|madam(?! (?-i:[A-Z])))\b"),
}
_BARE_TITLES = {"mr": Gender.MALE, "mrs": Gender.FEMALE, "ms": Gender.FEMALE}
_GENDERED = PRONOUNS | NOUNS | PLURALS
_COMMON_WORDS = NOUNS | PLURALS | _BARE_TITLES
# A first name of someone who never speaks has to be common, and clearly of one gender.
_LEAST_BIRTHS = 10_000
_LEAST_RATIO = 20

_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_]*(?:['’][^\W\d_]{3,})?")
# A word that more people bear than a family has members is not how any of them is spoken of.
_MOST_BEARERS = 12


@lru_cache(maxsize=2**16)
def _words_to_check(piece: str) -> tuple[str, ...]:
    """In lower case, only a pronoun or a noun for a man or a woman can refer, whatever the work."""
    return tuple(w for w in _WORD.findall(piece) if not w.islower() or w in _GENDERED)


class Mentions:
    """Finds one gender's pronouns and its characters' names (thesis, 3.6.1 and 4.6)."""

    def __init__(self, gender: Gender, characters: Iterable[Character]) -> None:
        self.gender = gender
        names: dict[Gender, set[str]] = {one: set() for one in Gender}
        for character in characters:
            if character.named:
                words = (word for name in character.names for word in proper_words(name))
                names[character.gender] |= {w for w in words if len(w) > 1 and not is_role(w)}
        self._names, self._other_names = names[gender], names[OTHER[gender]]
        self._lower_case = {w for w, of in _GENDERED.items() if of is gender}
        self._title = next(title for title, of in _BARE_TITLES.items() if of is gender)
        self._harmless: set[str] = set()
        self._suspects: set[str] = set()

    def within(self, text: str) -> list[str]:
        """Return the words of a speech that refer to someone of the gender."""
        unsure = [piece for piece in text.split() if piece not in self._harmless]
        if not (unsure and any(map(self._has_a_suspect, unsure))):
            return []
        words = _WORD.findall(self._what_counts(text))
        return [
            word
            for before, word in zip(["", *words], words, strict=False)
            if (not word.islower() or word in self._lower_case)
            and self._refers(before.lower(), word)
        ]

    def _what_counts(self, text: str) -> str:
        return text

    def _has_a_suspect(self, piece: str) -> bool:
        """Whether what stands between two spaces has a word that could refer. Few have."""
        if piece in self._suspects:
            return True
        for word in _words_to_check(piece):
            if self._refers(self._title, word) or self._refers("and", word):
                self._suspects.add(piece)
                return True
        self._harmless.add(piece)
        return False

    def _refers(self, before: str, word: str) -> bool:
        lower = word.lower().replace("’", "'")
        if PRONOUNS.get(lower) is self.gender:
            return True
        if not word[0].isupper() or lower not in self._names:
            return False
        # A family shares its surname, and only the title says who is meant.
        title = TITLES.get(before, Gender.UNKNOWN)
        return title is self.gender or (title is Gender.UNKNOWN and lower not in self._other_names)


class TalkOf(Mentions):
    """Also finds "your father", "Mr. Hale" and the first names of people who never speak."""

    def __init__(self, gender: Gender, characters: Iterable[Character]) -> None:
        characters = [character for character in characters if character.named]
        super().__init__(gender, characters)
        self._dictionary = load_dictionary()
        # Where he is plain HALE and she only MRS. HALE, a plain "Hale" is him.
        plain = {c.name.lower() for c in characters if c.gender is gender}
        others = [n for c in characters if c.gender is OTHER[gender] for n in c.names]
        untitled = {w for n in others if proper_words(n) == words_of(n) for w in words_of(n)}
        self._other_names -= plain - untitled

    def _what_counts(self, text: str) -> str:
        return _NOT_A_MENTION[self.gender].sub(" ", text)

    def _refers(self, before: str, word: str) -> bool:
        lower = word.lower()
        if _COMMON_WORDS.get(lower) is self.gender:
            return True
        if super()._refers(before, word):
            return bool(before) or lower not in WORDS["names_that_are_words"]
        if not word.istitle() or lower in self._other_names or before in TITLES:
            return False
        births = self._dictionary.births(lower)
        own, other = (getattr(births, gender) for gender in (self.gender, OTHER[self.gender]))
        return (
            own >= _LEAST_BIRTHS
            and own > _LEAST_RATIO * other
            and lower not in WORDS["names_that_are_words"]
            and before not in WORDS["before_places"]
        )


class Talk:
    """Finds talk of either gender in the speeches of one work or series.

    A decider may keep in `notes` what it has worked out with it, for its next call.
    """

    def __init__(self, characters: Iterable[Character]) -> None:
        self._characters = tuple(characters)
        self._of: dict[Gender, TalkOf] = {}
        self.notes: dict[Hashable, Any] = {}

    def of(self, gender: Gender) -> TalkOf:
        if gender not in self._of:
            self._of[gender] = TalkOf(gender, self._characters)
        return self._of[gender]


class Bearers:
    """The named characters of a work or of a whole series, by the words of their names."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.characters = characters

    def named_in(self, texts: Iterable[str]) -> dict[str, Character]:
        """Return by name those whom the texts may mention, in the order of mention."""
        words = dict.fromkeys(word for text in texts for word in _CAPITALISED.findall(text))
        keys = (word.lower().replace("’", "'") for word in words)
        return {c.name: c for key in keys for c in self._by_word.get(key, [])[:_MOST_BEARERS]}

    @cached_property
    def _by_word(self) -> dict[str, list[Character]]:
        bearers = defaultdict(list)
        for character in self.characters:
            if character.named:
                for word in {word for name in character.names for word in proper_words(name)}:
                    if len(word) > 1 and not is_role(word):
                        bearers[word].append(character)
        return bearers
