"""The thesis's classifiers for T3 of screenplays (3.6, 5.2)."""

from collections.abc import Iterable
from enum import StrEnum

import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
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


def fit(
    films: pd.DataFrame, passes: pd.Series, groups: Iterable[FeatureGroup], classifier: T3Model
) -> Pipeline:
    """Fit a model. Its vocabulary, scaling and class weights come from these films alone.

    Args:
        films: Columns `words`, `ling_*`, `sna_*`, `year`, `runtime`, `genres` and `certificate`.
        passes: Whether each film passes T3.
        groups: The features to use.
        classifier: The model to use.
    """
    counts = passes.value_counts()
    weights = (counts.max() / counts).to_dict()
    if classifier is T3Model.LOGISTIC:
        model = LogisticRegression(class_weight=weights, max_iter=1000)
    else:
        model = SVC(
            kernel="rbf" if classifier is T3Model.RBF_SVM else "linear", class_weight=weights
        )
    columns = ColumnTransformer([step for group in groups for step in _encoders(group)])
    return make_pipeline(columns, model).fit(films, passes)


def _encoders(group: FeatureGroup) -> list[tuple[str, object, object]]:
    match group:
        case FeatureGroup.BOW:
            return [("words", _presence(), "words")]
        case FeatureGroup.FILM:
            numbers = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())
            certificates = OneHotEncoder(categories=[_CERTIFICATES], handle_unknown="ignore")
            return [
                ("numbers", numbers, ["year", "runtime"]),
                ("genres", _presence(), "genres"),
                ("certificate", certificates, ["certificate"]),
            ]
        case _:
            return [(group, StandardScaler(), make_column_selector(f"^{group.lower()}_"))]


def _presence() -> CountVectorizer:
    """Encode lists of words as binary vectors. An empty list counts as one word of its own."""
    return CountVectorizer(analyzer=lambda words: list(words) or [""], binary=True, dtype=float)
