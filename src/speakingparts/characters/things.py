"""Speakers that have a person's name, and that the action shows to be a machine or a ship."""

import re

from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS, words_of

_KINDS = "|".join(sorted(WORDS["minds"] | WORDS["vessels"]))
_THING = (
    rf"(?:{_KINDS}|a\.i\.?|artificial intelligence|smart speaker"
    r"|(?:operating|computer|navigation|security|home|ai) system|(?:computer|ai) (?:program|voice)"
    r"|(?:virtual|digital|voice|ai|smart home) assistant)"
)
_NO_ADJECTIVE = "|".join(
    sorted(WORDS["prepositions"] | {"a", "an", "the", "and", "who", "his", "her", "their"})
)
_PHRASE = rf"(?:an?|the|our|his|her|their|\w+['’]s) (?:(?!(?:{_NO_ADJECTIVE}) )[\w'’-]+ ){{0,3}}"
# "IRIS, the ship's computer,", but neither "Iris, a computer expert" nor "Iris, the computer on
# her lap,".
_SAID_AFTER = re.compile(
    rf"(?i)(?:(?:, | ?\(| ?[-–—]+ ?| is )(?:the voice of )?{_PHRASE}| ?\(){_THING}"
    r"(?= ?(?:[,.;:)–—]|--|- |$)| (?:that|which|whose|with an?|of|built|(?:on|in) the)\b)"
)
_SAID_BEFORE = re.compile(
    rf"(?i)\b{_PHRASE}{_THING}(?P<link>,? (?:called|named|known as)(?: the)?|,| ?[-–—]+|:|) ?$"
)
_PREFIX = re.compile(r"(?i)\b(?:U\.?S\.?S|[HR]\.?M\.?S|S\.S)\.? $")
_CLAUSE_END = re.compile(r"[.;!?,] ")
_SET_OFF = re.compile(r" ?(?:[,.;)–—]|--|$)(?! ?\d)")
_EXTENSION = re.compile(rf"(?i)[(\[](?:the |ship['’]s )?{_THING}(?: voice)?[)\]]")
_LAST_WORDS = WORDS["minds"].union(
    WORDS["vessels"],
    ("i", "intelligence", "speaker", "system", "program", "voice", "assistant"),
)
_NEAR = 90


def is_marked_as_thing(cue: str) -> bool:
    """Tell IRIS (COMPUTER) from IRIS (ON COMPUTER)."""
    found = _EXTENSION.search(cue)
    # ANN (SHUTTLE) says where she is.
    return found is not None and words_of(found[0])[-1] not in WORDS["vessels"]


def is_called_a_thing(paragraph: str, start: int, end: int) -> bool:
    """Tell whether the words around the name at this place say that it is a machine or a ship."""
    before = paragraph[max(start - _NEAR, 0) : start]
    after = paragraph[end : end + _NEAR]
    if _SAID_AFTER.match(after) or _PREFIX.search(before[-8:]):
        return True
    if not _may_end_in_thing(before) or not (found := _SAID_BEFORE.search(before)):
        return False
    if found["link"].strip(", :-–—"):
        return True
    # "At the computer, IRIS, 30, types" says where she is, not what.
    opening = words_of(_CLAUSE_END.split(before[: found.start()])[-1])[:1]
    if any(word in WORDS["prepositions"] or word.endswith("ing") for word in opening):
        return False
    if any(word in NOUNS for word in words_of(after)[:5]):
        return False
    if not found["link"]:
        return paragraph[start:end].isupper() and not before.isupper()
    return _SET_OFF.match(after) is not None


def is_about_a_ship(paragraph: str) -> bool:
    """Tell whether a paragraph has a word for a ship, or for a part of one."""
    words = set(words_of(paragraph))
    return not words.isdisjoint(WORDS["vessels"] | WORDS["aboard"])


def _may_end_in_thing(before: str) -> bool:
    """A quick test that spares most names the slow pattern."""
    return not _LAST_WORDS.isdisjoint(words_of(before[-32:]))
