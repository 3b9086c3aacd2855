"""Who sounds alike: whether a speech of one character can be told from a speech of another.

A speech is scored by how much nearer its wording is to the mean of one speaker's than to the
other's. Every speech of the one is set against every speech of the other, with both their scenes
left out of the means. The share that is ordered rightly is the AUC. The regressions of `held_out`
would take ten times as long, and in one work, with its few scenes, five folds waste too much.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse

from speakingparts.voices.features import SPELLING, LineFeatures
from speakingparts.voices.folds import (
    LEAST_SCENES,
    STRETCHES,
    Folds,
    by_group,
    effective_groups,
    margin,
    resampled_sums,
)
from speakingparts.voices.settings import VoicesSettings

CHANCE = 0.5
# Two distinct leads of a film have about this AUC. "Alike" has to rule out such a difference.
_USUAL_DIFFERENCE = 0.65
_WORDS_TO_BE_DISTINCT, _WORDS_TO_BE_ALIKE = 200, 800
# The scenes that are tested also make each other's means, and a scene that only one of the two has
# lends them its subject. The interval is widened for that, by as much as has a lead who is dealt
# in two found distinct about one time in twenty.
_WIDENING_IF_APART, _WIDENING_IF_TOGETHER = 1.25, 1.05
# A term of fewer scenes is a subject, and no part of a voice.
_SCENES_WITH_A_TERM = 3
# These were chosen on 40 films that the benchmark leaves out, and on some novels and plays.
_SMOOTHING, _WEIGHT_OF_SPELLING, _WORDS_THAT_ADD_WEIGHT = 5, 0.5, 100
# These bound the time and the memory of a long series, in which several scenes go out together.
_MOST_SPEECHES, _MOST_BLOCKS = 1500, 60


class Finding(StrEnum):
    """What can be said of two voices."""

    DISTINCT = "distinct"
    ALIKE = "alike"
    TOO_LITTLE_TEXT = "too_little_text"


@dataclass(frozen=True)
class Likeness:
    """Two speakers, with the AUC and its 95% interval, or None where nothing can be measured.

    A figure below chance is only noise, so it is given as chance.
    """

    speaker_a: str
    speaker_b: str
    auc: float | None
    low: float | None
    high: float | None
    finding: Finding


@dataclass(frozen=True)
class _Voice:
    """A speaker's speeches, and their sums in each block of scenes that is held out as one."""

    name: str
    words: int
    group: np.ndarray
    block: np.ndarray
    setting: np.ndarray
    vectors: sparse.csr_matrix
    sums: np.ndarray
    weights: np.ndarray

    def nearness(self, other: "_Voice") -> np.ndarray:
        """Return how near each of the other's speeches is to this voice, without each block.

        The speech's own block is always left out too.
        """
        own = np.arange(len(other.block)), other.block
        near, weights = other.vectors @ self.sums, np.tile(self.weights, (len(other.block), 1))
        near[own] = weights[own] = 0
        near, weights = (one.sum(axis=1, keepdims=True) - one for one in (near, weights))
        return near / weights.clip(1)


def likeness_of(
    speeches: pd.DataFrame,
    features: LineFeatures,
    folds: Folds,
    leads: Sequence[str],
    settings: VoicesSettings,
) -> list[Likeness]:
    """Compare each two leads. The `features` are those of the masked speeches."""
    vectors = _vectors(features, folds.group)
    words = np.array([len(text.split()) for text in speeches["masked"]])
    # Where scenes are too few to hold out, only speeches of one scene are set against each other.
    scene = speeches.groupby(["work", "episode", "scene"]).ngroup().to_numpy()
    setting = scene if folds.unit == STRETCHES else np.zeros_like(scene)
    voices = []
    for name in leads:
        rows = np.flatnonzero(speeches["speaker"] == name)
        rows = rows[:: 1 + len(rows) // _MOST_SPEECHES]
        group, own = folds.group[rows], vectors[rows]
        block, weight = group % _MOST_BLOCKS, np.cbrt(words[rows].clip(1, _WORDS_THAT_ADD_WEIGHT))
        members = by_group(block, _MOST_BLOCKS).multiply(weight.astype(np.float32)).tocsr()
        sums, weights = (members @ own).T.toarray(order="C"), members.sum(axis=1)
        voices.append(
            _Voice(name, words[rows].sum(), group, block, setting[rows], own, sums, weights)
        )
    return [_compared(a, b, settings) for a, b in combinations(voices, 2)]


def _vectors(features: LineFeatures, group: np.ndarray) -> sparse.csr_matrix:
    """Give each speech the length 1, with more weight on the rarer of its terms."""
    scenes = sparse.csr_matrix(by_group(group) @ features.has).getnnz(axis=0)
    kept = np.flatnonzero(scenes >= _SCENES_WITH_A_TERM)
    has = features.has[:, kept]
    kind = [_WEIGHT_OF_SPELLING if t.startswith(SPELLING) else 1 for t in features.terms[kept]]
    scale = kind / np.sqrt(has.getnnz(axis=0) + _SMOOTHING)
    lengths = np.sqrt(has @ scale**2).repeat(has.getnnz(axis=1))
    has.data = (scale[has.indices] / lengths).astype(np.float32)
    return has


def _compared(a: _Voice, b: _Voice, settings: VoicesSettings) -> Likeness:
    met = a.setting[:, None] == b.setting
    meetings = met.sum(axis=1), met.sum(axis=0)
    scenes = min(effective_groups(a.group, meetings[0]), effective_groups(b.group, meetings[1]))
    words = min(a.words, b.words)
    if scenes < LEAST_SCENES or words < _WORDS_TO_BE_DISTINCT:
        return Likeness(a.name, b.name, None, None, None, Finding.TOO_LITTLE_TEXT)
    of_a, of_b = (a.nearness(one) - b.nearness(one) for one in (a, b))
    right = np.heaviside(of_a[:, b.block] - of_b[:, a.block].T, CHANCE)
    auc = float(right[met].mean())
    # What each speech adds to the AUC, so that a resample needs no comparison again (DeLong).
    beyond = (right - auc) * met / met.sum()
    added, group = np.r_[beyond.sum(axis=1), beyond.sum(axis=0)], np.r_[a.group, b.group]
    moves = resampled_sums(added, group, settings.resamples, settings.seed)
    # A few scenes can agree by luck, so their spread is averaged with that of single speeches.
    by_speeches = 2 * np.linalg.norm(added)
    together = (np.isin(a.group, b.group).mean() + np.isin(b.group, a.group).mean()) / 2
    widening = np.interp(together, (0, 1), (_WIDENING_IF_APART, _WIDENING_IF_TOGETHER))
    reach = float(widening * np.sqrt((margin(moves, scenes) ** 2 + by_speeches**2) / 2))
    if auc - reach > CHANCE:
        finding = Finding.DISTINCT
    elif max(auc, CHANCE) + reach < _USUAL_DIFFERENCE and words >= _WORDS_TO_BE_ALIKE:
        finding = Finding.ALIKE
    else:
        finding = Finding.TOO_LITTLE_TEXT
    auc = max(auc, CHANCE)
    return Likeness(a.name, b.name, auc, max(auc - reach, CHANCE), min(auc + reach, 1), finding)
