"""Words that tell speakers from credits, and places from directions."""

import re
from functools import lru_cache

from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of

_SENTENCE_ENDS = tuple('.!?…)]"”♪')
_MOST_WORDS_OF_A_NAME = 5
_MOST_WORDS_OF_A_FIELD = 6
_GREETING = re.compile(r"(?i)(?:my )?dear(?:est)? ")
_JOINING = re.compile(r"and|of|the|d[aeiu]|del|della|der|l[ae]|v[ao]n|bin|al|[dl]['’].*")


def _inflected(stem: str) -> set[str]:
    """Return the forms in -ing and -ed, with spellings that do not exist and do no harm."""
    roots = (stem.removesuffix("e"), stem + stem[-1])
    return {root + ending for root in roots for ending in ("ing", "ed")}


def _third_person(stem: str) -> str:
    if stem.endswith(("s", "sh", "ch", "z", "o")) and not stem.endswith("oo"):
        return stem + "es"
    return re.sub(r"(?<![aeiou])y$", "ie", stem) + "s"


FINITE_VERBS = frozenset(map(_third_person, WORDS["actions"]))
HAPPENINGS = FINITE_VERBS.union(
    WORDS["actions"], WORDS["sounds"], *map(_inflected, WORDS["actions"])
)


@lru_cache(maxsize=4096)
def _phrase(label: str) -> str:
    return "_".join(words_of(label))


def is_credit(label: str) -> bool:
    """Tell a label such as "Written by"."""
    return _phrase(label).endswith("_by")


def is_not_speech(label: str) -> bool:
    """Tell a credit, or a label such as "Stage Directions"."""
    return _phrase(label) in WORDS["not_speech"] or is_credit(label)


def is_field(label: str, value: str) -> bool:
    """Tell a credit, a header's field, a camera direction or a letter's greeting.

    >>> is_field("Airdate", "6 May"), is_field("Director", "Al Roe"), is_field("Director", "Cut!")
    (True, True, False)
    """
    if _phrase(label) in WORDS["fields"] or is_not_speech(label):
        return True
    if _phrase(label).rpartition("_")[2] in WORDS["camera_labels"] or _GREETING.match(label):
        return True
    if _phrase(label) not in WORDS["fields_or_roles"] or not value or value[0].islower():
        return False
    is_short = len(value.split()) <= _MOST_WORDS_OF_A_FIELD
    return is_short and not ends_sentence(value) and not value.endswith(("-", "—", ","))


@lru_cache(maxsize=4096)
def looks_like_name(label: str) -> bool:
    """Tell a few capitalised words from the start of a sentence.

    >>> [looks_like_name(s) for s in ("Ada van Quill", "GUARD #2", "Here is why", "Remember")]
    [True, True, False, False]
    """
    words = label.split()
    if (
        not 0 < len(words) <= _MOST_WORDS_OF_A_NAME
        or words[0].lower() in WORDS["not_names_in_labels"]
    ):
        return False
    is_capitalised = all(not word[0].islower() or _JOINING.fullmatch(word) for word in words)
    return is_capitalised and not label.islower()


def ends_sentence(text: str) -> bool:
    """Tell whether a line of speech is complete, or breaks off."""
    return text.rstrip("'’").endswith(_SENTENCE_ENDS)
