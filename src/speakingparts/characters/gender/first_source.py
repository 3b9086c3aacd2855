"""Gender as the thesis assigns it: Algorithm 3.1, after the clues of section 4.4."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from speakingparts.characters.casts.credits import Credit, find_credit
from speakingparts.characters.first_names import NameDictionary
from speakingparts.characters.gender.steps import GenderSettings, WithDictionary
from speakingparts.language.words import TITLES, words_of
from speakingparts.model import Character, ClueKind, Gender, Work
from speakingparts.model.characters import GenderSource


class FoundGender(NamedTuple):
    """A gender, with why in words."""

    gender: Gender
    reason: str
    source: GenderSource = GenderSource.INFERENCE


class ByFirstSource(WithDictionary):
    """The thesis's step `gender`: the first source that knows a name decides."""

    def __call__(self, work: Work, cast: Sequence[Credit]) -> Work:
        return assign_genders(work, self.dictionary, cast, self.settings)


def assign_genders(
    work: Work,
    dictionary: NameDictionary | None,
    cast: Sequence[Credit],
    settings: GenderSettings,
) -> Work:
    """Give each named character the gender of the first source that knows it.

    The order is titles, pronouns, dictionary, cast list. The thesis's screenplay parser collects
    no clues, so for a script only the last two apply.
    """

    def decide(character: Character) -> FoundGender:
        if stated := character.stated_gender:
            return FoundGender(stated.gender, f"stated by {stated.word}", GenderSource.FILE)
        if not character.named:
            return FoundGender(Gender.UNKNOWN, "a role, not a name")
        return (
            _from_clues(character, ClueKind.TITLE)
            or _from_clues(character, ClueKind.PRONOUN)
            or (dictionary and _from_dictionary(character, dictionary, settings.certainty))
            or _from_cast(character, cast, settings.cast_similarity)
            or FoundGender(Gender.UNKNOWN, "no source knows this name")
        )

    characters = []
    for character in work.characters:
        gender, reason, source = decide(character)
        characters.append(replace(character, gender=gender, evidence=reason, gender_from=source))
    return replace(work, characters=tuple(characters))


def _from_clues(character: Character, kind: ClueKind) -> FoundGender | None:
    clues = [clue for clue in character.clues if clue.kind is kind and not clue.elsewhere]
    votes: Counter[Gender] = Counter()
    for clue in clues:
        votes[clue.gender] += clue.count
    if votes[Gender.FEMALE] == votes[Gender.MALE]:
        return None
    seen = ", ".join(f"{clue.word} ×{clue.count}" for clue in clues)
    return FoundGender(votes.most_common(1)[0][0], f"{kind}s: {seen}")


def _from_dictionary(
    character: Character, dictionary: NameDictionary, certainty: float
) -> FoundGender | None:
    for name in character.names:
        first = next(iter(words_of(name)), "")
        births = dictionary.births(first)
        if first not in TITLES and births.certainty >= certainty:
            return FoundGender(
                births.gender, f"{births.certainty:.0%} of people called {first.title()}"
            )
    return None


def _from_cast(
    character: Character, cast: Sequence[Credit], similarity: float
) -> FoundGender | None:
    untitled = dropwhile(lambda word: TITLES.get(word) is Gender.UNKNOWN, words_of(character.name))
    credit = find_credit(character.name, cast, similarity)
    credit = credit or find_credit(" ".join(untitled), cast, similarity)
    if credit is None or credit.gender is Gender.UNKNOWN:
        return None
    return FoundGender(credit.gender, f"cast list: {credit.character}", GenderSource.CAST_LIST)
