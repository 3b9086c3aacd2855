"""What a character's own name says about gender."""

import math
import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from speakingparts.characters.first_names import (
    LEAST_TELLING_BEARERS,
    Births,
    NameDictionary,
    gender_of_first_name,
    is_first_name,
    load_dictionary,
    register_key,
)
from speakingparts.characters.personhood import is_a_name, load_personhood_model
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import MODIFIERS, NOUNS, TITLES, is_role, words_of
from speakingparts.model import Character, ClueKind, Gender

_ENDINGS = {gender: tuple(WORDS[f"{gender}_endings"]) for gender in (Gender.FEMALE, Gender.MALE)}
# Made-up bearers of each gender, so that a name which five people have says little.
_SMOOTHING = 40
# The registers themselves have one entry in 200 under the wrong sex.
_MOST_ODDS = 4.0
_MOST_ODDS_OF_BOTH_SEXES = 1.9
# Between these numbers of bearers a name goes from rare to common.
_RARE, _COMMON = 300, 20_000
_HYPHEN = re.compile(r"[-‐‑]")
# A Korean or Chinese name opens with the family's: "Kim Ji-woo" is no Kim, but a Jiwoo.
_SYLLABLE = r"[^\W\daeiou]{0,2}[aeiouwy]{1,3}(?:ng|rk|[klmnph])?"
_FAMILY_NAME_FIRST = re.compile(rf"(?i){_SYLLABLE} ({_SYLLABLE})[-‐‑]({_SYLLABLE})")


class Use(IntEnum):
    """How a word is used in a name. The higher, the more surely it is a first name."""

    SURNAME = 0
    PERHAPS_SURNAME = 1
    ALONE = 2
    IN_FULL_NAME = 3


@dataclass(frozen=True)
class FirstName:
    """The word of a name that is likeliest to be a first name."""

    word: str
    use: Use
    births: Births
    is_of_both_sexes: bool

    @property
    def odds(self) -> float:
        """The log-odds that a bearer is female."""
        most = _MOST_ODDS_OF_BOTH_SEXES if self.is_of_both_sexes else _MOST_ODDS
        odds = math.log((self.births.female + _SMOOTHING) / (self.births.male + _SMOOTHING))
        return max(-most, min(odds, most))

    @property
    def commonness(self) -> float:
        """From 0 for a rare name to 1 for a common one."""
        return min(math.log(max(self.births.total, _RARE) / _RARE, _COMMON / _RARE), 1)

    @property
    def is_weak(self) -> bool:
        return (
            self.use < Use.ALONE
            or self.is_of_both_sexes
            or self.births.total < LEAST_TELLING_BEARERS
        )

    @property
    def gender_of_ending(self) -> Gender:
        fitting = (gender for gender, endings in _ENDINGS.items() if self.word.endswith(endings))
        return next(fitting, Gender.UNKNOWN)

    def __str__(self) -> str:
        births = self.births
        said = f"{births.certainty:.0%} of {births.total:,} people called {self.word.title()}"
        said += f" are {births.gender}"
        if self.use < Use.ALONE:
            return f"{said}, but it may be a surname"
        if register_key(self.word) in WORDS["names_of_both_sexes"]:
            return f"{said}, but elsewhere both sexes have the name"
        if self.is_of_both_sexes:
            return f"{said}, but it is only the second half of the name"
        return said


def _has_name(character: Character) -> bool:
    """RUTH 2 counts as no named character, but her name shows a gender."""
    words = [word for word in words_of(character.name) if not word.isdigit()]
    is_led_by_a_name = bool(words) and gender_of_first_name(words[0]) is not Gender.UNKNOWN
    return character.named or (is_led_by_a_name and is_a_name(" ".join(words)))


def gendered_word(character: Character) -> str | None:
    """Return the title of a name, or the noun of a role: MOTHER in TOM'S MOTHER AT THE DOOR."""
    words = words_of(character.name)
    if _has_name(character) and not (len(words) == 1 and words[0] in WORDS["relatives"]):
        return next((word for word in words[:-1] if _is_gendered_title(word)), None)
    owners = [index for index, word in enumerate(words) if word.endswith("'s")]
    if owners:
        words = words[owners[-1] + 1 :]
    for word, after in pairwise([*words, ""]):
        if word in NOUNS or _is_gendered_title(word):
            return word
        if is_role(word) and after in MODIFIERS:
            break
    return None


def first_name_of(character: Character, dictionary: NameDictionary) -> FirstName | None:
    """Return the likeliest first name among all of a character's names. A role has none."""
    if not _has_name(character):
        return None
    is_surname = any(clue.kind is ClueKind.SURNAME for clue in character.clues)
    letters = "".join(words_of(character.name))
    candidates = []
    for name in character.names:
        has_stray_space = name != character.name and "".join(words_of(name)) == letters
        if words_of(name) and not has_stray_space:
            candidates.append(_first_name_in(name, dictionary, is_surname))
    return max(candidates, key=lambda candidate: candidate.use, default=None)


def has_telling_ending(character: Character, dictionary: NameDictionary) -> bool:
    """Tell whether a name shows a gender even if nobody in the registers has it: LIGARIUS."""
    first = first_name_of(character, dictionary)
    return first is not None and first.word.endswith(tuple(WORDS["telling_endings"]))


def _is_gendered_title(word: str) -> bool:
    return TITLES.get(word, Gender.UNKNOWN) is not Gender.UNKNOWN


def _could_be_name(word: str) -> bool:
    return not (word in TITLES or word in MODIFIERS or is_role(word) or word.endswith("'s"))


def _is_an_epithet(word: str) -> bool:
    return word in load_personhood_model().ordinary and not load_dictionary().births(word).total


def _without_rank(words: list[str]) -> list[str]:
    """Drop a rank of several words, as in LANCE CORPORAL ANN HALE. ANN KING has none."""
    titles = [index for index, word in enumerate(words[:-1]) if word in TITLES]
    return words[titles[-1] + 1 :] if titles else words


def _first_name_in(name: str, dictionary: NameDictionary, is_surname: bool) -> FirstName:
    if syllables := _FAMILY_NAME_FIRST.fullmatch(name):
        name = "".join(syllables.groups())
    surname, _, given = name.partition(", ")
    words = words_of(f"{given} {surname}" if is_first_name(given.partition(" ")[0]) else name)
    first, *rest = [word for word in _without_rank(words) if _could_be_name(word)] or words[-1:]
    if len(rest) == 1 and _is_an_epithet(first) and is_first_name(rest[0]):
        first = rest.pop()  # SLEEPY RUTH is a Ruth
    is_of_both_sexes = register_key(first) in WORDS["names_of_both_sexes"]
    is_double = bool(rest) and any(
        _HYPHEN.search(part) and words_of(part)[:2] == [first, rest[0]] for part in name.split()
    )
    # JEAN-PIERRE is known by the second half, and so is JEAN PIERRE DUVAL.
    if is_of_both_sexes and (is_double or len(rest) > 1) and dictionary.births(rest[0]).total:
        return FirstName(rest[0], Use.IN_FULL_NAME, dictionary.births(rest[0]), True)
    if len(rest) > is_double:
        use = Use.IN_FULL_NAME
    elif is_surname or any(word in TITLES for word in words[:-1]):
        use = Use.SURNAME
    elif first in WORDS["first_names_as_surnames"]:
        use = Use.PERHAPS_SURNAME
    else:
        use = Use.ALONE
    return FirstName(first, use, dictionary.births(first), is_of_both_sexes)
