from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from examples import work_of
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import scale

from speakingparts.errors import NotEnoughDataError, SpeakingPartsError
from speakingparts.voices import analysis, components
from speakingparts.voices.components import principal_components
from speakingparts.voices.lines import select_lines
from speakingparts.voices.meanings import distinct_extremes, mark_references, relate_components
from speakingparts.voices.pairs import dimension_curve, split_pair
from speakingparts.voices.settings import VoicesSettings


def corpus(**counts):
    """Lines whose vectors are noise, except that Ann's lie far out in the first four columns."""
    speakers = pd.Categorical([s for s, n in counts.items() for _ in range(n)], list(counts))
    lines = pd.DataFrame(
        {"speaker": speakers, "text": [f"{s} {i}" for i, s in enumerate(speakers)]}
    )
    lines = lines.assign(
        masked=lines["text"], work="w", episode=(lines.index % 9).astype(str), scene=lines.index % 9
    )
    vectors = np.random.default_rng(0).normal(size=(len(lines), 12))
    vectors[speakers == "Ann", :4] += 4
    return lines, vectors


def analyse(lines, vectors, settings):
    return analysis.analyse(lines, principal_components(vectors, 300).scores, settings)


@pytest.fixture(scope="module")
def voices():
    return analyse(*corpus(Bo=200, Ann=200, Cy=200), VoicesSettings(top_coefficients=1))


def test_a_distinct_voice_is_told_apart_and_equal_ones_are_not(voices):
    auc = voices.pairs.query("method == 'published'").set_index(["speaker_a", "speaker_b"])["auc"]
    assert auc["Bo", "Ann"] > 0.99
    assert auc["Bo", "Cy"] == pytest.approx(0.5, abs=0.12)


def test_signs_extremes_and_arrows_agree(voices):
    top = voices.top_coefficients.set_index(["speaker_a", "speaker_b"])
    assert top.loc["Bo", "Ann"]["coefficient"] < 0 < top.loc["Ann", "Cy"]["coefficient"]
    assert set(voices.extremes.query("component == 1 and side == 'highest'")["speaker"]) == {"Ann"}
    assert voices.component_counts.iloc[0][["component", "occurrences"]].tolist() == [1, 2]
    assert set(voices.arrows.query("source == 'Ann'")["target"]) == {"Bo", "Cy"}


def test_a_curve_ends_at_the_pairs_own_figure(voices):
    curve = voices.curves.query("speaker_a == 'Bo' and speaker_b == 'Cy'")
    pair = voices.pairs.query("method == 'published' and speaker_a == 'Bo' and speaker_b == 'Cy'")
    assert curve["dimensions"].tolist() == list(range(2, 13))
    assert curve["auc"].iloc[-1] == pytest.approx(pair["auc"].item(), abs=0.002)


def test_each_cluster_is_named_by_one_of_its_lines(voices):
    names = voices.maps.query("name != ''").groupby("component")["cluster"].nunique()
    assert names.to_dict() == {1: 10, 3: 10, 5: 10}


def test_components_are_the_same_in_memory_in_blocks_and_in_any_order(monkeypatch):
    _, vectors = corpus(Ann=9000, Bo=9000)
    expected = PCA(5).fit_transform(scale(vectors))
    np.testing.assert_allclose(principal_components(vectors, 5).scores, expected, atol=1e-4)
    monkeypatch.setattr(components, "_MOST_LINES_IN_MEMORY", 100)
    in_blocks = principal_components(vectors[::-1], 5).scores[::-1]
    np.testing.assert_allclose(in_blocks, expected, atol=1e-4)


def test_a_dimension_of_rounding_error_is_not_scaled_up_into_a_component():
    _, vectors = corpus(Ann=100, Bo=100)
    vectors[:, -1] *= 1e-30
    assert principal_components(vectors, 300).scores.shape == (200, 11)


def test_lines_that_are_all_the_same_have_no_components():
    with pytest.raises(NotEnoughDataError, match="three different lines"):
        principal_components(np.ones((20, 4), np.float32), 300)


def test_every_point_of_a_curve_is_what_a_fit_of_its_own_gives():
    lines, vectors = corpus(Bo=300, Cy=300)
    vectors[:300] += 0.3
    scores = principal_components(vectors, 12).scores
    split = split_pair(lines["speaker"], scores, ("Bo", "Cy"), VoicesSettings())
    for size, point in enumerate(dimension_curve(split), start=2):
        model = LogisticRegression().fit(split.train[:, :size], split.train_is_first)
        expected = roc_auc_score(split.test_is_first, model.decision_function(split.test[:, :size]))
        assert (point["dimensions"], point["auc"]) == (size, pytest.approx(expected, abs=0.001))


def test_a_real_coefficient_is_stable_and_one_of_noise_is_not(voices):
    top = voices.top_coefficients.set_index(["speaker_a", "speaker_b"])
    assert top.loc["Ann", "Cy"]["in_top"] == 1
    assert top.loc["Ann", "Cy"]["low"] > 0
    assert top.loc["Bo", "Cy"]["in_top"] < 0.8


def test_repeats_are_folded():
    lines = pd.DataFrame(
        {"speaker": ["Ann", "Bo", "Bo", "Ann"], "text": ["Yeah.", "yeah!", "Yeah", "No."]}
    )
    highest = distinct_extremes(lines, {1: np.array([4.0, 3, 2, 1])}, 2).query("side == 'highest'")
    assert highest[["speaker", "text", "repeats"]].values.tolist() == [
        ["Bo", "Yeah.", 3],
        ["Ann", "No.", 1],
    ]


def test_words_mark_speakers_and_ends_of_components(voices):
    assert voices.speaker_words.query("rank == 1")["word"].tolist() == ["bo", "ann", "cy"]
    assert (
        voices.component_words.query("component == 1 and side == 'highest'")["word"].iloc[0]
        == "ann"
    )


def test_a_component_that_follows_references_to_women_is_found(voices):
    lines, vectors = corpus(Bo=200, Ann=200, Cy=200)
    lines["text"] = np.where(lines["speaker"] == "Ann", "Ask her.", "Ask me.")
    scores = principal_components(vectors, 300).scores
    marks = mark_references(lines, [replace(work_of("Ann: a"), name="w")])
    first = relate_components(marks, scores, voices.component_counts).iloc[0]
    assert (first["component"], first["rank_for_women"], first["r_men"]) == (1, 1, 0)
    assert first["r_women"] > 0.9


def test_a_pair_with_too_few_lines_says_so():
    pairs = analyse(*corpus(Ann=30, Bo=30, Cy=2), VoicesSettings()).pairs.query(
        "method == 'published'"
    )
    assert pairs["auc"].isna().tolist() == [False, True, True]
    assert pairs["note"].iloc[1] == "Needs 5 lines by Cy, who has 2."


def test_speakers_are_kept_in_the_order_given_whatever_their_case():
    lines = select_lines([work_of("Ann: a\nBo: b\nCy: c")], ["cy", "Ann"])
    assert list(lines["speaker"].cat.categories) == ["Cy", "Ann"]
    assert lines["text"].tolist() == ["a", "c"]


def test_an_absent_speaker_gets_the_nearest_names():
    with pytest.raises(SpeakingPartsError, match="nearest names are: Ann"):
        select_lines([work_of("Ann: a\nBo: b")], ["Anne", "Bo"])


def test_one_speaker_is_not_enough():
    with pytest.raises(NotEnoughDataError):
        select_lines([work_of("Ann: a")])
