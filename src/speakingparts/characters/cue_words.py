"""What a speaker's label shows by itself: a name, a role, or something that is no person."""

import re
from functools import lru_cache
from itertools import pairwise

from speakingparts.characters.first_names import is_first_name, load_dictionary
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import (
    MODIFIERS,
    NOUNS,
    PLURALS,
    STAGE_ROLES,
    TITLES,
    is_named,
    is_role,
    words_of,
)
from speakingparts.model import Gender

_MACHINES = WORDS["minds"] | WORDS["devices"]
_THINGS = _MACHINES | WORDS["vessels"] | WORDS["headings_in_cues"] | WORDS["places_in_cues"]
_ADJECTIVES = MODIFIERS | WORDS["further_adjectives"]
_FURTHER_ROLES = (
    WORDS["further_roles"].union(WORDS["stage_roles"], STAGE_ROLES) - WORDS["roles_or_names"]
)
_ROLE_ENDINGS = tuple(WORDS["role_endings"])
# What follows one of these is a name, whatever else the word means: MISS BISHOP, MR. ROBOT.
_BEFORE_SURNAMES = frozenset({"mr", "mrs", "ms", "miss", "mister", "dr", "mme", "mlle", "madame"})
_OPENS_A_HEADING = re.compile(
    r"(?:angle|back to|close (?:on|up)|cut to|dissolve|end of|ext|fade (?:in|out|to)|insert"
    r"|int|intercut|later|smash cut|the end|title)\b"
)
_JOINT = re.compile(r"(?i)\w\W{0,2}(?: and |[&/+;] ?\w[\w'’]| et al\b)|,[^,]+,")
_NUMBER_OR_OWNER = re.compile(r"(?i)\b\d|\d\b|s['’] ")
_INITIALS = re.compile(r"\b([^\W\d])\.(?=[^\W\d]\b)")
_COMPOUND_ADJECTIVE = re.compile(r"(?i)\w-(?:eyed|haired|faced|looking|dressed|aged|skinned)\b")


@lru_cache(maxsize=8192)
def is_a_person(label: str) -> bool:
    """Tell one person from a machine, a crowd, a ship or a heading.

    >>> [is_a_person(cue) for cue in ("TV", "WOMAN ON TV", "TV REPORTER", "GIRLS", "MRS. KITCHEN")]
    [False, True, True, False, True]
    """
    words = words_of(_INITIALS.sub(r"\1", label))
    head = _head_phrase(words)
    if not head:
        return True
    if _JOINT.search(label) and (len(head) == len(words) or "and" in head):
        return False
    if _OPENS_A_HEADING.match(" ".join(words)) and not is_any_role(head[-1]):
        return False
    if len(head) > 1 and head[0] in WORDS["before_vessels"]:
        return is_any_role(head[-1])
    if len(head) > 1 and head[0] in _BEFORE_SURNAMES and not _has_owner(head):
        return True
    if head[-1] == "voice":
        return not _is_a_machines_voice(head[:-1])
    if head[0] in ("all", "both", "several") or head[-1] in WORDS["crowds"]:
        return False
    return _is_surname_after_name(head) or not (head[-1] in _THINGS or _is_plural(head[-1]))


@lru_cache(maxsize=8192)
def is_a_name(label: str) -> bool:
    """Tell a person's name from everything else.

    >>> [is_a_name(cue) for cue in ("MISS BISHOP", "GIRL EIGHT", "NURSE B", "PRETTY REDHEAD")]
    [True, False, False, False]
    """
    words = words_of(label)
    if not words or not is_a_person(label):
        return False
    if _has_owner(words) or _NUMBER_OR_OWNER.search(label):
        return False
    if len(words) > 1 and words[0] in _BEFORE_SURNAMES:
        return True
    if len(words) == 2 and words[1] in WORDS["roles_as_surnames"] and _leads_to_surname(*words):
        return True
    if _COMPOUND_ADJECTIVE.search(label) and not is_first_name(words[-1]):
        return False
    return is_named(label) and not _describes(words)


