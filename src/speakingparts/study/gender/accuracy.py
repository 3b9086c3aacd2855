"""How often the gender is right, and whether the confidence says so."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd

from speakingparts.characters.gender.log_odds import assign_genders
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.gender.weights import Weights
from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.model import Gender
from speakingparts.study.gender.gold import GoldWork

_BANDS = (0.7, 0.8, 0.9, 0.95, 0.99, 1.0)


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
