"""Pass-or-fail predictions, measured in the thesis's two forms of table, and with intervals."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from speakingparts.intervals import Estimate, bootstrap

RESAMPLES = 2000


def confusion(actual: ArrayLike, predicted: ArrayLike) -> pd.DataFrame:
    """Return a confusion matrix with its totals."""
    from sklearn.metrics import confusion_matrix

    counts = confusion_matrix(*_as_truths(actual, predicted), labels=[True, False])
    table = pd.DataFrame(counts, ["pass", "fail"], ["predicted_pass", "predicted_fail"])
    table.loc["total"] = table.sum()
    return table.assign(total=table.sum(axis=1)).reset_index(names="actual")


def class_scores(actual: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return precision, recall and F1 for failing and for passing, and macro-F1."""
    from sklearn.metrics import precision_recall_fscore_support

    precision, recall, f1, support = precision_recall_fscore_support(
        *_as_truths(actual, predicted), labels=[False, True], zero_division=0
    )
    return {
        "films": int(support.sum()),
        **{
            f"{outcome}_{name}": values[i]
            for i, outcome in enumerate(("fail", "pass"))
            for name, values in (("p", precision), ("r", recall), ("f1", f1))
        },
        "macro_f1": f1.mean(),
    }


def macro_f1(actual: ArrayLike, predicted: ArrayLike, weights: np.ndarray) -> np.ndarray:
    """Return scikit-learn's macro-F1 for each row of weights, such as thousands of resamples.

    >>> macro_f1([True, False], [True, True], np.array([[1, 1], [1, 0]])).round(2).tolist()
    [0.33, 0.5]
    """
    truth, guess = _as_truths(actual, predicted)
    counts = weights @ np.column_stack([truth & guess, ~truth & ~guess, truth != guess])
    hits, wrong = counts[..., :2], counts[..., 2:]
    possible = 2 * hits + wrong
    return (2 * hits / np.where(possible > 0, possible, 1)).mean(axis=-1)


def over_films(statistic: Callable[[np.ndarray], np.ndarray], films: int, seed: int) -> Estimate:
    """Resample films. The statistic takes their weights."""
    return bootstrap(statistic, films, resamples=RESAMPLES, seed=seed)


def precision_recall(correct: int, predicted: int, gold: int) -> dict[str, float]:
    """Return precision, recall and F1 from counts."""
    return {
        "precision": correct / max(predicted, 1),
        "recall": correct / max(gold, 1),
        "f1": 2 * correct / max(predicted + gold, 1),
    }


def _as_truths(actual: ArrayLike, predicted: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    return np.asarray(actual, dtype=bool), np.asarray(predicted, dtype=bool)
