"""A logistic regression for each pair of speakers, by the paper's protocol (2.2)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.voices.components import Components
from speakingparts.voices.regression import standardised
from speakingparts.voices.settings import VoicesSettings

if TYPE_CHECKING:
    from sklearn.linear_model import LogisticRegression

SpeakerPair = tuple[str, str]
MEASURES = ["auc", "accuracy", "balanced_accuracy"]
_LEAST_LINES = 5
# A curve's fits are done when no coefficient moves by more than this.
_CURVE_TOLERANCE = 2e-4
_MOST_CURVE_STEPS = 2000


@dataclass(frozen=True)
class PairSplit:
    """A pair's lines, for training and for testing. True marks the first speaker's."""

    train: np.ndarray
    test: np.ndarray
    train_is_first: np.ndarray
    test_is_first: np.ndarray
    train_rows: np.ndarray


def measure(is_first: np.ndarray, logits: np.ndarray) -> dict[str, np.ndarray]:
    """Score log-odds for the first speaker: one set of them, or a row for each of many."""
    right, firsts, seconds = (logits > 0) == is_first, is_first.sum(), (~is_first).sum()
    mean_rank = ranks(logits)[..., is_first].mean(axis=-1)
    recalls = right[..., is_first].mean(axis=-1), right[..., ~is_first].mean(axis=-1)
    return {
        "auc": (mean_rank - (firsts + 1) / 2) / seconds,
        "accuracy": right.mean(axis=-1),
        "balanced_accuracy": (recalls[0] + recalls[1]) / 2,
    }


def ranks(values: np.ndarray) -> np.ndarray:
    """Rank along the last axis, from 1. Ties share their mean rank."""
    return pd.DataFrame(values.T, dtype=float).rank().to_numpy().T.reshape(values.shape)


def rows_of_pair(speakers: pd.Series, pair: SpeakerPair) -> tuple[np.ndarray, np.ndarray]:
    """Return the positions of a pair's lines, and which of them are the first speaker's."""
    for speaker in pair:
        if (count := (speakers == speaker).sum()) < _LEAST_LINES:
            raise NotEnoughDataError(f"Needs {_LEAST_LINES} lines by {speaker}, who has {count}.")
    rows = np.flatnonzero(speakers.isin(pair))
    return rows, (speakers == pair[0]).to_numpy()[rows]


def split_pair(
    speakers: pd.Series,
    vectors: np.ndarray,
    components: Components,
    pair: SpeakerPair,
    settings: VoicesSettings,
) -> PairSplit:
    """Split the pair's lines at random, with the components standardised over all of them."""
    from sklearn.model_selection import train_test_split

    rows, is_first = rows_of_pair(speakers, pair)
    train, test = train_test_split(
        np.arange(len(rows)), test_size=settings.test_share, random_state=settings.seed
    )
    if any(is_first[part].all() or not is_first[part].any() for part in (train, test)):
        raise NotEnoughDataError("Needs more lines: one side of the split has only one speaker.")
    scores = components.scores(vectors, rows[np.concatenate([train, test])])
    scores, _, _ = standardised(scores)
    cut = len(train)
    return PairSplit(
        train=scores[:cut],
        test=scores[cut:],
        train_is_first=is_first[train],
        test_is_first=is_first[test],
        train_rows=rows[train],
    )


def fit_pair(features: np.ndarray, is_first: np.ndarray) -> "LogisticRegression":
    """Fit the paper's model. A positive coefficient favours the first speaker."""
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression().fit(features.astype(float), is_first)


def dimension_curve(split: PairSplit) -> pd.DataFrame:
    """Fit the same model to the first 2, 3, 4... components, all in one go.

    Each fit takes Newton steps with a fixed bound on its Hessian (Böhning's). The Cholesky factor
    of a leading block is the leading block of the factor, so one factor serves every fit, and a
    step of all of them is a few matrix products.
    """
    from scipy.linalg import solve_triangular
    from scipy.special import expit

    train, test = (
        np.pad(x, ((0, 0), (1, 0)), constant_values=1) for x in (split.train, split.test)
    )
    size = train.shape[1]
    penalty = (np.arange(size) > 0).astype(np.float32)  # none on the intercept
    factor = np.linalg.cholesky((train.T @ train).astype(float) / 4 + np.diag(penalty))
    inverse = solve_triangular(factor, np.eye(size), lower=True).astype(np.float32)
    uses = np.tri(size, dtype=np.float32)[2:]
    weights = np.zeros_like(uses)
    for _ in range(_MOST_CURVE_STEPS):
        gradient = (expit(weights @ train.T) - split.train_is_first) @ train + penalty * weights
        step = (gradient @ inverse.T * uses) @ inverse
        weights -= step
        if np.abs(step).max() < _CURVE_TOLERANCE:
            break
    measures = measure(split.test_is_first, weights @ test.T)
    return pd.DataFrame({"dimensions": np.arange(2, size), **measures})
