"""How much a pair's coefficients owe to the episodes that happen to be in the corpus."""

from typing import TYPE_CHECKING

import numpy as np

from speakingparts.voices.folds import resampled_sums
from speakingparts.voices.pairs import PairSplit
from speakingparts.voices.settings import VoicesSettings

if TYPE_CHECKING:
    from sklearn.linear_model import LogisticRegression


def coefficient_stability(
    model: "LogisticRegression", split: PairSplit, group: np.ndarray, settings: VoicesSettings
) -> dict[str, np.ndarray]:
    """Return each coefficient's 95% interval, and the share of resamples with it among the top.

    Whole groups are resampled. Each refit is one Newton step from the fitted model, which is as
    good as a full refit to first order and costs one product.
    """
    features = np.pad(split.train, ((0, 0), (0, 1)), constant_values=1)
    chance = model.predict_proba(split.train)[:, 1].astype(np.float32)
    hessian = (features.T * (chance * (1 - chance))) @ features + np.eye(features.shape[1])
    features *= (split.train_is_first - chance)[:, None]
    sums = resampled_sums(features, group[split.train_rows], settings.resamples, settings.seed)
    moves = np.linalg.solve(hessian, (sums - features.sum(axis=0, dtype=float)).T).T
    draws = model.coef_[0] + moves[:, :-1]
    ranks = (-np.abs(draws)).argsort(axis=1).argsort(axis=1)
    low, high = np.quantile(draws, [0.025, 0.975], axis=0)
    return {"low": low, "high": high, "in_top": (ranks < settings.top_coefficients).mean(axis=0)}
