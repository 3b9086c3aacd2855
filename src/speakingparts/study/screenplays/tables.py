"""Tables 5.1 to 5.11 of the thesis."""

from collections.abc import Iterator, Mapping

import pandas as pd

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.findings import KeyFigure, shown
from speakingparts.report.papers import keyed, our_figure, paper_figure
from speakingparts.study.metrics import class_scores, confusion
from speakingparts.study.screenplays.causes import LIKE_THE_THESIS
from speakingparts.study.screenplays.t3 import t3_tables

# Each test is judged on the films that truly pass the one before.
_METHODS = {
    1: {"dict": "Dict", "cast": "Cast list", "both": "Dict + cast list"},
    2: {"liberal": "Liberal", "conservative": "Conservative"},
}


def screenplay_tables(rated: pd.DataFrame, settings: EvaluationSettings) -> dict[str, Table]:
    """Compare the measures of the rated films' scripts with their ratings."""
    return {
        "composition": _composition(rated["rating"]),
        **_rule_tables(rated, 1),
        **_rule_tables(rated, 2),
        **t3_tables(rated, settings),
    }


def _composition(ratings: pd.Series) -> Table:
    if ratings.empty:
        return NotEnoughDataError("Needs ratings: a `films` table with a `rating` column.")
    rows = [(f"T{t}", (ratings == t - 1).sum(), (ratings >= t).sum()) for t in (1, 2, 3)]
    total = ("Total", (ratings < 3).sum(), (ratings == 3).sum())
    return pd.DataFrame([*rows, total], columns=["test", "fail", "pass"])


def _rule_tables(rated: pd.DataFrame, test: int) -> dict[str, Table]:
    films = rated[rated["rating"] >= test - 1]
    actual = films["rating"] >= test
    predictions = {key: films[f"t{test}_{key}"] for key in _METHODS[test]}
    names = [*(f"t{test}_{key}_confusion" for key in predictions), f"t{test}_scores"]
    if actual.nunique() < 2:
        message = f"Needs a rated film that passes T{test} and one that fails there."
        return dict.fromkeys(names, NotEnoughDataError(message))

    scores = {
        key: {"method": _METHODS[test][key], **class_scores(actual, predicted)}
        for key, predicted in predictions.items()
    }
    listed = films["has_cast"]
    if test == 1 and listed.any() and not listed.all():
        with_list = class_scores(actual[listed], predictions["cast"][listed])
        scores["cast_where_listed"] = {"method": "Cast list, films that have one", **with_list}
    matrices = [confusion(actual, predicted) for predicted in predictions.values()]
    return dict(zip(names, [*matrices, keyed(scores)], strict=True))


def screenplay_findings(tables: Mapping[str, Table], section: str | None) -> Iterator[KeyFigure]:
    """Take the front page's figures from these tables, `comparison` and `causes`."""
    for measure, table, key, level in (
        ("T1, two named women", "t1_scores", "both", 1),
        ("T2, they talk", "t2_scores", "conservative", 2),
        ("Pass or fail", "overall_scores", "chain", 3),
    ):
        yield KeyFigure(
            f"{measure}: macro-F1",
            published=paper_figure(section, table, key, "macro_f1"),
            reproduced=shown(our_figure(tables[table], key, "macro_f1")),
            best=shown(our_figure(tables["comparison"], f"all/{level}/score", "macro_f1")),
        )
    yield KeyFigure(
        "Pass or fail, on Agarwal's well-formed films with cast lists: macro-F1",
        reproduced=shown(our_figure(tables["causes"], LIKE_THE_THESIS, "macro_f1")),
    )
    for measure, column in (
        ("Share of films not in doubt", "share_of_films"),
        ("Pass or fail, on the films not in doubt: macro-F1", "macro_f1"),
    ):
        yield KeyFigure(
            measure, best=shown(our_figure(tables["comparison"], "settled/3/score", column))
        )
