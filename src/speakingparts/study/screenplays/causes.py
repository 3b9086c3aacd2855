"""Why the thesis's method scores otherwise here than in the thesis: one change at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.papers import keyed, paper_figure, paper_tables
from speakingparts.study.screenplays.layouts import CHECKS
from speakingparts.study.screenplays.resampling import (
    bootstrap_weights,
    drawn_weights,
    interval,
    macro_f1,
    rebalanced,
)
from speakingparts.study.screenplays.t3 import chain_on, chain_out_of_fold, split_off_test
from speakingparts.study.screenplays.variants import BY_ENTRIES, DECIDER, SWAPPED_STEPS

BASELINE, LIKE_THE_THESIS = "all", "like_the_thesis"
_THESIS = "thesis-screenplays"
_MEASURES = {"macro_f1": "", "t1": "t1_", "t2": "t2_"}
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
    rated: pd.DataFrame, variants: pd.DataFrame, t3_scores: Table, settings: EvaluationSettings
) -> Table:
    """Score the whole chain, T1 and T2 in each run. A run that has too few films has no figures.

    Args:
        rated: The measures of `published`, with the ratings and the sanity checks.
        variants: The measures of each `variant` of it.
        t3_scores: Table 5.9, whose features for the RBF SVM every run uses.
        settings: The folds and the seed.
    """
    if isinstance(t3_scores, NotEnoughDataError):
        return t3_scores
    runs = dict(_runs(rated, variants, t3_scores["features"]["rbf_svm"], settings))
    # One set of resamples serves all the runs, so that each change is a paired difference.
    resamples = bootstrap_weights(len(rated), settings.seed)
    scores = {key: _scores(run, resamples, settings.seed) for key, run in runs.items()}
    printed = float(paper_figure(_THESIS, "overall_scores", "chain", "macro_f1"))
    rows = {}
    for key, run in runs.items():
        row = rows[key] = {"cause": run.cause, "run": run.title, "films": len(run.films)}
        for measure, values in scores[key].items():
            row |= _with_interval(values, measure, _MEASURES[measure])
        if (overall := scores[key].get("macro_f1")) is None:
            continue
        row["reaches_printed"] = (overall[1:] >= printed).mean()
        if run.drawn:
            row["films"] = int(_test_set_of_the_thesis().sum())
        elif key != BASELINE:
            row |= _with_interval(overall - scores[BASELINE]["macro_f1"], "change", "change_")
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


def _scores(run: _Run, resamples: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """Return each measure on the films as they are, followed by its value in each resample."""
    ratings, score = (run.films[column].to_numpy(int) for column in ("rating", "score"))
    if run.passes is None or (run.balanced and len(set(ratings)) < len(_ratings_of_the_thesis())):
        return {}
    spread = resamples[:, run.films.index]
    if run.drawn:
        spread = drawn_weights(ratings, _test_set_of_the_thesis(), seed)
    weights = np.vstack([np.ones(len(ratings)), spread])
    if run.balanced:
        weights = rebalanced(weights, ratings, _ratings_of_the_thesis())
    scores = {"macro_f1": macro_f1(ratings == 3, run.passes, weights)}
    for test in () if run.drawn else (1, 2):  # the thesis measures these on all of its films
        if (ratings == test - 1).any():
            judged = weights * (ratings >= test - 1)
            scores[f"t{test}"] = macro_f1(ratings >= test, score >= test, judged)
    return scores


def _with_interval(values: np.ndarray, column: str, prefix: str) -> dict[str, object]:
    low, high = interval(values[1:])
    return {column: values[0], f"{prefix}low": low, f"{prefix}high": high}


def _ratings_of_the_thesis() -> np.ndarray:
    """Return how many of its films have each rating, from its Table 5.1."""
    table = paper_tables(_THESIS)["composition"].set_index("test").astype(int)
    return np.array([*table["fail"][["T1", "T2", "T3"]], table["pass"]["T3"]])


def _test_set_of_the_thesis() -> np.ndarray:
    """Return the same for a test set of its size. That gives its 52 fails and 38 passes."""
    films, ratings = (
        paper_figure(_THESIS, "overall_scores", "chain", "films"),
        _ratings_of_the_thesis(),
    )
    return np.diff(np.round(np.cumsum([0, *ratings]) * int(films) / ratings.sum())).astype(int)
