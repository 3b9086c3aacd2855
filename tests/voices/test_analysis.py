import numpy as np
import pandas as pd
import pytest
from examples import work_of

from speakingparts.errors import NotEnoughDataError, SpeakingPartsError
from speakingparts.voices.analysis import analyse
from speakingparts.voices.components import project
from speakingparts.voices.lines import select_lines
from speakingparts.voices.settings import VoicesSettings


def corpus(**counts):
    """Lines whose vectors are noise, except that Ann's lie far out in the first four columns."""
    speakers = pd.Categorical([s for s, n in counts.items() for _ in range(n)], list(counts))
    lines = pd.DataFrame(
        {"speaker": speakers, "text": [f"{s} {i}" for i, s in enumerate(speakers)]}
    )
    lines = lines.assign(work="w", episode=(lines.index % 9).astype(str), scene=lines.index % 9)
    vectors = np.random.default_rng(0).normal(size=(len(lines), 12))
    vectors[speakers == "Ann", :4] += 4
    return lines, vectors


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


def test_components_do_not_depend_on_the_order_of_lines():
    _, vectors = corpus(Ann=30, Bo=30)
    np.testing.assert_allclose(project(vectors[::-1], 5)[::-1], project(vectors, 5), atol=1e-4)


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
