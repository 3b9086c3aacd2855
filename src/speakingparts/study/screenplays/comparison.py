"""Our screenplay method beside the thesis's and a peer's, with bootstrap intervals."""

from collections.abc import Iterator, Mapping
from enum import Enum
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, read_all_rows, whole_number
from speakingparts.model.tables import Table
from speakingparts.report.papers import keyed, marked_as_run_here
from speakingparts.study.metrics import class_scores, confusion, macro_f1, over_films
from speakingparts.study.screenplays.p_pass_training import cross_validate

_MISSES_LISTED = 25
_BANDS = np.linspace(0, 1, 6)
NO_RATINGS = NotEnoughDataError("Needs ratings: a `films` table with a `rating` column.")
# By the column that has their scores, and by that which has their p_pass.
_SYSTEMS = {
    "score": "best",
    "score_alone": "best, no cast lists",
    "published_method": "published method",
}
_ESTIMATES = {
    "p_pass": "best",
    "p_pass_alone": "best, no cast lists",
    "p_pass_given": "best, as in scores.csv",
}
_REFITTED = "Not the p_pass of scores.csv: refitted to these ratings, each film held out."


class PassModelInUse(Enum):
    """Which model gave the `p_pass` of `scores.csv`, as the table says it."""

    SHIPPED = "From the shipped model, which was not refitted to these ratings."
    SHIPPED_ON_ITS_OWN_FILMS = "From the shipped model, which was trained on these very films."
    OWN = "From your own model. If it was trained on these films, this flatters it."


class _Selection(NamedTuple):
    """The films on which systems are compared."""

    title: str
    films: pd.DataFrame
    peer: str | None = None


def read_peer(*paths: Path | str) -> dict[str, int | None]:
    """Return another system's score for each work."""
    rows = read_all_rows(paths, (WORK, IMDB_ID, Column("score")))
    return {
        key: row.parse("score", whole_number, "0 to 3") for row in rows for key in work_keys(row)
    }


