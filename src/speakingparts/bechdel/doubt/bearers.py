"""Finds the characters whose names a text has, in a time that does not grow with the cast."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from speakingparts.language.words import is_role, proper_words
from speakingparts.model import Character

_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_]*(?:['’][^\W\d_]{3,})?")
# A word that more people bear than a family has members is not how any of them is spoken of.
_MOST_BEARERS = 12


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
