"""The thesis's classifiers for T3 of screenplays (3.6, 5.2)."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

_CERTIFICATES = ["G", "PG", "PG-13", "R"]


class FeatureGroup(StrEnum):
    """The four kinds of feature of section 3.6.1."""

    BOW = "BOW"
    LING = "LING"
    SNA = "SNA"
    FILM = "FILM"


class T3Model(StrEnum):
    """The models of section 3.6.1."""

    LOGISTIC = "Logistic regression"
    LINEAR_SVM = "SVM, linear"
    RBF_SVM = "SVM, RBF"


class Split:
    """Films to fit on and films to predict. Each group of features is encoded once for all models.

    The vocabulary, the scaling and the class weights come from `train` alone. Both frames have
    `words`, `ling_*`, `sna_*`, `year`, `runtime`, `genres` and `certificate`, and `train` a `rating`.
    """

    def __init__(self, train: pd.DataFrame, test: pd.DataFrame) -> None:
        self._train, self._test = train, test
        self._passes = train["rating"] == 3
        counts = self._passes.value_counts()
        self.class_weights = (counts.max() / counts).to_dict()
        self._encoded: dict[FeatureGroup, sparse.csr_array] = {}

    def features(self, groups: Iterable[FeatureGroup]) -> sparse.csr_array:
        """Return a row for each film of `train`, and then for each of `test`."""
        return sparse.hstack([self._encode(group) for group in groups], format="csr")

    def predict(self, groups: Iterable[FeatureGroup], classifier: T3Model) -> np.ndarray:
        """Fit a model, and return whether each film of `test` passes T3."""
        inputs, fitted = self.features(groups), len(self._train)
        if classifier is T3Model.LOGISTIC:
            model = LogisticRegression(class_weight=self.class_weights, max_iter=1000)
        else:
            # libsvm is many times slower at working out the kernel of sparse features itself.
            model = SVC(kernel="precomputed", class_weight=self.class_weights)
            inputs = _kernel(inputs, inputs[:fitted], classifier)
        return model.fit(inputs[:fitted], self._passes).predict(inputs[fitted:])

    def _encode(self, group: FeatureGroup) -> sparse.csr_array:
        if group not in self._encoded:
            blocks = [
                (
                    encoder.fit_transform(self._train[columns]),
                    encoder.transform(self._test[columns]),
                )
                for encoder, columns in _encoders(group, self._train.columns)
            ]
            stacked = [sparse.vstack(list(map(sparse.csr_array, block))) for block in blocks]
            self._encoded[group] = sparse.hstack(stacked, format="csr")
        return self._encoded[group]


def _kernel(films: sparse.csr_array, train: sparse.csr_array, classifier: T3Model) -> np.ndarray:
    if classifier is T3Model.LINEAR_SVM:
        return linear_kernel(films, train)
    variance = train.multiply(train).mean() - train.mean() ** 2
    gamma = 1 / (train.shape[1] * variance) if variance > 0 else 1  # scikit-learn's default
    return rbf_kernel(films, train, gamma)


def _encoders(group: FeatureGroup, columns: pd.Index) -> Iterator[tuple]:
    """Yield each encoder with the column, or the columns, that it takes."""
    match group:
        case FeatureGroup.BOW:
            yield _presence(), "words"
        case FeatureGroup.FILM:
            numbers = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())
            yield numbers, ["year", "runtime"]
            yield _presence(), "genres"
            yield (
                OneHotEncoder(categories=[_CERTIFICATES], handle_unknown="ignore"),
                ["certificate"],
            )
        case _:
            yield (
                StandardScaler(),
                [name for name in columns if name.startswith(f"{group.lower()}_")],
            )


def _presence() -> CountVectorizer:
    """Encode lists of words as binary vectors. An empty list counts as one word of its own."""
    return CountVectorizer(analyzer=lambda words: list(words) or [""], binary=True, dtype=float)
