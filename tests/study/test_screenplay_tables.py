import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score
from sklearn.svm import SVC

from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.report.papers import beside_papers, keyed, marked_as_run_here, paper_tables
from speakingparts.study.metrics import class_scores, confusion, macro_f1
from speakingparts.study.screenplays.causes import causes_table
from speakingparts.study.screenplays.measures import BY_ENTRIES, SWAPPED_STEPS
from speakingparts.study.screenplays.t3 import FeatureGroup, FilmSplit, T3Model, chain_out_of_fold
from speakingparts.study.screenplays.tables import (
    failures_by_decade,
    read_population,
    screenplay_tables,
)

SETTINGS = EvaluationSettings(folds=2)


def rated(ratings):
    """Measure a system whose rules are always right, and whose SNA feature gives T3 away."""
    ratings = np.array(ratings)
    return pd.DataFrame(
        {
            "work": [f"w{i}" for i in range(len(ratings))],
            "rating": ratings,
            "score": ratings,
            **dict.fromkeys(["has_cast", "in_agarwal", "readable", "three_levels"], True),
            **dict.fromkeys(["regular_indentation", "logical_order"], True),
            **dict.fromkeys(["t1_dict", "t1_cast", "t1_both"], ratings >= 1),
            **dict.fromkeys(["t2_liberal", "t2_conservative"], ratings >= 2),
            **dict.fromkeys(["words", "genres"], [[]] * len(ratings)),
            **dict.fromkeys(["year", "runtime"], np.nan),
            "certificate": "",
            "ling_x": 0.0,
            "sna_x": 1.0 * (ratings == 3),
        }
    )


def tables_for(ratings):
    return screenplay_tables(rated(ratings), SETTINGS)


@pytest.fixture(scope="module")
def causes():
    """Every other film that passes has no indentation, and only the parser of best reads it."""
    perfect = rated([0, 1, 2, 3, 3] * 8).assign(in_agarwal=False)
    films = perfect.copy()
    lost = ["readable", "three_levels", "t1_both", "t2_conservative"]
    films.loc[4::5, lost], films.loc[4::5, "score"] = False, 0
    variants = pd.concat(
        (perfect if name == "parser" else films)[["work", "score", *lost]].assign(variant=name)
        for name in (*SWAPPED_STEPS, BY_ENTRIES)
    )
    return causes_table(films, variants, "SNA", SETTINGS)


def test_the_table_of_causes_blames_what_is_to_blame(causes):
    mended = causes.index[causes["change_low"].astype(float) > 0]
    assert set(mended) == {"readable", "indented", "checked", "parser"}
    assert causes.loc[mended, "macro_f1"].tolist() == [1] * 4
    assert causes.loc["gender", ["change", "change_low", "change_high"]].tolist() == [0, 0, 0]
    everything = causes.loc["all"]
    assert everything["low"] < everything["macro_f1"] < everything["high"]
    assert everything["macro_f1"] == pytest.approx((16 / 24 + 48 / 56) / 2)


def test_the_class_balance_and_the_test_sets_are_the_thesiss(causes):
    half = 191 / 2  # of its passes are missed, and its 266 fails are all found
    expected = (2 * half / (3 * half) + 2 * 266 / (2 * 266 + half)) / 2
    assert causes.loc["balance", "macro_f1"] == pytest.approx(expected)
    chance = causes.loc["chance"]
    assert chance["films"] == 90
    assert expected - 0.12 < chance["low"] < expected < chance["high"] < expected + 0.12


def test_a_run_without_films_has_no_figure(causes):
    assert causes.loc["agarwal", "films"] == 0
    assert causes.loc[["agarwal", "like_the_thesis", "chance_alike"], "macro_f1"].isna().all()


def test_no_film_is_predicted_by_an_svm_that_saw_it():
    films = rated([2, 3] * 30)
    films["words"] = [[work] for work in films["work"]]  # only memory could tell them apart
    predicted = chain_out_of_fold(films, "BOW", SETTINGS)
    assert class_scores(films["rating"] == 3, predicted)["macro_f1"] < 0.6


def test_weighted_macro_f1_is_scikit_learns():
    actual, predicted = np.random.default_rng(0).random((2, 50)) < 0.3
    weights = np.arange(50.0)
    expected = f1_score(actual, predicted, average="macro", sample_weight=weights)
    assert macro_f1(actual, predicted, weights) == pytest.approx(expected)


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
    films = pd.DataFrame({"words": [["a"], ["b"], ["b"], ["c"], ["d"]], "rating": [2, 3, 3, 3, 2]})
    split = FilmSplit(films[:4], films[4:])
    assert split.class_weights == {False: 3, True: 1}
    assert split.features([FeatureGroup.BOW]).shape == (5, 3)


@pytest.mark.parametrize("groups", [[FeatureGroup.SNA], [FeatureGroup.BOW, FeatureGroup.SNA]])
def test_the_svm_is_scikit_learns_with_its_defaults(groups):
    random = np.random.default_rng(0)
    films = pd.DataFrame(random.normal(size=(120, 3)), columns=["sna_a", "sna_b", "sna_c"])
    films["words"] = [list(random.choice(list("abcdefghijkl"), 4)) for _ in films.index]
    films["rating"] = random.choice([2, 3, 3], len(films))
    split = FilmSplit(films[:60], films[60:])
    inputs = split.features(groups)
    plain = SVC(class_weight=split.class_weights).fit(inputs[:60], films["rating"][:60] == 3)
    assert split.predict(groups, T3Model.RBF_SVM).tolist() == plain.predict(inputs[60:]).tolist()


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
        ["Our lines", "ours", 7, "the paper's method, run here"],
        ["Lines", "published", "51615", "printed in the paper"],
        ["Other", "ours", 8, "the paper's method, run here"],
    ]


def test_the_method_called_published_is_not_taken_for_the_papers_figure():
    systems = pd.DataFrame({"system": ["published method", "best", "Peer, stored scores"]})
    assert marked_as_run_here({"table": systems})["table"]["figures"].tolist() == [
        "the paper's method, run here",
        "our method, run here",
        "another system's stored output",
    ]


def test_decades_leave_out_dubious_early_and_small_films(save):
    rows = (
        "1975,notalk,9000000\n1979,ok,9000000\n1971,dubious,9000000\n1969,men,9000000\n1972,men,5"
    )
    films = read_population(save("p.csv", "year,clean_test,intgross\n" + rows), SETTINGS)
    assert failures_by_decade(films, SETTINGS).iloc[0].tolist() == ["1970s", 2, 0, 0.5, 0]
