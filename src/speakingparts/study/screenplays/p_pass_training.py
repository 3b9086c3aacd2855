"""Training the `p_pass` model, and predicting each film with a model that has not seen it."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.preprocessing import StandardScaler

from speakingparts.bechdel.p_pass import KIND, PassModel
from speakingparts.characters.casts.facts import Film
from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.models import save_model

# The signals all say much the same thing, so heavy shrinkage averages them instead of choosing.
_REGULARISATION = 0.03
_DUBIOUS_WEIGHT = 0.5
# Averaging over several sets of folds takes the luck of one split out of the figures.
_REPEATS = 10


def with_ratings(measures: pd.DataFrame, films: Mapping[str, Film]) -> pd.DataFrame:
    """Return the measures of the rated films, with their facts."""
    facts = pd.DataFrame(asdict(films.get(work, Film())) for work in measures["work"])
    facts = facts.astype({"year": float, "runtime": float, "rating": float})
    return measures.join(facts).dropna(subset="rating").sort_values("work", ignore_index=True)


def train(rated: pd.DataFrame, least_of_each: int = 1) -> PassModel:
    """Fit the model to the readable scripts. The scaling is folded into the weights."""
    films = rated[rated["readable"]]
    _require(films, least_of_each)
    signals = pd.DataFrame(films["signals"].tolist())
    scaler = StandardScaler().fit(signals)
    importance = np.where(films["dubious"], _DUBIOUS_WEIGHT, 1)
    model = LogisticRegression(C=_REGULARISATION).fit(
        scaler.transform(signals), films["rating"] == 3, importance
    )
    weights = model.coef_[0] / scaler.scale_
    intercept = round(model.intercept_[0] - weights @ scaler.mean_, 5)
    return PassModel(
        intercept, dict(zip(signals.columns, weights.round(5).tolist(), strict=True)), len(films)
    )


def train_to_file(rated: pd.DataFrame, settings: EvaluationSettings, path: Path | str) -> None:
    """Write a model, or a file that says why there is none."""
    try:
        save_model(path, KIND, asdict(train(rated, settings.folds)))
    except NotEnoughDataError as error:
        save_model(path, KIND, {"not_enough_data": str(error)})


def cross_validate(rated: pd.DataFrame, settings: EvaluationSettings) -> pd.DataFrame:
    """Add `p_pass` and `p_pass_alone`, from folds without the film. An unreadable script gets 0."""
    _require(rated[rated["readable"]], settings.folds)
    folds = RepeatedStratifiedKFold(
        n_splits=settings.folds, n_repeats=_REPEATS, random_state=settings.seed
    )
    sums = {suffix: np.zeros(len(rated)) for suffix in ("", "_alone")}
    for fitted, unseen in folds.split(rated, rated["rating"] == 3):
        model = train(rated.iloc[fitted])
        for suffix, total in sums.items():
            total[unseen] += list(map(model, rated[f"signals{suffix}"].iloc[unseen]))
    return rated.assign(
        **{f"p_pass{s}": total / _REPEATS * rated["readable"] for s, total in sums.items()}
    )


def _require(films: pd.DataFrame, least: int) -> None:
    passing = int((films["rating"] == 3).sum())
    if min(passing, len(films) - passing) < least:
        raise NotEnoughDataError(
            f"Needs {least} readable scripts rated a pass and {least} rated a fail, but has "
            f"{passing} and {len(films) - passing}."
        )
