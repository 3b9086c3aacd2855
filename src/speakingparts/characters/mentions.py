"""Finds whom a text mentions: which character a name means, and any talk of men or of women."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from speakingparts.characters.first_names import (
    gender_of_first_name,
    is_first_name,
    load_dictionary,
)
from speakingparts.language.lexicon import WORDS
from speakingparts.language.sentences import NAME, opens_a_sentence
from speakingparts.language.words import (
    MODIFIERS,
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

# A word that more people bear than a family has members is not how any of them is spoken of.
_MOST_BEARERS = 12


def name_words(character: Character) -> set[str]:
    """Return the words that can stand for a character, in lower case. A role has none.

    >>> [sorted(name_words(Character(name))) for name in ("DR. ADA HALE", "MRS. COOK")]
    [['ada', 'hale'], ['cook']]
    """
    return set().union(*map(_name_words, character.names)) if character.named else set()


@lru_cache(maxsize=8192)
def _name_words(name: str) -> frozenset[str]:
    words = [word for word in words_of(name) if len(word) > 1 and not word.isdigit()]
    if any(word.endswith("'s") or word == "and" for word in words):
        return frozenset()  # ADA'S SON does not go by "Ada"
    proper = [word for word in words if word not in MODIFIERS and not is_role(word)]
    return frozenset(proper or (w for w in words[-1:] if w not in TITLES and w not in NOUNS))


class Bearers:
    """The named characters of a work or of a whole series, by the words of their names."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.characters = characters

    @cached_property
    def by_word(self) -> dict[str, list[Character]]:
        bearers = defaultdict(list)
        for character in self.characters:
            for word in name_words(character):
                bearers[word].append(character)
        return dict(bearers)

    def named_in(self, texts: Iterable[str]) -> dict[str, Character]:
        """Return by name those whom the texts may mention, in the order of mention."""
        names = dict.fromkeys(name for text in texts for name in NAME.findall(text))
        words = (word for name in names for word in words_of(name))
        return {c.name: c for word in words for c in self.by_word.get(word, [])[:_MOST_BEARERS]}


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


class NameFinder:
    """Finds the names of one work. `ordinary` are the words that it also has in lower case."""

    def __init__(self, characters: Sequence[Character], ordinary: Collection[str]) -> None:
        self._ordinary = ordinary
        self._bearers = Bearers(characters).by_word
        self._words = {character.name: name_words(character) for character in characters}
        self._called = {
            tuple(words_of(name)): character.name
            for character in reversed(characters)
            if character.named
            for name in character.names
        }
        self._no_names = {"I"}
        self._known: dict[str, Name | None] = {}

    def words_of(self, character: str) -> set[str]:
        """Return the words that can stand for the character of this name."""
        return self._words.get(character, set())

    def is_taken(self, word: str) -> bool:
        """Tell whether a word is part of any character's name."""
        return word in self._bearers

    def mentions(self, text: str) -> list[SpokenName]:
        """Return the names of people in a text, in order."""
        found = []
        for run in NAME.finditer(text):
            written = run[0]
            if written in self._no_names:
                continue
            start, end = run.span()
            if opens_a_sentence(text, start):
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
        bearer = bearer or (bearers[0].name if len(bearers) == 1 else "")
        own = self.words_of(bearer)
        is_relative = len(own) > 1 and len(words) > 1 and not own.issuperset(words)
        # "Mr. Hale" may be the father of RUTH HALE.
        is_parent = len(own) > 1 and len(words) == 1 and title in WORDS["titles_of_surnames"]
        return "" if is_relative or is_parent else bearer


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
            names[character.gender] |= name_words(character)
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
