"""A voices model's file names the features that it weighs."""

import json

import numpy as np
import pytest

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError
from speakingparts.voices.features import STYLE, features_of
from speakingparts.voices.wording_model import Guesser, fit

LINES = ["Any soup?", "More soup, Bo?", "Is it hot?", "Cast off!", "Rope - now!", "Off we go."]
VECTORS = np.random.default_rng(0).normal(size=(len(LINES), 3))


@pytest.fixture
def stored(tmp_path):
    model = fit(features_of(LINES), VECTORS, np.array([0, 0, 0, 1, 1, 1]), speakers=2)
    Guesser(["Ann", "Bo"], EmbeddingModel(), model).save(tmp_path / "model.json")
    return json.loads((tmp_path / "model.json").read_text())


@pytest.fixture
def guess(save):
    def run(content, vectors=VECTORS):
        guesser = Guesser.load(save("own.json", json.dumps(content)))
        return guesser.probabilities(LINES, vectors).tolist()

    return run


def test_a_measure_of_style_is_what_its_name_says():
    measures = dict(
        zip(STYLE, np.expm1(features_of(["Oh, no, Bo!"]).style[0]).round(), strict=True)
    )
    assert [measures[name] for name in ("words", "commas", "question_marks")] == [3, 2, 0]


def test_every_weight_has_a_name(stored):
    assert stored["format"] == 2
    assert stored["dimensions"] == ["dimension_1", "dimension_2", "dimension_3"]
    assert "w:soup" in stored["terms"]
    _, for_bo = stored["style_weights"][stored["style"].index("question_marks")]
    assert for_bo < 0


def test_weights_are_matched_by_name_and_not_by_place(stored, guess):
    keys = ("style", "style_weights", "dimensions", "vector_weights")
    assert guess(stored | {key: stored[key][::-1] for key in keys}) == guess(stored)


def test_version_1_has_no_names_and_gives_the_same_numbers(stored, guess):
    unnamed = {key: value for key, value in stored.items() if key not in ("style", "dimensions")}
    assert guess(unnamed | {"format": 1}) == guess(stored)


@pytest.mark.parametrize("names", ["terms", "style", "dimensions"])
def test_a_feature_that_this_release_does_not_compute_is_refused(stored, guess, names):
    stored[names][0] = "rhymes"
    with pytest.raises(InputError, match=r"own\.json: .* does not compute: 'rhymes'"):
        guess(stored)


def test_a_damaged_file_is_refused(stored, guess):
    with pytest.raises(InputError, match="wrong shape"):
        guess(stored | {"bias": [0]})


def test_an_encoder_of_another_size_is_refused(stored, guess):
    with pytest.raises(InputError, match="It gives 2 dimensions, but the model weighs 3"):
        guess(stored, VECTORS[:, :2])
