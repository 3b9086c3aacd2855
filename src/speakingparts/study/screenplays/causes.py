"""Why the thesis's method scores otherwise here than in the thesis: one change at a time.

Well-formed means that action, dialogue and cues each have an indentation of their own. Few of our
scripts pass both sanity checks, as all of the thesis's did, so that is a row of its own. The step
`clues` has no row, as only the gender of `best` weighs them. The decider of `best` takes the SVM's
place, with a model that was not trained on the film.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.intervals import BOUNDS, Estimate, times_drawn
from speakingparts.model.tables import Table
from speakingparts.report.papers import keyed, paper_figure, paper_tables
from speakingparts.study.metrics import RESAMPLES, macro_f1, over_films
from speakingparts.study.screenplays.layouts import CHECKS
from speakingparts.study.screenplays.measures import BY_ENTRIES, DECIDER, SWAPPED_STEPS
from speakingparts.study.screenplays.t3 import chain_on, chain_out_of_fold, split_off_test

BASELINE, LIKE_THE_THESIS = "all", "like_the_thesis"
THESIS = "thesis-screenplays"
_COLUMNS = [
    *("cause", "run", "films", "macro_f1", "low", "high", "change", "change_low", "change_high"),
    *("t1", "t1_low", "t1_high", "t2", "t2_low", "t2_high", "reaches_printed"),
]


@dataclass(frozen=True)
class _Run:
    """A row of the table.

    Attributes:
        cause: The kind of difference that it tries.
        title: What it is.
        films: Its films, under the index that they have among all, with `rating` and `score`.
        passes: The prediction for each, or None if there are too few films to make one.
        balanced: Whether the ratings are weighted to the thesis's proportions.
        drawn: Whether its interval is that of test sets like the thesis's, not of the bootstrap.
    """

    cause: str
    title: str
    films: pd.DataFrame
    passes: pd.Series | None
    balanced: bool = False
    drawn: bool = False


def causes_table(
    rated: pd.DataFrame, variants: pd.DataFrame, features: str | None, settings: EvaluationSettings
) -> Table:
    """Score the whole chain, T1 and T2 in each run. A run that has too few films has no figures.

    Args:
        rated: The measures of `published`, with the ratings and the sanity checks.
        variants: The measures of each `variant` of it.
        features: Those of the RBF SVM in Table 5.9, if it could be made. Every run uses them.
        settings: The folds and the seed.
    """
    if features is None:
        return NotEnoughDataError("Needs as many rated films as the SVM of Table 5.9 does.")
    runs = dict(_runs(rated, variants, features, settings))
    printed = float(paper_figure(THESIS, "overall_scores", "chain", "macro_f1"))
    resample = partial(over_films, films=len(rated), seed=settings.seed)
    rows = {}
    for key, run in runs.items():
        row = rows[key] = {"cause": run.cause, "run": run.title, "films": len(run.films)}
        ratings = set(run.films["rating"])
        if run.passes is None or (run.balanced and len(ratings) < len(_ratings_of_the_thesis())):
            continue
        if run.drawn:
            overall = _over_test_sets(run, len(rated), settings.seed)
            row["films"] = int(_test_set_of_the_thesis().sum())
        else:
            overall = resample(partial(_score, run, 3))
            for test in (test for test in (1, 2) if test - 1 in ratings):
                row |= _cells(resample(partial(_score, run, test)), f"t{test}", f"t{test}_")
            if key != BASELINE:
                row |= _cells(resample(partial(_change, run, runs[BASELINE])), "change", "change_")
        row |= _cells(overall, "macro_f1", "")
        row["reaches_printed"] = (overall.resampled >= printed).mean()
    return keyed(rows).reindex(columns=_COLUMNS)


def _runs(
    rated: pd.DataFrame, variants: pd.DataFrame, features: str, settings: EvaluationSettings
) -> Iterator[tuple[str, _Run]]:
    def run(cause: str, title: str, films: pd.DataFrame, balanced: bool = False) -> _Run:
        return _Run(cause, title, films, chain_out_of_fold(films, features, settings), balanced)

    train, test = split_off_test(rated, settings)
    yield (
        "test",
        _Run("Start", "The test films of Table 5.11", test, chain_on(train, test, features)),
    )
    everything = run("Start", "All films, each held out in turn", rated)
    yield BASELINE, everything

    indented = rated["readable"] & rated["three_levels"]
    checked = indented & rated[CHECKS].all(axis=1)
    for key, title, chosen in (
        ("agarwal", "Only the films of Agarwal et al.", rated["in_agarwal"]),
        ("readable", "Only scripts that its parser reads", rated["readable"]),
        ("indented", "Only well-formed scripts: three levels of indentation", indented),
        ("checked", "Only well-formed scripts that pass both sanity checks", checked),
        ("cast", "Only films with a cast list", rated["has_cast"]),
    ):
        yield key, run("Data", title, rated[chosen])
    balance = "The thesis's class balance"
    yield "balance", replace(everything, cause="Data", title=balance, balanced=True)
    theirs = rated["in_agarwal"] & rated["has_cast"]
    title = "Agarwal's, well-formed, with cast list and balance"
    alike = run("Data, together", title, rated[theirs & indented], balanced=True)
    yield LIKE_THE_THESIS, alike
    title = "The same, and passing both sanity checks"
    yield "strict", run("Data, together", title, rated[theirs & checked], balanced=True)

    title = "The dictionary counts rows, not births"
    yield BY_ENTRIES, run("Reading", title, _measured_by(BY_ENTRIES, rated, variants))
    for step in SWAPPED_STEPS:
        films, title = _measured_by(step, rated, variants), f"With the {step} of best"
        if step == DECIDER:
            yield step, _Run("One step of best", title, films, films["score"] == 3)
        else:
            yield step, run("One step of best", title, films)

    for key, whole, among in (
        ("chance", everything, "all films"),
        ("chance_alike", alike, "Agarwal's, well-formed, with cast list"),
    ):
        title = f"Test sets like the thesis's, from {among}"
        yield key, replace(whole, cause="Chance", title=title, balanced=True, drawn=True)


def _measured_by(variant: str, rated: pd.DataFrame, variants: pd.DataFrame) -> pd.DataFrame:
    measures = variants[variants["variant"] == variant].set_index("work").drop(columns="variant")
    return rated.drop(columns=measures.columns).join(measures, on="work")


def _score(run: _Run, test: int, weights: np.ndarray) -> np.ndarray:
    """Return the macro-F1 of T1, T2 or the whole chain, for each row of all films' weights."""
    ratings, weights = run.films["rating"].to_numpy(int), weights[:, run.films.index]
    if run.balanced:
        totals = weights @ np.eye(4)[ratings]
        weights = weights * (_ratings_of_the_thesis() / np.maximum(totals, 1))[:, ratings]
    if test == 3:
        return macro_f1(ratings == 3, np.asarray(run.passes), weights)
    return macro_f1(ratings >= test, run.films["score"] >= test, weights * (ratings >= test - 1))


