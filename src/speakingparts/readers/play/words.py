"""The word lists of plays."""

from speakingparts.language import words as names
from speakingparts.language.lexicon import WORDS
from speakingparts.model import Gender

Words = tuple[str, ...]

GENDERED_NOUNS = (
    names.NOUNS
    | dict.fromkeys(WORDS["female_stage_roles"], Gender.FEMALE)
    | dict.fromkeys(WORDS["male_stage_roles"], Gender.MALE)
)


def is_role(word: str) -> bool:
    """Tell whether a lower-case word says what someone in a play is, rather than who."""
    singular = word.removesuffix("s")
    if names.is_role(word) or word in WORDS["stage_roles"] or word in GENDERED_NOUNS:
        return True
    return singular in WORDS["stage_roles"] or singular in GENDERED_NOUNS
