"""Mentions of men in speech."""

import re
from collections.abc import Iterable

from speakingparts.files.wordlists import load_wordlists
from speakingparts.gender.dictionary import load_dictionary
from speakingparts.gender.words import MALE_PLURALS, NOUNS, PRONOUNS, TITLES, is_role, proper_words
from speakingparts.model import Character, Gender

WORDS = load_wordlists(__file__, "words.toml")
_WORD = re.compile(r"[^\W\d_]+(?:['’](?:t\b|[^\W\d_]{3,}))?")

_NOT_ABOUT_A_MAN = re.compile(
    r"(?i)\b(?:(?:oh|ah|aw|hey|yeah),? (?:boy|man|brother|dude)|you guys"
    r""
    r"|(?:sir|lord)(?! (?-i:[A-Z]))|jesus|christ)\b"
    r"|(?:^|(?<=[,.!?] ))(?:man|boy|dude)(?=[,.!?]|$)"
)
_MALE_WORDS = {
    w for w, gender in (PRONOUNS | NOUNS).items() if gender is Gender.MALE
} | MALE_PLURALS
# A first name of someone who never speaks has to be common, and clearly a man's.
_LEAST_BIRTHS = 10_000
_LEAST_RATIO = 20


class MaleMentions:
    """Finds male pronouns and the names of male characters (thesis, 3.6.1 and 4.6)."""

    def __init__(self, characters: Iterable[Character]) -> None:
        self._words: dict[Gender, set[str]] = {gender: set() for gender in Gender}
        for character in characters:
            if character.named:
                words = (word for name in character.names for word in proper_words(name))
                self._words[character.gender] |= {w for w in words if len(w) > 1 and not is_role(w)}

    def within(self, text: str) -> list[str]:
        """Return the words of a speech that refer to a man."""
        words = _WORD.findall(text)
        return [
            word
            for before, word in zip(["", *words], words, strict=False)
            if (word in _MALE_WORDS or not word.islower()) and self._refers(before.lower(), word)
        ]

    def _refers(self, before: str, word: str) -> bool:
        lower = word.lower().replace("’", "'")
        if PRONOUNS.get(lower) is Gender.MALE:
            return True
        if not word[0].isupper() or lower not in self._words[Gender.MALE]:
            return False
        # A family shares its surname, and only the title says who is meant.
        title = TITLES.get(before, Gender.UNKNOWN)
        shared = lower in self._words[Gender.FEMALE]
        return title is Gender.MALE or (title is Gender.UNKNOWN and not shared)


class TalkOfMen(MaleMentions):
    """Also finds "your father", "Mr. Hale" and the first names of men who never speak."""

    def __init__(self, characters: Iterable[Character]) -> None:
        super().__init__(characters)
        self._dictionary = load_dictionary()

    def within(self, text: str) -> list[str]:
        return super().within(_NOT_ABOUT_A_MAN.sub(" ", text))

    def _refers(self, before: str, word: str) -> bool:
        lower = word.lower()
        if NOUNS.get(lower) is Gender.MALE or lower in MALE_PLURALS or lower == "mr":
            return True
        if super()._refers(before, word):
            return bool(before) or lower not in WORDS["names_that_are_words"]
        if not word.istitle() or lower in self._words[Gender.FEMALE] or before in TITLES:
            return False
        births = self._dictionary.births(lower)
        is_name = births.male >= _LEAST_BIRTHS and births.male > _LEAST_RATIO * births.female
        return (
            is_name
            and lower not in WORDS["names_that_are_words"]
            and before not in WORDS["before_places"]
        )
