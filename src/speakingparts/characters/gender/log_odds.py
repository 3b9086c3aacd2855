"""Gender from all the evidence at once, with a confidence.

Each piece of evidence is log-odds for female against male, and they add up. docs/methods.md has
the weights' origin and the accuracy.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.names.dictionary import NameDictionary
from speakingparts.characters.names.words import MODIFIERS, NOUNS, TITLES, is_role, words_of
from speakingparts.model import Character, ClueKind, Gender, Work

# Log-odds for female against male, and where they come from.
WeighedReason = tuple[float, str]

_SIGN = {Gender.FEMALE: 1, Gender.MALE: -1}
# Most people who speak in films are men, and more so among those known by surname or by a job.
_PRIOR = -0.9
_TITLE = 8.0
_CAST = 6.5
# Multiplies (female - male) / sqrt(female + male), from the counts of each kind of clue.
_CLUES = {
    ClueKind.PRONOUN: 1.9,
    ClueKind.NOUN: 2.4,
    ClueKind.ADDRESS: 1.0,
    ClueKind.TITLE: _TITLE,
    ClueKind.LISTED: _CAST,
}
# Made-up bearers of each gender, so that a name which five people have says little.
_SMOOTHING = 40
_MOST_FROM_NAME = 4.0
# How far to trust that a word is a first name. After a title it is mostly a surname.
_TRUST_IN_FULL_NAME, _TRUST_ALONE, _TRUST_AFTER_TITLE = 1.0, 0.95, 0.4


def assign_genders(
    work: Work, dictionary: NameDictionary, cast: Sequence[Credit], settings: GenderSettings
) -> Work:
    """Weigh titles, first names, the cast list and the reader's clues for every character."""

    def decide(character: Character) -> Character:
        if stated := character.stated_gender:
            why = f"stated by {stated.word}"
            return replace(character, gender=stated.gender, confidence=1.0, evidence=why)
        credit = _find_credit(character, cast, settings.cast_similarity)
        if credit and credit.gender is Gender.NONBINARY:
            why = f"cast list: {credit.character}"
            return replace(
                character, gender=credit.gender, confidence=_probability(_CAST), evidence=why
            )
        evidence = weigh(character, dictionary)
        if credit:
            why = f"cast list: {credit.character} ({credit.gender})"
            evidence.append((_CAST * _SIGN[credit.gender], why))
        if not evidence:
            return replace(
                character, gender=Gender.UNKNOWN, confidence=None, evidence="no evidence"
            )
        odds = _PRIOR + sum(weight for weight, _ in evidence)
        confidence = _probability(abs(odds))
        gender = Gender.FEMALE if odds > 0 else Gender.MALE
        why = "; ".join(text for _, text in sorted(evidence, key=lambda item: -abs(item[0])))
        if confidence < settings.certainty:
            gender, why = Gender.UNKNOWN, f"leans {gender}: {why}"
        return replace(character, gender=gender, confidence=confidence, evidence=why)

    return replace(work, characters=tuple(map(decide, work.characters)))


def weigh(character: Character, dictionary: NameDictionary) -> list[WeighedReason]:
    """Return the evidence that the text and the dictionary give."""
    return [*_from_name(character, dictionary), *_from_clues(character)]


def _probability(odds: float) -> float:
    return round(1 / (1 + math.exp(-odds)), 3)


def _from_name(character: Character, dictionary: NameDictionary) -> Iterator[WeighedReason]:
    if word := _gendered_word(character):
        yield _TITLE * _SIGN[NOUNS.get(word) or TITLES[word]], f"called {word.upper()}"
    elif character.named and (first := _first_name(character)):
        name, trust = first
        births = dictionary.births(name)
        odds = math.log((births.female + _SMOOTHING) / (births.male + _SMOOTHING))
        if births.total:
            bearers = f"{births.total:,} people called {name.title()}"
            share = f"{births.certainty:.0%} of {bearers} are {births.gender}"
            yield trust * max(-_MOST_FROM_NAME, min(odds, _MOST_FROM_NAME)), share


def _gendered_word(character: Character) -> str | None:
    """Return the title of a name, or the noun of a role: MOTHER in TOM'S MOTHER AT THE DOOR."""
    words = words_of(character.name)
    if character.named:
        return next((word for word in words[:-1] if TITLES.get(word) in _SIGN), None)
    owners = [index for index, word in enumerate(words) if word.endswith("'s")]
    if owners:
        words = words[owners[-1] + 1 :]
    for word, after in pairwise([*words, ""]):
        if word in NOUNS or TITLES.get(word) in _SIGN:
            return word
        if is_role(word) and after in MODIFIERS:
            break
    return None


def _could_be_name(word: str) -> bool:
    return not (word in TITLES or word in MODIFIERS or is_role(word) or word.endswith("'s"))


def _first_name(character: Character) -> tuple[str, float] | None:
    """Return the likeliest first name, and how far to trust that it is one."""
    candidates = []
    letters = "".join(words_of(character.name))
    for name in character.names:
        words = words_of(name)
        if name != character.name and "".join(words) == letters:  # a stray space
            continue
        proper = [word for word in words if _could_be_name(word)] or words[-1:]
        if len(proper) > 1:
            candidates.append((proper[0], _TRUST_IN_FULL_NAME))
        elif any(word in TITLES for word in words[:-1]):
            candidates.append((proper[0], _TRUST_AFTER_TITLE))
        elif proper:
            candidates.append((proper[0], _TRUST_ALONE))
    return max(candidates, key=lambda candidate: candidate[1], default=None)


def _from_clues(character: Character) -> Iterator[WeighedReason]:
    for kind, weight in _CLUES.items():
        clues = [clue for clue in character.clues if clue.kind is kind]
        female, male = (sum(c.count for c in clues if c.gender is gender) for gender in _SIGN)
        if clues:
            seen = ", ".join(f"{clue.word} ×{clue.count}" for clue in clues)
            yield weight * (female - male) / math.sqrt(female + male), f"{kind}: {seen}"


def _find_credit(character: Character, cast: Sequence[Credit], similarity: float) -> Credit | None:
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
