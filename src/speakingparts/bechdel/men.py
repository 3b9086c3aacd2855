"""Mentions of men in speech."""

import re
from collections.abc import Iterable

from speakingparts.gender.words import PRONOUNS, TITLES, is_role, proper_words
from speakingparts.model import Character, Gender

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]{3,})?")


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
            if self._refers(before.lower(), word)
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