def with_scores(rated: pd.DataFrame, scores: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Add to the measures of `best` what each method's `scores.csv` has. Unreadable is a fail."""
    works = rated["work"]
    return rated.assign(
        published_method=works.map(scores["published"]["score"]).fillna(0),
        reason=works.map(scores["best"]["reason"]),
        p_pass_given=works.map(scores["best"]["p_pass"]).where(rated["readable"], 0),
    )


def confusion_table(rated: pd.DataFrame) -> Table:
    """Count both methods' hits and misses on the same films, test by test."""
    matrices = [
        confusion(judged["rating"] >= level, judged[column] >= level).assign(
            test=test.removesuffix(" by score"), system=_SYSTEMS[column]
        )
        for column in ("published_method", "score")
        for test, level, judged in sorted(_tests(rated), key=lambda test: test[1])
        if len(judged)
    ]
    if not matrices:
        return NO_RATINGS
    return pd.concat(matrices).set_index(["test", "system"]).reset_index()


def comparison_tables(
    rated: pd.DataFrame,
    scores: Mapping[str, pd.DataFrame],
    peers: Mapping[str, Mapping[str, int | None]],
    settings: EvaluationSettings,
    p_pass_in_use: PassModelInUse,
) -> dict[str, Table]:
    """Compare systems on the same films.

    Args:
        rated: What `with_scores` returned.
        scores: The table of scores of each method.
        peers: Other systems' scores, by name.
        settings: The folds and the seed.
        p_pass_in_use: Which model gave the `p_pass` of `scores.csv`.
    """
    counts = [(method, len(table), table["score"].isna().sum()) for method, table in scores.items()]
    unreadable = pd.DataFrame(counts, columns=["method", "scripts", "unreadable"])
    tables: dict[str, Table] = {
        "unreadable": unreadable.assign(share=unreadable["unreadable"] / unreadable["scripts"])
    }
    try:
        rated = cross_validate(rated, settings)
        tables |= {"calibration": _calibration(rated), "worst_misses": _worst_misses(rated)}
    except NotEnoughDataError as error:
        tables |= dict.fromkeys(("calibration", "worst_misses"), error)
    tables = marked_as_run_here(tables | {"comparison": _comparison(rated, peers, settings.seed)})
    if isinstance(table := tables["comparison"], pd.DataFrame):
        notes = dict.fromkeys(_ESTIMATES, _REFITTED) | {"p_pass_given": p_pass_in_use.value}
        table["note"] = [notes.get(key.rpartition("/")[2], "") for key in table.index]
    return tables


def _comparison(
    films: pd.DataFrame, peers: Mapping[str, Mapping[str, int | None]], seed: int
) -> Table:
    """The rows of the `p_pass` of `scores.csv` come last."""
    if (films["rating"] == 3).nunique() < 2:
        return NotEnoughDataError("Needs a film that is rated a pass, and one rated a fail.")
    selections = {
        "all": _Selection("All films", films),
        "sure": _Selection("Without dubious ratings", films[~films["dubious"]]),
        "settled": _Selection(
            "Not in doubt by best", films[films["readable"] & ~films["doubtful"]]
        ),
        "agarwal": _Selection("Films of Agarwal et al.", films[films["in_agarwal"]]),
    }
    for name, scores in peers.items():
        common = films.assign(peer=films["work"].map(scores)).dropna(subset="peer")
        selections[f"peer {name}"] = _Selection(f"In common with {name}", common, peer=name)
    rows = {
        f"{which}/{key}": {
            "films_compared": selection.title,
            **row,
            "share_of_films": len(selection.films) / len(films),
        }
        for which, selection in selections.items()
        if which in ("all", "settled") or selection.peer or len(selection.films) < len(films)
        for key, row in _systems(selection.films, selection.peer, seed)
    }
    in_order = sorted(rows.items(), key=lambda row: row[0].endswith("p_pass_given"))
    return keyed(dict(in_order)).infer_objects()


def _tests(films: pd.DataFrame) -> list[tuple[str, int, pd.DataFrame]]:
    """Return each test's name, the score that passes it, and the films on which it is judged."""
    return [
        ("Pass or fail by score", 3, films),
        ("T1", 1, films),
        ("T2", 2, films[films["rating"] >= 1]),
    ]


def _systems(
    films: pd.DataFrame, peer: str | None, seed: int
) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield each row under a key of the test and the column that predicts it, such as 3/score."""
    for column, system in _ESTIMATES.items():
        if column not in films or films[column].isna().any():
            continue
        if scores := _with_interval(films["rating"] == 3, films[column] >= 0.5, seed):
            yield f"3/{column}", {"measure": "Pass or fail by p_pass", "system": system, **scores}
    systems = _SYSTEMS | ({"peer": f"{peer}, stored scores"} if peer else {})
    for measure, level, judged in _tests(films):
        for column, system in systems.items():
            if scores := _with_interval(judged["rating"] >= level, judged[column] >= level, seed):
                yield f"{level}/{column}", {"measure": measure, "system": system, **scores}


def _with_interval(actual: pd.Series, predicted: pd.Series, seed: int) -> dict[str, object] | None:
    if actual.nunique() < 2:
        return None
    found = over_films(partial(macro_f1, actual, predicted), len(actual), seed)
    figure = class_scores(actual, predicted)["macro_f1"]
    return {"films": len(actual), "macro_f1": figure, "low": found.low, "high": found.high}


def _calibration(films: pd.DataFrame) -> pd.DataFrame:
    names = [f"{low:.1f} to {low + _BANDS[1]:.1f}" for low in _BANDS[:-1]]
    banded = films.assign(
        band=pd.cut(films["p_pass"], _BANDS, labels=names), passes=films["rating"] == 3
    )
    return banded.groupby("band", as_index=False, observed=True).agg(
        films=("work", "size"),
        mean_estimate=("p_pass", "mean"),
        share_rated_a_pass=("passes", "mean"),
    )


def _worst_misses(films: pd.DataFrame) -> pd.DataFrame:
    error = (films["p_pass"] - (films["rating"] == 3)).abs()
    worst = films.loc[error.nlargest(_MISSES_LISTED).index].astype(
        {"rating": int, "published_method": int}
    )
    return worst[
        ["work", "title", "rating", "dubious", "p_pass", "score", "published_method", "reason"]
    ]
