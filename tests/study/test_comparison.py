"""Both methods on a user's own rated films."""

import numpy as np
import pandas as pd
import pytest

from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.report.papers import keyed
from speakingparts.report.site import what_differs
from speakingparts.study.screenplays.comparison import (
    PassModelInUse,
    comparison_tables,
    confusion_table,
    with_scores,
)
from speakingparts.study.screenplays.tables import screenplay_findings


def films_and_scores(count, p_pass=0.9):
    """`best` is always right, the thesis's method passes all, and so does the p_pass in use."""
    rating, works = np.resize([3, 1], count), [f"w{n}" for n in range(count)]
    signals = [{"signal": float(one)} for one in rating]
    rated = pd.DataFrame({"work": works, "rating": rating, "score": rating, "score_alone": rating})
    rated = rated.assign(signals=signals, signals_alone=signals, title="", readable=True)
    rated = rated.assign(dubious=False, doubtful=False, in_agarwal=False)
    scores = {
        method: pd.DataFrame({"score": score, "p_pass": p_pass, "reason": ""}, works)
        for method, score in (("best", rating), ("published", 3))
    }
    return with_scores(rated, scores), scores


def comparison(count, **options):
    films, scores = films_and_scores(count, **options)
    tables = comparison_tables(films, scores, {}, EvaluationSettings(), PassModelInUse.SHIPPED)
    return tables["comparison"]


def test_the_p_pass_that_the_user_got_is_scored_beside_the_refitted_one():
    refitted, given = comparison(40).loc[["all/3/p_pass", "all/3/p_pass_given"]].itertuples()
    assert (refitted.macro_f1, given.macro_f1) == (1, pytest.approx(1 / 3))
    assert "refitted to these ratings, each film held out" in refitted.note
    assert "scores.csv" in given.system and "shipped model" in given.note


def test_a_step_that_gives_no_p_pass_gets_no_row():
    assert "all/3/p_pass_given" not in comparison(40, p_pass=np.nan).index


def test_too_few_films_to_refit_p_pass_are_still_compared():
    table = comparison(4)
    assert "all/3/p_pass" not in table.index
    assert table.loc[["all/3/score", "all/3/p_pass_given"], "films"].tolist() == [4, 4]
    assert isinstance(comparison(1), NotEnoughDataError)


def test_the_headline_sets_both_methods_on_all_films_and_not_one_on_a_fifth():
    runs = {"test": (8, 0.87, 0.5, 1), "all": (40, 0.66, 0.5, 0.8)}
    columns = ("films", "macro_f1", "low", "high")
    causes = keyed({key: dict(zip(columns, run, strict=True)) for key, run in runs.items()})
    findings = [f for f in screenplay_findings(comparison(40), causes, None) if f.has_a_figure]
    assert all(f.measure.endswith(" on 40 films") and f.reproduced and f.best for f in findings)
    assert [f.reproduced for f in findings if "SVM" in f.measure] == ["0.660 (0.50 to 0.80)"]


def test_only_our_own_corpora_are_said_to_have_shaped_our_method():
    assert "chosen on these films" in what_differs("thesis-screenplays", "comparison")
    assert "chosen on" not in what_differs(None, "comparison")
    assert "trained on those novels" in what_differs("thesis-novels", "novel_tables")
    assert "trained on" not in what_differs(None, "novel_tables")


def test_both_methods_get_a_matrix_of_the_same_films():
    table = confusion_table(films_and_scores(10)[0]).query("test == 'Pass or fail'")
    cells = table.set_index(["system", "actual"])[["predicted_pass", "predicted_fail"]]
    assert cells.loc["best"].to_numpy().tolist() == [[5, 0], [0, 5], [5, 5]]
    assert cells.loc["published method"].to_numpy().tolist() == [[5, 0], [5, 0], [10, 0]]
