import numpy as np
import pandas as pd
import pytest

from speakingparts.report.voices_groups import voices_tables
from speakingparts.voices.analysis import analyse
from speakingparts.voices.components import principal_components
from speakingparts.voices.settings import VoicesSettings

LISTED = [19, 2, 7, 4, 15, 17, 5]


@pytest.fixture(scope="module")
def tables():
    """Only component 1 tells Amy from Leonard."""
    speakers = pd.Categorical(["Leonard", "Amy"] * 150, ["Leonard", "Amy"])
    lines = pd.DataFrame({"speaker": speakers, "text": [f"Line {n}" for n in range(300)]})
    lines = lines.assign(work="w", episode=lines.index // 30, scene=0, masked=lines["text"])
    vectors = np.random.default_rng(0).normal(size=(300, 18))
    vectors[speakers == "Amy", :4] += 4
    settings = VoicesSettings(top_coefficients=1, mapped_components=2, resamples=20)
    voices = analyse(lines, principal_components(vectors, 300).scores, settings, LISTED)
    return voices_tables(voices, {}, "big-bang-theory") | {"extremes": voices.extremes}


def test_the_annex_has_each_listed_component_that_exists_however_it_ranks(tables):
    assert tables["extremes"]["component"].unique().tolist() == [1, 2, 7, 4, 15, 17, 5]


def test_a_listed_component_that_no_pair_uses_is_counted_beside_the_papers_count(tables):
    counts = tables["component_counts"].astype({"component": int}).query("component == 15")
    assert counts[["source", "occurrences"]].values.tolist() == [["ours", 0], ["published", "10"]]


def test_the_papers_counts_of_components_stand_beside_ours(tables):
    counts = tables["headline"][tables["headline"]["measure"].str.startswith("Components")]
    assert counts[["source", "value"]].values.tolist() == [
        ["ours", 1],
        ["published", "59"],
        ["ours", 2],
        ["published", "50"],
    ]


def test_the_papers_distance_stands_beside_ours(tables):
    ours, published = tables["distances"].itertuples()
    leonard, amy = tables["positions"].itertuples()
    assert (ours.pair, ours.source, published.source) == ("Amy / Leonard", "ours", "published")
    assert ours.distance_1 == pytest.approx(amy.mean_1 - leonard.mean_1)
    assert (ours.std_1_of_first, published.distance_1) == (amy.std_1, "0.33")
