from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from speakingparts.report.claims import answer, claims_plot
from speakingparts.voices.claims import Claim, Trial, claims_table
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.meanings import ModelComponents, match_components
from speakingparts.voices.settings import VoicesSettings

SETTINGS = VoicesSettings(resamples=200, folds=2)
LINES, EPISODES = 2400, 20
IS_ANN = np.arange(LINES) % 2 == 0
EPISODE = np.arange(LINES) * EPISODES // LINES


def trial_of(vectors):
    """All say the same words, so that only the vectors can tell Ann from Bo."""
    lines = pd.DataFrame(
        {"speaker": pd.Categorical(np.where(IS_ANN, "Ann", "Bo")), "episode": EPISODE}
    )
    lines = lines.assign(work="w", scene=0, text="Soup.", masked="Soup.")
    tables, _ = hold_out(lines, vectors, vectors, SETTINGS)
    marks = pd.DataFrame({"women": vectors[:, 0] > 0.5, "men": vectors[:, -1] > 0.5})
    nobody = pd.DataFrame(columns=["row", "lead"])
    return Trial("show", "model", None, EPISODE, tables.sums, marks, vectors[:, :1], nobody), tables


def noise(dimensions):
    return np.random.default_rng(0).normal(size=(LINES, dimensions)).astype(np.float32)


@pytest.fixture(scope="module")
def distinct():
    vectors = noise(110)
    vectors[IS_ANN, :10] += 0.7
    return trial_of(vectors)


@pytest.fixture(scope="module")
def alike():
    """Whatever Ann says, Bo says too."""
    return trial_of(noise(8)[::2].repeat(2, axis=0))[0]


def claims(*trials):
    return claims_table(trials, SETTINGS).set_index("claim")


def test_a_claim_has_the_figure_of_the_held_out_table_inside_its_interval(distinct):
    trial, tables = distinct
    row, auc = claims(trial).loc["told_apart"], tables.held_out.set_index("method")["auc"]
    assert (
        row["low"] < row["value"] == pytest.approx(auc["published"]) and row["value"] < row["high"]
    )
    assert claims(trial).loc["embedding_adds", "value"] == pytest.approx(
        auc["best"] - auc["words_only"]
    )
    assert claims(trial)["holds"].to_dict() == dict.fromkeys(
        ["told_apart", "few_components", "about_women", "embedding_adds"], "yes"
    )


def test_voices_that_are_alike_settle_nothing(alike):
    table = claims(alike)
    assert table.loc["told_apart", "holds"] == "unclear"
    assert "few_components" not in table.index


def test_a_voice_in_the_least_component_needs_more_than_a_hundred():
    vectors = noise(110)
    vectors[:, 1] = vectors[:, 0] + 0.05 * IS_ANN + 0.02 * vectors[:, 1]
    assert claims(trial_of(vectors)[0]).loc["few_components", "holds"] == "no"


def test_references_to_men_reverse_the_claim_about_women(distinct):
    trial = distinct[0]
    r = [np.corrcoef(trial.separating[:, 0], trial.marks[who])[0, 1] for who in ("women", "men")]
    swapped = trial.marks.rename(columns={"women": "men", "men": "women"})
    row = claims(replace(trial, marks=swapped)).loc["about_women"]
    assert (row["value"], row["holds"]) == (pytest.approx(r[1] ** 2 - r[0] ** 2), "no")


def test_friends_is_set_beside_the_big_bang_theory_under_the_same_model_only(distinct, alike):
    friends = replace(alike, reproduces="friends")
    big_bang = replace(distinct[0], reproduces="big-bang-theory")
    assert claims(big_bang, friends).loc["friends_harder", "holds"] == "yes"
    assert "friends_harder" not in claims(replace(big_bang, model="other"), friends).index


@pytest.mark.parametrize(("leads", "holds"), [([1, -1, 0], "yes"), ([-1, 0, 0], "no")])
def test_the_model_is_close_to_judges_who_are_no_better(alike, leads, holds):
    judged = pd.DataFrame({"row": np.arange(LINES), "lead": np.resize(leads, LINES)})
    assert claims(replace(alike, judged=judged)).loc["close_to_judges", "holds"] == holds


def test_the_papers_judges_bring_the_uncertainty_of_their_few_lines(distinct):
    trial, tables = distinct
    ours = tables.held_out.set_index("method").loc["published"]
    judges = pd.DataFrame(
        {"pair": ["Bo / Ann", "Bo / Ann", "Cy / Di"], "right": ["90", "70", "0"], "asked": "100"}
    )
    row = claims(replace(trial, published_judges=judges)).loc["close_to_published_judges"]
    assert row["value"] == pytest.approx(ours["balanced_accuracy"] - 0.8)
    assert row["high"] - row["low"] > 2 * (ours["balanced_high"] - ours["balanced_low"])


@pytest.mark.parametrize(
    ("holds", "words"),
    [
        ("yes yes yes yes", "Yes. It holds for A and B, under every model."),
        ("yes yes no no", "That depends on the series. It holds for A; it fails for B, under every model."),
        ("yes no unclear unclear", "That depends on the model. It holds for A under m; it fails for A under n; it is not settled for B."),
    ],
)  # fmt: skip
def test_the_answer_says_on_what_a_claim_depends(holds, words):
    table = pd.DataFrame({"corpus": list("AABB"), "model": list("mnmn"), "holds": holds.split()})
    table = table.assign(claim="told_apart", value=0.6, low=0.4, high=0.7)
    assert answer(Claim.TOLD_APART, table) == words
    assert claims_plot(table).axes[0].get_title("left").split() == words.split()
    assert answer(Claim.CLOSE_TO_JUDGES, table).startswith("Not tested: it needs judges")


def test_a_component_is_found_in_another_model_whatever_its_place_and_sign():
    scores = noise(4)
    texts = pd.Series(np.where(scores[:, 0] > 0, "comics", "food"))
    models = {
        "first": ModelComponents(scores, [1], {1: 5}, {1: "food to comics"}),
        "second": ModelComponents(-scores[:, [2, 1, 0]], [], {3: 2}, {}),
    }
    (row,) = match_components(texts, models)
    assert (row["match"], row["pairs_separated_by_match"]) == (3, 2)
    assert row["correlation"] == pytest.approx(-1, abs=1e-4)
    assert row["words"] == row["words_of_match"] == "food → comics"
