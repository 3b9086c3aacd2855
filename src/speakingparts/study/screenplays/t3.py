"""The thesis's classifiers for T3, and its experiment with them (3.6, 5.2, Tables 5.9 to 5.11)."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.papers import keyed
from speakingparts.study.metrics import class_scores, confusion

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


_TABLES = ("t3_feature_sets", "t3_scores", "t3_unseen", "overall_confusion", "overall_scores")
_FEATURE_SETS = {
    " + ".join(groups): groups
    for size in range(1, len(FeatureGroup) + 1)
    for groups in combinations(FeatureGroup, size)
}


def t3_tables(rated: pd.DataFrame, settings: EvaluationSettings) -> dict[str, Table]:
    """Choose each classifier's features by cross-validation, then test on films kept apart."""
    train, test = split_off_test(rated, settings)
    talks = (test["rating"] >= 2).to_numpy()
    fewest = _fewest_of_a_class(train)
    if fewest < settings.folds or test["rating"][talks].nunique() < 2:
        message = (
            f"Needs {settings.folds} films rated 2 and {settings.folds} rated 3 for training, and "
            f"one of each for testing. The training set has {fewest} of the rarer."
        )
        return dict.fromkeys(_TABLES, NotEnoughDataError(message))

    splitter = StratifiedKFold(settings.folds, shuffle=True, random_state=settings.seed)
    folds = [
        (FilmSplit(train.iloc[fitted], train.iloc[held_out]), _passes(train.iloc[held_out]))
        for fitted, held_out in splitter.split(train, _passes(train))
    ]
    final = FilmSplit(train, test)
    validated, chosen, on_unseen = [], {}, []
    for classifier in T3Model:
        rows = [
            {"method": classifier.value, **_cross_validate(folds, features, classifier)}
            for features in _FEATURE_SETS
        ]
        validated += rows
        best = chosen[classifier.name.lower()] = max(rows, key=lambda row: row["macro_f1"])
        predicted = final.predict(_FEATURE_SETS[best["features"]], classifier)
        scores = class_scores(_passes(test)[talks], predicted[talks])
        on_unseen.append({"method": classifier.value, **scores})
    chain = chain_on(train, test, chosen["rbf_svm"]["features"])
    tables = (
        pd.DataFrame(validated),
        keyed(chosen),
        pd.DataFrame(on_unseen),
        confusion(_passes(test), chain),
        keyed({"chain": {"method": "T1 + T2 + T3", **class_scores(_passes(test), chain)}}),
    )
    return dict(zip(_TABLES, tables, strict=True))


def split_off_test(
    rated: pd.DataFrame, settings: EvaluationSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the training films, which all truly pass T2, and a share of each rating to test on."""
    test = rated.groupby("rating").sample(frac=settings.test_share, random_state=settings.seed)
    return rated.drop(test.index).query("rating >= 2"), test


def chain_on(train: pd.DataFrame, test: pd.DataFrame, features: str) -> pd.Series:
    """Return whether each test film passes by the thesis's final method: T1, T2, the RBF SVM."""
    predicted = FilmSplit(train, test).predict(_FEATURE_SETS[features], T3Model.RBF_SVM)
    return test["t2_conservative"] & predicted


def chain_out_of_fold(
    rated: pd.DataFrame, features: str, settings: EvaluationSettings
) -> pd.Series | None:
    """Return the same for every film, from folds without it. None if there are too few films."""
    if _fewest_of_a_class(rated) < settings.folds:
        return None
    dealt = rated.sample(frac=1, random_state=settings.seed).groupby("rating").cumcount()
    fold = dealt.sort_index() % settings.folds
    talks = rated["rating"] >= 2
    parts = [
        chain_on(rated[talks & (fold != number)], rated[fold == number], features)
        for number in range(settings.folds)
    ]
    return pd.concat(parts).sort_index()


def _passes(films: pd.DataFrame) -> pd.Series:
    return films["rating"] == 3


def _fewest_of_a_class(films: pd.DataFrame) -> int:
    return min((films["rating"] == rating).sum() for rating in (2, 3))


def _cross_validate(
    folds: Sequence[tuple[FilmSplit, pd.Series]], features: str, classifier: T3Model
) -> dict[str, Any]:
    """Return each measure's mean over the folds, as Table 5.9 does."""
    results = pd.DataFrame(
        class_scores(passes, split.predict(_FEATURE_SETS[features], classifier))
        for split, passes in folds
    )
    return {"features": features, **results.mean(), "films": results["films"].sum()}
