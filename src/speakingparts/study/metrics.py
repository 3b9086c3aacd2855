"""Pass-or-fail predictions, measured in the thesis's two forms of table."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def confusion(actual: ArrayLike, predicted: ArrayLike) -> pd.DataFrame:
    """Return a confusion matrix with its totals."""
    counts = _counts(actual, predicted)[::-1, ::-1]
    table = pd.DataFrame(counts, ["pass", "fail"], ["predicted_pass", "predicted_fail"])
    table.loc["total"] = table.sum()
    return table.assign(total=table.sum(axis=1)).reset_index(names="actual")


def class_scores(actual: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return precision, recall and F1 for failing and for passing, and macro-F1."""
    counts = _counts(actual, predicted)
    hits, support, chosen = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    precision, recall = hits / np.maximum(chosen, 1), hits / np.maximum(support, 1)
    f1 = 2 * hits / np.maximum(chosen + support, 1)
    return {
        "films": int(support.sum()),
        **{
            f"{outcome}_{name}": values[i]
            for i, outcome in enumerate(("fail", "pass"))
            for name, values in (("p", precision), ("r", recall), ("f1", f1))
        },
        "macro_f1": f1.mean(),
    }


def precision_recall(correct: int, predicted: int, gold: int) -> dict[str, float]:
    """Return precision, recall and F1 from counts."""
    return {
        "precision": correct / max(predicted, 1),
        "recall": correct / max(gold, 1),
        "f1": 2 * correct / max(predicted + gold, 1),
    }


def _counts(actual: ArrayLike, predicted: ArrayLike) -> np.ndarray:
    """Return the confusion matrix, fails first. It is needed for each of hundreds of fits."""
    cells = 2 * np.asarray(actual, dtype=int) + np.asarray(predicted, dtype=int)
    return np.bincount(cells, minlength=4).reshape(2, 2)
