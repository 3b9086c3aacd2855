import numpy as np
import pandas as pd
import pytest

from speakingparts.characters.casts.facts import Film
from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.report.papers import beside_papers, keyed, paper_tables
from speakingparts.study.metrics import class_scores, confusion
from speakingparts.study.screenplays.decades import failures_by_decade, read_population
from speakingparts.study.screenplays.svm import FeatureGroup, T3Model, fit
from speakingparts.study.screenplays.tables import screenplay_tables

SETTINGS = EvaluationSettings(folds=2)


def tables_for(ratings):
    """Evaluate a system whose rules are always right, and whose SNA feature gives T3 away."""
    ratings = np.array(ratings)
    measures = pd.DataFrame(
        {
            "work": [f"w{i}" for i in range(len(ratings))],
            "has_cast": True,
            **dict.fromkeys(["t1_dict", "t1_cast", "t1_both"], ratings >= 1),
            **dict.fromkeys(["t2_liberal", "t2_conservative"], ratings >= 2),
            "words": [[]] * len(ratings),
            "ling_x": 0.0,
            "sna_x": 1.0 * (ratings == 3),
        }
    )
    films = {f"w{i}": Film(rating=int(rating)) for i, rating in enumerate(ratings)}
    return screenplay_tables(measures, films, SETTINGS)


def test_each_test_is_judged_on_the_films_that_truly_pass_the_one_before():
    tables = tables_for([0] * 5 + [1] * 5 + [2] * 5 + [3] * 10)
    counted = [tables[name]["films"].iloc[0] for name in ("t1_scores", "t2_scores", "t3_scores")]
    assert counted == [25, 20, 12]
    assert set(tables["t3_scores"]["features"]) == {"SNA"}
    assert tables["overall_scores"][["films", "macro_f1"]].to_numpy().tolist() == [[5, 1]]


def test_a_table_that_needs_more_films_says_so():
    tables = tables_for([0, 1, 2, 3])
    assert isinstance(tables["t2_scores"], pd.DataFrame)
    assert isinstance(tables["t3_scores"], NotEnoughDataError)
    assert "Needs 2 films rated 2" in str(tables["overall_scores"])


def test_vocabulary_and_weights_come_from_the_training_films():
    films = pd.DataFrame({"words": [["a"], ["b"], ["b"], ["c"]]})
    model = fit(films, pd.Series([False, True, True, True]), [FeatureGroup.BOW], T3Model.RBF_SVM)
    assert model[-1].class_weight == {False: 3, True: 1}
    assert model[-1].n_features_in_ == 3


@pytest.mark.parametrize(
    ("matrix", "scores", "method"),
    [
        ("t1_both_confusion", "t1_scores", "Dict + cast list"),
        ("t2_conservative_confusion", "t2_scores", "Conservative"),
        ("overall_confusion", "overall_scores", "T1 + T2 + T3"),
    ],
)
def test_our_metrics_turn_the_thesiss_matrices_into_its_scores(matrix, scores, method):
    thesis = paper_tables("thesis-screenplays")
    counts = thesis[matrix].iloc[:2, 1:3].astype(int).to_numpy().ravel()
    actual, predicted = (np.repeat(x, counts) == 1 for x in ([1, 1, 0, 0], [1, 0, 1, 0]))
    assert confusion(actual, predicted).astype(str).equals(thesis[matrix])
    printed = thesis[scores].set_index("method").loc[method].astype(float).to_dict()
    assert class_scores(actual, predicted) == pytest.approx(printed, abs=0.006)


def test_published_rows_are_marked_and_follow_ours():
    ours = keyed(
        {"lines": {"measure": "Our lines", "value": 7}, "other": {"measure": "Other", "value": 8}}
    )
    table = beside_papers({"headline": ours}, "friends")["headline"]
    assert table.head(3).to_numpy().tolist() == [
        ["Our lines", "ours", 7],
        ["Lines", "published", "51615"],
        ["Other", "ours", 8],
    ]


def test_decades_leave_out_dubious_early_and_small_films(save):
    rows = (
        "1975,notalk,9000000\n1979,ok,9000000\n1971,dubious,9000000\n1969,men,9000000\n1972,men,5"
    )
    films = read_population(save("p.csv", "year,clean_test,intgross\n" + rows), SETTINGS)
    assert failures_by_decade(films, SETTINGS).iloc[0].tolist() == ["1970s", 2, 0, 0.5, 0]
