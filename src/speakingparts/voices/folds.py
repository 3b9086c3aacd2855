"""Which lines are held out together, and resampled together."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import stdtrit

from speakingparts.intervals import BOUNDS

STRETCHES = "stretches of lines"
# Whoever speaks in little more than one scene cannot be told from the subject of that scene.
LEAST_SCENES = 1.5
_UNITS = {"episodes": ["work", "episode"], "scenes": ["work", "scene"]}
_STRETCHES_PER_FOLD = 4


@dataclass(frozen=True)
class Folds:
    """Each line's group and fold. `unit` says what a group is."""

    unit: str
    group: np.ndarray
    fold: np.ndarray

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the positions of the training lines and of the test lines."""
        for fold in np.unique(self.fold):
            yield np.flatnonzero(self.fold != fold), np.flatnonzero(self.fold == fold)


def make_folds(lines: pd.DataFrame, count: int, seed: int) -> Folds:
    """Hold out episodes; if there are too few, scenes or chapters; else stretches of lines."""
    unit, group = _groups(lines, count)
    order = np.random.default_rng(seed).permutation(group.max() + 1)
    return Folds(unit=unit, group=group, fold=order[group] % count)


def _groups(lines: pd.DataFrame, folds: int) -> tuple[str, np.ndarray]:
    for unit, keys in _UNITS.items():
        group = lines.groupby(keys, sort=False).ngroup().to_numpy()
        if group.max() + 1 >= folds:
            return unit, group
    stretches = min(folds * _STRETCHES_PER_FOLD, len(lines))
    return STRETCHES, np.arange(len(lines)) * stretches // len(lines)


def resampled_sums(values: np.ndarray, group: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Sum the rows of `values` in each of `count` bootstrap samples of whole groups."""
    groups, codes = np.unique(group, return_inverse=True)
    chances = np.full(len(groups), 1 / len(groups))
    return np.random.default_rng(seed).multinomial(len(groups), chances, count) @ (
        by_group(codes) @ values
    )


def by_group(group: np.ndarray, groups: int = 0) -> sparse.csr_array:
    """Return the matrix that adds up the rows of each group. It has `groups` rows at least."""
    shape = max(groups, group.max(initial=0) + 1), len(group)
    return sparse.csr_array(
        (np.ones(len(group), np.float32), (group, np.arange(len(group)))), shape
    )


def effective_groups(group: np.ndarray, weights: np.ndarray) -> float:
    """Count groups as if they were equal (Kish), so that one large and many small are about one.

    >>> effective_groups(np.array([0, 1, 2, 2]), np.array([2, 2, 1, 1]))
    3.0
    """
    sizes = np.bincount(group, weights)
    return float(sizes.sum() ** 2 / (sizes**2).sum()) if sizes.any() else 0


def margin(resamples: np.ndarray, groups: float) -> Any:
    """Return half the width of a 95% interval. Student's t widens it where the groups are few."""
    return stdtrit(groups, BOUNDS[1]) * resamples.std(axis=0)