def _change(run: _Run, baseline: _Run, weights: np.ndarray) -> np.ndarray:
    """Both have the same resamples, so the difference is paired."""
    return _score(run, 3, weights) - _score(baseline, 3, weights)


def _over_test_sets(run: _Run, films: int, seed: int) -> Estimate:
    """Draw test sets that have as many films of each rating as the thesis's had."""
    random, ratings = np.random.default_rng(seed), run.films["rating"]
    draws = [
        random.choice(ratings.index[ratings == rating], (RESAMPLES, count))
        for rating, count in enumerate(_test_set_of_the_thesis())
    ]
    scores = _score(run, 3, times_drawn(np.hstack(draws), films))
    low, high = np.quantile(scores, BOUNDS)
    return Estimate(_score(run, 3, np.ones((1, films)))[0], low, high, scores)


def _cells(found: Estimate, column: str, prefix: str) -> dict[str, object]:
    return {column: found.value, f"{prefix}low": found.low, f"{prefix}high": found.high}


def _ratings_of_the_thesis() -> np.ndarray:
    """Return how many of its films have each rating, from its Table 5.1."""
    table = paper_tables(THESIS)["composition"].set_index("test").astype(int)
    return np.array([*table["fail"][["T1", "T2", "T3"]], table["pass"]["T3"]])


def _test_set_of_the_thesis() -> np.ndarray:
    """Return the same for a test set of its size. That gives its 52 fails and 38 passes."""
    films, ratings = (
        paper_figure(THESIS, "overall_scores", "chain", "films"),
        _ratings_of_the_thesis(),
    )
    return np.diff(np.round(np.cumsum([0, *ratings]) * int(films) / ratings.sum())).astype(int)
