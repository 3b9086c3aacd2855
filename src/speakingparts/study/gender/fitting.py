"""Fits the weights of the evidence on gender, and measures how often a gender is right.

It is a logistic regression in which no clue can count against the gender that it shows.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from speakingparts.characters.first_names import load_dictionary
from speakingparts.characters.gender.evidence import (
    FEATURES,
    PRIORS,
    SORTS_OF_NAME,
    Weights,
    background_of,
    reasons_for,
)
from speakingparts.characters.gender.log_odds import assign_genders
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.model import ClueKind, Gender
from speakingparts.study.gender.gold import GoldWork

# Some labels are wrong whatever the evidence: a part was recast, or matched to the wrong credit.
_WRONG_LABELS = 0.005
_RIDGE = 0.3
# Nine in ten film characters without a first name are men. Other works have more women.
_MOST_PRIOR = dict(zip(PRIORS, (0.9, 0.2, 0.4), strict=True))
# The text beats the name: at this weight, one description outweighs the commonest of names.
_MOST_AGAINST_THE_TEXT = 0.15
# A film's crowded scenes hide who is meant. In a small cast, one "Mother" or "Ms." is enough.
_LEAST_WEIGHT = {
    f"{kind}: margin": 1.5
    for kind in (ClueKind.CALLED, ClueKind.SPOKEN_TITLE, ClueKind.FULL_NAME, ClueKind.SIR)
}

_BANDS = (0.7, 0.8, 0.9, 0.95, 0.99, 1.0)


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
    if feature.startswith("contradicted name"):
        return _MOST_AGAINST_THE_TEXT
    if feature.partition(":")[0] in SORTS_OF_NAME:
        return 1
    return _MOST_PRIOR.get(feature)


def marked(works: Iterable[GoldWork], weights: Weights | None = None) -> pd.DataFrame:
    """Return a row for each labelled speaker, with the gender inferred without a cast list."""
    rows = []
    for labelled in works:
        work = assign_genders(labelled.work, load_dictionary(), (), GenderSettings(), weights)
        lines = Counter(turn.speaker for turn in work.turns)
        rows += [
            {
                "work": work.name,
                "character": one.name,
                "lines": lines[one.name],
                "truth": labelled.genders[one.name],
                "gender": one.gender,
                "confidence": one.confidence,
                "evidence": one.evidence,
            }
            for one in work.characters
            if one.name in labelled.genders and lines[one.name]
        ]
    return pd.DataFrame(rows)


def by_lines(marks: pd.DataFrame) -> dict[str, float]:
    """Return the shares of lines whose speaker's gender is right or wrong. The rest are unknown."""
    lines, right = marks["lines"], marks["gender"] == marks["truth"]
    wrong = ~right & (marks["gender"] != Gender.UNKNOWN)
    women = marks["truth"] == Gender.FEMALE
    return {
        "lines": lines.sum(),
        "right": lines[right].sum() / lines.sum(),
        "wrong": lines[wrong].sum() / lines.sum(),
        "women's right": lines[right & women].sum() / lines[women].sum(),
    }


def calibration(marks: pd.DataFrame) -> pd.DataFrame:
    """Return, for each band of confidence, the share of characters who are right."""
    decided = marks[marks["gender"] != Gender.UNKNOWN]
    decided = decided.assign(right=decided["gender"] == decided["truth"])
    bands = decided.groupby(
        pd.cut(decided["confidence"], _BANDS, include_lowest=True), observed=True
    )
    return bands.agg(
        characters=("right", "size"), stated=("confidence", "mean"), right=("right", "mean")
    )
