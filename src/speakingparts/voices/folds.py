"""Which lines are held out together, and resampled together."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse, stats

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
    return "stretches of lines", np.arange(len(lines)) * stretches // len(lines)


def resampled_sums(values: np.ndarray, group: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Sum the rows of `values` in each of `count` bootstrap samples of whole groups."""
    groups, codes = np.unique(group, return_inverse=True)
    members = sparse.csr_array((np.ones(len(codes), values.dtype), (codes, np.arange(len(codes)))))
    draws = stats.multinomial(len(groups), np.full(len(groups), 1 / len(groups)))
    return draws.rvs(count, np.random.default_rng(seed)) @ (members @ values)
