"""Tables 5.1 to 5.11 of the thesis, and the table behind its Figure 5.1."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from speakingparts.characters.casts.facts import Film
from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.tables import Column, read_rows, whole_number
from speakingparts.model.tables import Table
from speakingparts.report.groups import KeyFigure, shown
from speakingparts.report.papers import keyed, our_figure, paper_figure
from speakingparts.study.metrics import class_scores, confusion
from speakingparts.study.screenplays.causes import BASELINE, LIKE_THE_THESIS
from speakingparts.study.screenplays.comparison import NO_RATINGS
from speakingparts.study.screenplays.t3 import t3_tables

_POPULATION = (Column("year"), Column("clean_test"), Column("intgross"))
_RATINGS = {"nowomen": 0, "notalk": 1, "men": 2, "ok": 3}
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
        return NO_RATINGS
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


def read_population(path: Path, settings: EvaluationSettings) -> list[Film]:
    """Return the widely released films of FiveThirtyEight's table."""
    return [
        Film(
            year=row.parse("year", whole_number, "a year"),
            rating=_RATINGS.get(row["clean_test"]),
            dubious=row["clean_test"] == "dubious",
        )
        for row in read_rows(path, _POPULATION)
        if row["intgross"].isdigit() and int(row["intgross"]) > settings.least_takings
    ]


def failures_by_decade(films: Iterable[Film], settings: EvaluationSettings) -> Table:
    """Return the share of each decade's films that fail at T1, at T2 and at T3."""
    rated = [
        (f"{film.year // 10}0s", film.rating)
        for film in films
        if film.year and film.year >= settings.first_year
        if film.rating is not None and not film.dubious
    ]
    if not rated:
        return NotEnoughDataError(f"Needs rated films from {settings.first_year} or later.")
    ratings = pd.DataFrame(rated, columns=["decade", "rating"])
    ratings = pd.concat([ratings, ratings.assign(decade="all")])
    shares = {f"fails_t{n + 1}": ("rating", lambda r, n=n: (r == n).mean()) for n in range(3)}
    return ratings.groupby("decade", as_index=False).agg(films=("rating", "size"), **shares)


def screenplay_findings(
    comparison: Table, causes: Table, section: str | None
) -> Iterator[KeyFigure]:
    """Take the front page's figures from these tables. Those of one row are on the same films."""

    def beside_best(measure: str, test: str, theirs: str = "", printed: str = "") -> KeyFigure:
        films, best = our_figure(comparison, f"{test}/score", "films"), f"{test}/score"
        theirs = theirs or _figure(comparison, f"{test}/published_method")
        measure = f"{measure}: macro-F1" + (f" on {films} films" if films else "")
        return KeyFigure(measure, printed, theirs, _figure(comparison, best))

    printed = partial(paper_figure, section, column="macro_f1")
    yield beside_best("T1, two named women", "all/1", printed=printed("t1_scores", "both"))
    yield beside_best("T2, they talk", "all/2", printed=printed("t2_scores", "conservative"))
    yield beside_best("Pass or fail by score", "all/3")
    if with_svm := _figure(causes, BASELINE):
        measure = "Pass or fail, with the thesis's SVM for its T3"
        whole = beside_best(measure, "all/3", with_svm, printed("overall_scores", "chain"))
        yield whole._replace(headline="Agreement with viewers on pass or fail, as macro-F1,")
    yield beside_best("Pass or fail by score, where our method is not in doubt", "settled/3")
    films = our_figure(causes, LIKE_THE_THESIS, "films")
    yield KeyFigure(
        f"Pass or fail, on Agarwal's well-formed films with cast lists: macro-F1 on {films} films",
        reproduced=_figure(causes, LIKE_THE_THESIS),
    )


def _figure(table: Table, key: str) -> str:
    return shown(*(our_figure(table, key, column) for column in ("macro_f1", "low", "high")))
