"""Lines without characters' names, to show how much of a voice is whom it talks to."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from speakingparts.language.words import is_role, proper_words
from speakingparts.model import Character

_WORD = re.compile(r"[^\W\d_]+")
_MASK = "Someone"
_SHORTEST_FORM = 3
# A word that is in lower case more often than this, like "will", is not only a name.
_MOST_LOWER_CASE = 0.2


def mask_names(texts: Sequence[str], characters: Iterable[Character]) -> list[str]:
    """Replace each word of a character's name, and each short form that begins one.

    >>> mask_names(["Ask Rach, or ADA.", "Rachel's here."], [Character("Rachel"), Character("Ada")])
    ['Ask Someone, or Someone.', "Someone's here."]
    """
    named = [character for character in characters if character.named]
    words = {word for one in named for name in one.names for word in proper_words(name)}
    forms = words | {word[:size] for word in words for size in range(_SHORTEST_FORM, len(word))}
    counts = Counter(word for text in texts for word in _WORD.findall(text))
    names = {
        word
        for word in counts
        if len(word) > 1
        and word.lower() in forms
        and not is_role(word.lower())
        and counts[word.lower()] <= _MOST_LOWER_CASE * counts[word.title()]
    }
    return [_WORD.sub(lambda word: _MASK if word[0] in names else word[0], text) for text in texts]
