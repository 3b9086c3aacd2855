"""Who leaves and who enters, by the words of directions."""

import re

from speakingparts.language.words import words_of
from speakingparts.readers.play.words import name_words

_LEAVING = re.compile(r"(?i)\b(?:exit|exits|exeunt|(?:go|goes) (?:out|off)|leaves? the room)\b")
_ENTERING = re.compile(r"(?i)\b(?:enters?|comes? in)\b")
_END_OF_SENTENCE = re.compile(r"(?i)(?<!\b[md]r)(?<!\bmrs)[.;]")
_NAMES_NOBODY = frozenset({"he", "she", "they", "all", "omnes", "both", "severally"})


def has_movement(directions: str) -> bool:
    """Tell whether anyone leaves or enters."""
    return bool(_LEAVING.search(directions)) or has_entrance(directions)


def has_entrance(directions: str) -> bool:
    """Tell whether anyone enters."""
    return bool(_ENTERING.search(directions))


def after_exit(speaker: str, directions: str) -> str | None:
    """Return what happens once the last speaker has left, or None if they stay.

    >>> after_exit("ADA", "Exit. Enter Bo"), after_exit("ADA", "Exit Bo")
    (' Enter Bo', None)
    """
    sentences = _END_OF_SENTENCE.split(directions)
    for number, sentence in enumerate(sentences, start=1):
        if _LEAVING.search(sentence):
            others = set(words_of(_LEAVING.sub("", sentence)))
            if others.issuperset(name_words(speaker)) or others <= _NAMES_NOBODY:
                return ".".join(sentences[number:])
    return None
