"""Finding a component of one embedding model among those of another.

Two models share no dimensions, but they score the same lines. So components are matched by the
correlation of those scores.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd
from sklearn.feature_selection import r_regression

from speakingparts.voices.words import Vocabulary, component_words

_WORDS_OF_AN_END = 5


@dataclass(frozen=True)
class ModelComponents:
    """A series' components under one model.

    Attributes:
        scores: Of the lines, with a column for each component.
        sought: The numbers of those to look for in other models.
        separates: How many pairs have a component among their top, by its number.
        meanings: Any interpretations, by number.
    """

    scores: np.ndarray
    sought: Sequence[int]
    separates: Mapping[int, int]
    meanings: Mapping[int, str]


def match_components(texts: pd.Series, models: Mapping[str, ModelComponents]) -> Iterator[dict]:
    """Yield, for each sought component, the one of each other model that follows it most closely.

    The match's words are listed from the end that goes with the sought component's low end.
    `held_by_all` is the share of its variance that all the other model's components hold together.
    """
    vocabulary = Vocabulary(texts)
    for (name, model), (other_name, other) in permutations(models.items(), 2):
        for number in model.sought:
            values = model.scores[:, number - 1].astype(float)
            correlations = r_regression(other.scores, values)
            match = int(np.abs(correlations).argmax()) + 1
            sign = np.sign(correlations[match - 1])
            yield {
                "model": name,
                "component": number,
                "interpretation": model.meanings.get(number, ""),
                "pairs_separated": model.separates.get(number, 0),
                "words": _ends(vocabulary, values),
                "other_model": other_name,
                "match": match,
                "correlation": correlations[match - 1],
                "pairs_separated_by_match": other.separates.get(match, 0),
                "words_of_match": _ends(vocabulary, sign * other.scores[:, match - 1]),
                "held_by_all": (correlations**2).sum(),
            }


def _ends(vocabulary: Vocabulary, values: np.ndarray) -> str:
    words = component_words(vocabulary, {0: values}, _WORDS_OF_AN_END)
    ends = (", ".join(words["word"][words["side"] == side]) for side in ("lowest", "highest"))
    return " → ".join(ends)
