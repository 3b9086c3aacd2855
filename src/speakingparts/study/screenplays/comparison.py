"""Our screenplay method beside the thesis's and a peer's, with bootstrap intervals."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, read_all_rows, whole_number
from speakingparts.model.tables import Table
from speakingparts.report.papers import keyed
from speakingparts.study.screenplays.p_pass_training import cross_validate
from speakingparts.study.screenplays.resampling import bootstrap_weights, interval, macro_f1

_MISSES_LISTED = 25
_BANDS = np.linspace(0, 1, 6)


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


def comparison_tables(
    rated: pd.DataFrame,
    verdicts: Mapping[str, pd.DataFrame],
    peers: Mapping[str, Mapping[str, int | None]],
    settings: EvaluationSettings,
) -> dict[str, Table]:
    """Compare systems on the same films.

    Args:
        rated: The measures of `best`, with the ratings.
        verdicts: The table of scores of each method.
        peers: Other systems' scores, by name.
        settings: The folds and the seed.
    """
    counts = [
        (method, len(table), table["score"].isna().sum()) for method, table in verdicts.items()
    ]
    unreadable = pd.DataFrame(counts, columns=["method", "scripts", "unreadable"])
    tables: dict[str, Table] = {
        "unreadable": unreadable.assign(share=unreadable["unreadable"] / unreadable["scripts"])
    }
    try:
        films = cross_validate(rated, settings)
    except NotEnoughDataError as error:
        return tables | dict.fromkeys(("comparison", "calibration", "worst_misses"), error)

    by_work = {method: table.set_index("work") for method, table in verdicts.items()}
    films["published_method"] = films["work"].map(by_work["published"]["score"]).fillna(0)
    films["reason"] = films["work"].map(by_work["best"]["reason"])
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
        for key, row in _systems(selection.films, selection.peer, settings.seed)
    }
    return tables | {
        "comparison": keyed(rows).infer_objects(),
        "calibration": _calibration(films),
        "worst_misses": _worst_misses(films),
    }


def _systems(
    films: pd.DataFrame, peer: str | None, seed: int
) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield each row under a key of the test and the column that predicts it, such as 3/score."""
    systems = {
        "score": "best",
        "score_alone": "best, no cast lists",
        "published_method": "published method",
    }
    if peer:
        systems["peer"] = f"{peer}, stored scores"
    for column, system in (("p_pass", "best"), ("p_pass_alone", "best, no cast lists")):
        if scores := _with_interval(films["rating"] == 3, films[column] >= 0.5, seed):
            yield f"3/{column}", {"measure": "Pass or fail by p_pass", "system": system, **scores}
    for measure, level, judged in (
        ("Pass or fail by score", 3, films),
        ("T1", 1, films),
        ("T2", 2, films[films["rating"] >= 1]),
    ):
        for column, system in systems.items():
            if scores := _with_interval(judged["rating"] >= level, judged[column] >= level, seed):
                yield f"{level}/{column}", {"measure": measure, "system": system, **scores}


def _with_interval(actual: pd.Series, predicted: pd.Series, seed: int) -> dict[str, object] | None:
    if actual.nunique() < 2:
        return None
    low, high = interval(macro_f1(actual, predicted, bootstrap_weights(len(actual), seed)))
    figure = float(macro_f1(actual, predicted))
    return {"films": len(actual), "macro_f1": figure, "low": low, "high": high}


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