def is_any_role(word: str) -> bool:
    """Tell whether a lower-case word is a role, by the thesis's list or by ours."""
    return is_role(word) or word in _FURTHER_ROLES or word.endswith(_ROLE_ENDINGS)


def is_a_womans_name(word: str) -> bool:
    """Tell whether a word is an established first name that mostly women bear."""
    return is_first_name(word) and load_dictionary().births(word).gender is Gender.FEMALE


def may_be_part_of_name(word: str) -> bool:
    """Tell whether a lower-case word that stands next to a name could belong to it."""
    known = (_ADJECTIVES, _THINGS, WORDS["beside_names"], WORDS["prepositions"])
    return not is_any_role(word) and not any(word in words for words in known)


def _head_phrase(words: list[str]) -> list[str]:
    """Return what says who speaks: WOMAN of WOMAN ON TV, and COMPUTER of COMPUTER 2."""
    if words[:2] == ["voice", "of"]:
        words = words[2:]
    ends = (i for i, word in enumerate(words) if i and word in WORDS["prepositions"])
    head = words[: next(ends, None)]
    if len(head) > 1 and (_numbers(head[-1]) or head[-1] == "over"):
        return head[:-1]
    return head


def _numbers(word: str) -> bool:
    return word[0].isdigit() or len(word) == 1 or word in WORDS["small_numbers"]


def _has_owner(words: list[str]) -> bool:
    return any(word.endswith("'s") for word in words)


def _is_a_machines_voice(words: list[str]) -> bool:
    """A RADIO VOICE is someone's, and so is ANN'S RECORDED VOICE."""
    plain = {word.removesuffix("'s") for word in words}
    if plain & (WORDS["minds"] | WORDS["vessels"] | {"machine", "elevator"}):
        return True
    return not _has_owner(words) and not plain.isdisjoint(WORDS["artificial"])


def _is_surname_after_name(words: list[str]) -> bool:
    """ANNA KITCHEN and SERGEANT DECK are people, but the CAPTAIN'S CABIN is not."""
    if len(words) != 2 or words[1] in _MACHINES or words[1] in PLURALS:
        return False
    if words[0] in TITLES:
        return words[0] not in NOUNS and not _is_plural(words[1])
    return not _is_plural(words[1]) and words[0] not in _ADJECTIVES and is_first_name(words[0])


def _leads_to_surname(first: str, last: str) -> bool:
    """MAJOR WHITE and JOHN KING have names. LORD BISHOP and YOUNG KING do not."""
    if first in TITLES:
        return not is_role(last)
    return first not in _ADJECTIVES and is_first_name(first) and not is_any_role(first)


def _is_plural(word: str) -> bool:
    if word in PLURALS:
        return True
    if not word.endswith("s") or word.endswith(("ss", "'s")) or len(word) < 4:
        return False
    if word in WORDS["plural_surnames"]:
        return False
    is_plural = is_any_role(word[:-1]) or (word.endswith(("sses", "ches")) and is_role(word[:-2]))
    return is_plural and not is_first_name(word)


def _describes(words: list[str]) -> bool:
    """Tell whether the words say which one, in a way that the thesis's rule misses."""
    if words[0] in WORDS["which_one"] and words[0] not in ("a", "an", "man"):
        return _BEFORE_SURNAMES.isdisjoint(words[1:2])
    if words[0] in ("a", "an") and len(words) > 1 and is_any_role(words[1]):
        return True
    if is_any_role(words[-1]) or all(word in _ADJECTIVES for word in words):
        return True
    if len(words) > 1 and words[-1] in WORDS["small_numbers"]:
        return True
    return any(is_any_role(word) and _says_more(word, after) for word, after in pairwise(words))


def _says_more(role: str, after: str) -> bool:
    """As in NURSE B, GIRL BEHIND COUNTER and WOMAN GIVING BIRTH, but not NURSE MANNING."""
    if after in WORDS["prepositions"] or after == "who":
        return True
    if role in TITLES:
        return after in ("a", "b", "c")
    return len(after) == 1 or (role in NOUNS and after.endswith("ing"))
