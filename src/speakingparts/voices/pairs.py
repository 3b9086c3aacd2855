"""A logistic regression for each pair of speakers, by the paper's protocol (2.2)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from speakingparts.errors import NotEnoughDataError
from speakingparts.voices.settings import VoicesSettings

SpeakerPair = tuple[str, str]
_LEAST_LINES = 5


@dataclass(frozen=True)
class Split:
    """A pair's lines, for training and for testing. True marks the first speaker's."""

    train: np.ndarray
    test: np.ndarray
    train_is_first: np.ndarray
    test_is_first: np.ndarray

    def measure(self, logits: np.ndarray) -> dict[str, float]:
        """Score the test lines' log-odds for the first speaker."""
        return {
            "auc": roc_auc_score(self.test_is_first, logits),
            "accuracy": accuracy_score(self.test_is_first, logits > 0),
            "balanced_accuracy": balanced_accuracy_score(self.test_is_first, logits > 0),
        }


def split_pair(
    speakers: pd.Series, scores: np.ndarray, pair: SpeakerPair, settings: VoicesSettings
) -> Split:
    """Standardise the components over the pair's lines, then split the lines at random."""
    for speaker in pair:
        if (count := (speakers == speaker).sum()) < _LEAST_LINES:
            raise NotEnoughDataError(f"Needs {_LEAST_LINES} lines by {speaker}, who has {count}.")
    rows = speakers.isin(pair).to_numpy()
    features = StandardScaler().fit_transform(scores[rows])
    is_first = (speakers[rows] == pair[0]).to_numpy()
    split = Split(
        *train_test_split(
            features, is_first, test_size=settings.test_share, random_state=settings.seed
        )
    )
    if any(part.all() or not part.any() for part in (split.train_is_first, split.test_is_first)):
        raise NotEnoughDataError("Needs more lines: one side of the split has only one speaker.")
    return split


def fit_pair(split: Split) -> tuple[dict[str, float], np.ndarray]:
    """Return the test measures and the coefficients. A positive one favours the first speaker."""
    model = LogisticRegression().fit(split.train, split.train_is_first)
    return split.measure(model.decision_function(split.test)), model.coef_[0]


def dimension_curve(split: Split) -> Iterator[dict[str, float]]:
    """Refit with the first 2, 3, 4... components. Each fit starts from the one before."""
    train, test = np.asfortranarray(split.train), np.asfortranarray(split.test)
    model = LogisticRegression(warm_start=True)
    for dimensions in range(2, train.shape[1] + 1):
        model.fit(train[:, :dimensions], split.train_is_first)
        logits = model.decision_function(test[:, :dimensions])
        yield {"dimensions": dimensions, **split.measure(logits)}
        model.coef_ = np.pad(model.coef_, ((0, 0), (0, 1)))
