"""Gender from all the evidence at once, with a confidence.

Each piece of evidence is log-odds for female against male, and they add up.
`python -m speakingparts.study.gender` fits the weights.

"They", a job and the sex of a spouse are no evidence. `non-binary` is never inferred.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from speakingparts.characters.casts.credits import Credit, credit_of
from speakingparts.characters.first_names import NameDictionary
from speakingparts.characters.gender.evidence import (
    CAST_ODDS,
    SIGN,
    Reason,
    Weights,
    background_of,
    from_clues,
    load_weights,
    reasons_for,
)
from speakingparts.characters.gender.own_name import has_telling_ending
from speakingparts.characters.gender.steps import GenderSettings, WithDictionary
from speakingparts.model import Character, Gender, Work
from speakingparts.model.characters import GenderSource, gender_shown

# Log-odds for female against male, and where they come from.
WeighedReason = tuple[float, str]

# Names and speeches together never outweigh what is said outright: people go in disguise.
_MOST_AGAINST_OUTRIGHT = 4.0
# Hints fail together in works unlike the films that the weights come from. This is 89%.
_MOST_FROM_HINTS = 2.1
# Only a gender that the file states is certain.
_MOST_CONFIDENCE = 0.999
# Where a work and the rest of its series disagree, one of them misleads, so a verdict has to ask.
_IN_CONFLICT = 0.7


class ByLogOdds(WithDictionary):
    """Our step `gender`: all the evidence at once, with a confidence."""

    def __call__(self, work: Work, cast: Sequence[Credit]) -> Work:
        return assign_genders(work, self.dictionary, cast, self.settings)


def assign_genders(
    work: Work,
    dictionary: NameDictionary,
    cast: Sequence[Credit],
    settings: GenderSettings,
    weights: Weights | None = None,
) -> Work:
    """Weigh titles, first names, the cast list and the clues for every character.

    What a work's own text shows beats what the other episodes of its series show.
    """
    weights = weights or load_weights()

    def decide(character: Character) -> Character:
        shown = gender_shown(character.clues)
        elsewhere = list(from_clues([clue for clue in character.clues if clue.elsewhere]))
        if SIGN.get(shown, 0) * _total(elsewhere, weights) >= 0:
            return weighed(character)
        own_clues = tuple(clue for clue in character.clues if not clue.elsewhere)
        alone = replace(weighed(replace(character, clues=own_clues)), clues=character.clues)
        if alone.gender is not shown:  # one stray clue against a name, say
            pooled = weighed(character)
            return pooled if pooled.gender is alone.gender else _in_conflict(pooled)
        return alone if alone.stated_gender else _in_conflict(alone, elsewhere)

    def weighed(character: Character) -> Character:
        if not character.is_person:
            return _unknown(character, "not a person")
        if stated := character.stated_gender:
            why = f"stated by {stated.word}"
            return replace(
                character,
                gender=stated.gender,
                confidence=1.0,
                evidence=why,
                gender_from=GenderSource.FILE,
            )
        credit = credit_of(character, cast, settings.cast_similarity)
        if credit:
            character = replace(character, gender_from=GenderSource.CAST_LIST)
        if credit and credit.gender is Gender.NONBINARY:
            why = f"cast list: {credit.character}"
            return replace(
                character, gender=credit.gender, confidence=_probability(CAST_ODDS), evidence=why
            )
        reasons = reasons_for(character, dictionary)
        if credit:
            why = f"cast list: {credit.character} ({credit.gender})"
            reasons.append(Reason(why, outright=CAST_ODDS * SIGN[credit.gender]))
        if not reasons and not has_telling_ending(character, dictionary):
            return _unknown(character, "no evidence")
        background = background_of(character, dictionary)
        return _settled(character, reasons, background, weights, settings.certainty)

    return replace(work, characters=tuple(map(decide, work.characters)))


def weigh(character: Character, dictionary: NameDictionary) -> list[WeighedReason]:
    """Return the evidence that the text and the dictionary give."""
    weights = load_weights()
    return [(weights.odds(reason), reason.text) for reason in reasons_for(character, dictionary)]


def _unknown(character: Character, why: str) -> Character:
    return replace(character, gender=Gender.UNKNOWN, confidence=None, evidence=why)


def _in_conflict(character: Character, overruled: Sequence[Reason] = ()) -> Character:
    against = "; ".join(reason.text for reason in overruled)
    return replace(
        character,
        confidence=character.confidence and min(character.confidence, _IN_CONFLICT),
        evidence=f"{character.evidence}; against {against}" if against else character.evidence,
    )


def _settled(
    character: Character,
    evidence: Sequence[Reason],
    background: Sequence[Reason],
    weights: Weights,
    certainty: float,
) -> Character:
    reasons = [*evidence, *background]
    odds = _total(reasons, weights)
    confidence = _probability(abs(odds))
    gender = Gender.FEMALE if odds > 0 else Gender.MALE
    weightiest_first = sorted(reasons, key=lambda reason: -abs(weights.odds(reason)))
    why = "; ".join(reason.text for reason in weightiest_first if reason.text)
    # That most characters are men, or how a name ends, is no reason to overrule what little the
    # text shows of this one.
    shown = _total([reason for reason in reasons if reason.text], weights)
    if _total(evidence, weights) * odds < 0:
        shown = 0
    if odds * shown <= 0:
        return _unknown(character, f"too little evidence: {why}")
    if confidence < certainty:
        gender, why = Gender.UNKNOWN, f"leans {gender}: {why}"
    return replace(character, gender=gender, confidence=confidence, evidence=why)


def _total(reasons: Sequence[Reason], weights: Weights) -> float:
    outright = sum(reason.outright for reason in reasons)
    narrated = sum(weights.odds(reason) for reason in reasons if reason.is_narrated)
    hints = sum(weights.odds(reason) for reason in reasons if reason.is_weak)
    firm = sum(map(weights.odds, reasons)) - outright - narrated - hints
    rest = firm + _limited(hints, _MOST_FROM_HINTS)
    if outright * rest < 0:
        rest = _limited(rest, _MOST_AGAINST_OUTRIGHT)
    return outright + narrated + rest


def _limited(odds: float, most: float) -> float:
    return max(-most, min(odds, most))


def _probability(odds: float) -> float:
    return min(round(1 / (1 + math.exp(-odds)), 3), _MOST_CONFIDENCE)
