"""The thesis's experiment for T3 and for the whole test (5.2, Tables 5.9 to 5.11)."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import pandas as pd
from sklearn.model_selection import StratifiedKFold

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.papers import keyed
from speakingparts.study.metrics import class_scores, confusion
from speakingparts.study.screenplays.svm import FeatureGroup, FilmSplit, T3Model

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
