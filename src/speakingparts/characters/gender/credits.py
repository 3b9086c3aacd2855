"""Finding the credit that gives a character's gender."""

from collections.abc import Sequence

from speakingparts.characters.casts.credits import Credit
from speakingparts.language.words import TITLES, words_of
from speakingparts.model import Character, Gender


def credit_of(character: Character, cast: Sequence[Credit], similarity: float) -> Credit | None:
    """Match any of a character's names. Several matches will do if they agree on gender."""
    if not cast:
        return None
    for name in sorted(character.names, key=len, reverse=True):
        untitled = [word for word in words_of(name) if TITLES.get(word) is not Gender.UNKNOWN]
        words = tuple(untitled or words_of(name))
        matches = [credit for credit in cast if credit.words == words]
        if not matches and character.named and words:
            matches = _loose_matches(name, words, cast, similarity)
        genders = {credit.gender for credit in matches}
        if len(genders) == 1 and Gender.UNKNOWN not in genders:
            return matches[0]
    return None


def _loose_matches(
    name: str, words: tuple[str, ...], cast: Sequence[Credit], similarity: float
) -> list[Credit]:
    """Return the credits that begin with the words, else that have them, else of like spelling."""
    parts = [credit for credit in cast if not credit.is_relative]
    if beginning := [credit for credit in parts if credit.words[: len(words)] == words]:
        return beginning
    containing = [
        credit
        for credit in parts
        if set(words) <= set(credit.words) and "mrs" not in set(credit.words) - set(words)
    ]
    if containing or len(name) <= 4:
        return containing
    return [credit for credit in parts if credit.is_spelt_like(words, similarity)]
