"""The thesis's classifiers for T3 of screenplays (3.6, 5.2)."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

Matrix: TypeAlias = np.ndarray | sparse.csr_matrix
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


class FilmSplit:
    """Films to fit on and films to predict. Each group of features is encoded once for all models.

    The vocabulary, the scaling and the class weights come from `train` alone. Both frames have
    `words`, `ling_*`, `sna_*`, `year`, `runtime`, `genres` and `certificate`. `train` has `rating`.
    """

    def __init__(self, train: pd.DataFrame, test: pd.DataFrame) -> None:
        self._films, self._fitted = pd.concat([train, test]), len(train)
        self._passes = (train["rating"] == 3).to_numpy()
        counts = pd.Series(self._passes).value_counts()
        self.class_weights = (counts.max() / counts).to_dict()
        self._encoded: dict[FeatureGroup, list[Matrix]] = {}

    def features(self, groups: Iterable[FeatureGroup]) -> Matrix:
        """Return a row for each film of `train`, then for each of `test`. Only BOW is sparse."""
        blocks = [block for group in groups for block in self._encode(group)]
        if any(map(sparse.issparse, blocks)):
            return sparse.hstack(blocks, format="csr")
        return np.hstack(blocks)

    @config_context(skip_parameter_validation=True)  # type: ignore[untyped-decorator]
    def predict(self, groups: Iterable[FeatureGroup], classifier: T3Model) -> np.ndarray:
        """Fit a model, and return whether each film of `test` passes T3."""
        inputs, fitted = self.features(groups), self._fitted
        if classifier is T3Model.LOGISTIC:
            model = LogisticRegression(class_weight=self.class_weights, max_iter=1000)
        else:
            # libsvm is many times slower at working out the kernel of sparse features itself.
            model = SVC(kernel="precomputed", class_weight=self.class_weights)
            inputs = _kernel(inputs, inputs[:fitted], classifier)
        return model.fit(inputs[:fitted], self._passes).predict(inputs[fitted:])

    def _encode(self, group: FeatureGroup) -> list[Matrix]:
        if group not in self._encoded:
            blocks = []
            for encoder, columns in _encoders(group, self._films.columns):
                values = self._films[columns].to_numpy()
                block = encoder.fit(values[: self._fitted]).transform(values)
                is_small = group is not FeatureGroup.BOW and sparse.issparse(block)
                blocks.append(block.toarray() if is_small else block)
            self._encoded[group] = blocks
        return self._encoded[group]


def _kernel(films: Matrix, train: Matrix, classifier: T3Model) -> np.ndarray:
    if classifier is T3Model.LINEAR_SVM:
        return linear_kernel(films, train)
    squares = train.power(2) if isinstance(train, sparse.csr_matrix) else train**2
    cells = train.shape[0] * train.shape[1]
    variance = squares.sum() / cells - (train.sum() / cells) ** 2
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
