"""A logistic regression in which no clue can count against the gender that it shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from speakingparts.characters.gender.evidence import (
    FEATURES,
    PRIORS,
    SORTS_OF_NAME,
    background_of,
    reasons_for,
)
from speakingparts.characters.gender.weights import Weights
from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.model import ClueKind, Gender
from speakingparts.study.gender.gold import GoldWork

# Some labels are wrong whatever the evidence: a part was recast, or matched to the wrong credit.
_WRONG_LABELS = 0.005
_RIDGE = 0.3
# Nine in ten film characters without a first name are men. Other works have more women.
_MOST_PRIOR = dict(zip(PRIORS, (0.9, 0.2, 0.4), strict=True))
# A film's crowded scenes hide who is meant. In a small cast, one "Mother" or "Ms." is enough.
_LEAST_WEIGHT = {
    f"{kind}: margin": 1.5 for kind in (ClueKind.CALLED, ClueKind.SPOKEN_TITLE, ClueKind.SIR)
}


@dataclass(frozen=True)
class LabelledCharacter:
    """A character's value for each of `FEATURES`, and the truth."""

    values: Sequence[float]
    is_female: bool


def examples_of(labelled: GoldWork) -> list[LabelledCharacter]:
    """Return the labelled people who have evidence, but none that says their gender outright."""
    dictionary, examples = load_dictionary(), []
    for character in labelled.work.characters:
        if character.name not in labelled.genders or not character.is_person:
            continue
        reasons = reasons_for(character, dictionary)
        if reasons and not any(reason.outright for reason in reasons):
            reasons += background_of(character, dictionary)
            values = {name: value for one in reasons for name, value in one.features.items()}
            is_female = labelled.genders[character.name] is Gender.FEMALE
            examples.append(
                LabelledCharacter([values.get(name, 0) for name in FEATURES], is_female)
            )
    return examples


def fit(examples: Iterable[LabelledCharacter]) -> Weights:
    """Return the weights under which the labels are likeliest."""
    towards_truth = np.array([np.multiply(e.values, 1 if e.is_female else -1) for e in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        right = expit(towards_truth @ weights)
        likelihood = _WRONG_LABELS + (1 - 2 * _WRONG_LABELS) * right
        slope = (1 - 2 * _WRONG_LABELS) * right * (1 - right) / likelihood
        value = _RIDGE * weights @ weights - np.log(likelihood).sum()
        return value, 2 * _RIDGE * weights - slope @ towards_truth

    bounds = [(_LEAST_WEIGHT.get(name, 0), _most_weight(name)) for name in FEATURES]
    best = minimize(loss, np.zeros(len(FEATURES)), jac=True, bounds=bounds, method="L-BFGS-B")
    return Weights(dict(zip(FEATURES, best.x.round(2).tolist(), strict=True)))


def _most_weight(feature: str) -> float | None:
    """A name says no more about a character than it does about the people who have it."""
    if feature.partition(":")[0] in SORTS_OF_NAME:
        return 1
    return _MOST_PRIOR.get(feature)
