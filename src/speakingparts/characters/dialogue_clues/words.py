"""The words that show gender in speech."""

from functools import lru_cache

from speakingparts.characters.first_names import load_dictionary
from speakingparts.characters.gender.own_name import clear_gender
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS, TITLES
from speakingparts.model import Gender

ADDRESSES = {
    word: gender for gender in (Gender.FEMALE, Gender.MALE) for word in WORDS[f"{gender}_addresses"]
}
SIRS = {"sir": Gender.MALE, "ma'am": Gender.FEMALE}


@lru_cache(maxsize=8192)
def gender_of_first_name(word: str) -> Gender:
    """Return the gender of a lower-case word that is clearly a first name, or else unknown."""
    if word in WORDS["not_first_names"] or word in TITLES or word in NOUNS:
        return Gender.UNKNOWN
    return clear_gender(word, load_dictionary())


def goes_with_a_surname(title: str) -> bool:
    """Tell "Sergeant" and "Mr." from "Aunt" and "Sir"."""
    is_rank = TITLES.get(title) is Gender.UNKNOWN and title not in WORDS["titles_of_first_names"]
    return is_rank or title in WORDS["titles_of_surnames"]
