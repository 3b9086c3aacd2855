"""Macro-F1 over many resamples of the films at once. A resample is a row of weights."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 2000


@lru_cache(maxsize=3)
def bootstrap_weights(films: int, seed: int) -> np.ndarray:
    """Return how often each resample draws each film."""
    return _times_drawn(np.random.default_rng(seed).integers(0, films, (RESAMPLES, films)), films)


def drawn_weights(ratings: np.ndarray, counts: ArrayLike, seed: int) -> np.ndarray:
    """Return the same for test sets that have `counts` films of each rating, from 0 to 3."""
    random = np.random.default_rng(seed)
    draws = [
        random.choice(np.flatnonzero(ratings == rating), (RESAMPLES, count))
        for rating, count in enumerate(np.asarray(counts))
    ]
    return _times_drawn(np.hstack(draws), len(ratings))


def rebalanced(weights: np.ndarray, ratings: np.ndarray, counts: ArrayLike) -> np.ndarray:
    """Scale the weights so that in every row the ratings are in the proportions of `counts`."""
    totals = weights @ np.eye(4)[ratings]
    return weights * (np.asarray(counts) / np.maximum(totals, 1))[..., ratings]


def macro_f1(
    actual: ArrayLike, predicted: ArrayLike, weights: np.ndarray | None = None
) -> np.ndarray:
    """Return macro-F1, for each row of the weights if there are any.

    >>> macro_f1([True, False], [True, True], np.array([[1, 1], [1, 0]])).round(2).tolist()
    [0.33, 0.5]
    """
    truth, guess = np.asarray(actual, dtype=bool), np.asarray(predicted, dtype=bool)
    cells = np.column_stack([truth & guess, ~truth & ~guess, truth != guess]).astype(float)
    counts = cells.sum(axis=0) if weights is None else weights @ cells
    hits, wrong = counts[..., :2], counts[..., 2:]
    possible = 2 * hits + wrong
    return (2 * hits / np.where(possible > 0, possible, 1)).mean(axis=-1)


def interval(resampled: np.ndarray) -> tuple[float, float]:
    """Return the ends of the middle 95%."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(low), float(high)


def _times_drawn(draws: np.ndarray, films: int) -> np.ndarray:
    cells = draws + films * np.arange(len(draws))[:, np.newaxis]
    return np.bincount(cells.ravel(), minlength=len(draws) * films).reshape(-1, films).astype(float)
