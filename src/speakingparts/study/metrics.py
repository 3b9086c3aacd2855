"""Pass-or-fail predictions, measured in the thesis's two forms of table."""

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support


def confusion(actual: ArrayLike, predicted: ArrayLike) -> pd.DataFrame:
    """Return a confusion matrix with its totals."""
    counts = confusion_matrix(actual, predicted, labels=[True, False])
    table = pd.DataFrame(counts, ["pass", "fail"], ["predicted_pass", "predicted_fail"])
    table.loc["total"] = table.sum()
    return table.assign(total=table.sum(axis=1)).reset_index(names="actual")


def class_scores(actual: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return precision, recall and F1 for failing and for passing, and macro-F1."""
    precision, recall, f1, support = precision_recall_fscore_support(
        actual, predicted, labels=[False, True], zero_division=0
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


def precision_recall(correct: int, predicted: int, gold: int) -> dict[str, float]:
    """Return precision, recall and F1 from counts."""
    return {
        "precision": correct / max(predicted, 1),
        "recall": correct / max(gold, 1),
        "f1": 2 * correct / max(predicted + gold, 1),
    }
