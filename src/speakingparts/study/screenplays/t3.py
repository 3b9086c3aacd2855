"""The thesis's experiment for T3 and for the whole test (5.2, Tables 5.9 to 5.11)."""

from itertools import combinations
from typing import Any

import pandas as pd
from sklearn.model_selection import StratifiedKFold

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.papers import keyed
from speakingparts.study.metrics import class_scores, confusion
from speakingparts.study.screenplays.svm import FeatureGroup, T3Model, fit

_TABLES = ("t3_feature_sets", "t3_scores", "t3_unseen", "overall_confusion", "overall_scores")
_FEATURE_SETS = {
    " + ".join(groups): groups
    for size in range(1, len(FeatureGroup) + 1)
    for groups in combinations(FeatureGroup, size)
}


def t3_tables(rated: pd.DataFrame, settings: EvaluationSettings) -> dict[str, Table]:
    """Choose each classifier's features by cross-validation, then test on films kept apart."""
    test = rated.groupby("rating").sample(frac=settings.test_share, random_state=settings.seed)
    train = rated.drop(test.index).query("rating >= 2")
    unseen = test.query("rating >= 2")
    fewest = min((train["rating"] == rating).sum() for rating in (2, 3))
    if fewest < settings.folds or unseen["rating"].nunique() < 2:
        message = (
            f"Needs {settings.folds} films rated 2 and {settings.folds} rated 3 for training, and "
            f"one of each for testing. The training set has {fewest} of the rarer."
        )
        return dict.fromkeys(_TABLES, NotEnoughDataError(message))

    validated, chosen, on_unseen, models = [], {}, [], {}
    for classifier in T3Model:
        rows = [
            {"method": classifier.value, **_cross_validate(train, features, classifier, settings)}
            for features in _FEATURE_SETS
        ]
        validated += rows
        best = chosen[classifier.name.lower()] = max(rows, key=lambda row: row["macro_f1"])
        model = models[classifier] = fit(
            train, _passes(train), _FEATURE_SETS[best["features"]], classifier
        )
        scores = class_scores(_passes(unseen), model.predict(unseen))
        on_unseen.append({"method": classifier.value, **scores})
    chain = test["t2_conservative"] & models[T3Model.RBF_SVM].predict(test)
    tables = (
        pd.DataFrame(validated),
        keyed(chosen),
        pd.DataFrame(on_unseen),
        confusion(_passes(test), chain),
        keyed({"chain": {"method": "T1 + T2 + T3", **class_scores(_passes(test), chain)}}),
    )
    return dict(zip(_TABLES, tables, strict=True))


def _passes(films: pd.DataFrame) -> pd.Series:
    return films["rating"] == 3


def _cross_validate(
    films: pd.DataFrame, features: str, classifier: T3Model, settings: EvaluationSettings
) -> dict[str, Any]:
    """Return each measure's mean over the folds, as Table 5.9 does."""
    folds = StratifiedKFold(settings.folds, shuffle=True, random_state=settings.seed)
    results = []
    for fitted, held_out in folds.split(films, _passes(films)):
        train, validation = films.iloc[fitted], films.iloc[held_out]
        model = fit(train, _passes(train), _FEATURE_SETS[features], classifier)
        results.append(class_scores(_passes(validation), model.predict(validation)))
    return {"features": features, **pd.DataFrame(results).mean(), "films": len(films)}
