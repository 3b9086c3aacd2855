"""A speaker model's file names the features that it weighs."""

import json
import tomllib
from pathlib import Path

import numpy as np
import pytest

from speakingparts.attribution.annotators import builtin
from speakingparts.attribution.network import model
from speakingparts.attribution.network.model import input_names, load_speaker_model, prepare
from speakingparts.errors import InputError
from speakingparts.readers.novel.book import lay_out

TALK = """Ruth found Mr. Hale in the yard.

“Is the cart ready, Mr. Hale?” asked Ruth.

“Nearly,” he replied.

“And the horse?”

“Shod this morning,” said Mr. Hale to Ruth.
"""


@pytest.fixture(scope="module")
def prepared():
    book = lay_out(TALK)
    return prepare(book, builtin.annotate(book), known=())


@pytest.fixture
def shipped():
    return json.loads(Path(model.__file__).with_name("speakers.json").read_text())


@pytest.fixture
def load(save):
    return lambda content: load_speaker_model(save("own.json", json.dumps(content)))


@pytest.mark.parametrize(
    ("feature", "for_mr_hale"),
    [
        ("tagged", [0, 0, 0, 1]),
        ("tagged[+1]", [0, 0, 1, 0]),
        ("addressed[-1]", [0, 1, 0, 0]),
        ("tag_has_pronoun", [0, 1, 0, 0]),
        ("is_question", [1, 0, 1, 0]),
        ("paragraph_above.last_subject", [1, 0, 0, 0]),
    ],
)
def test_a_feature_is_what_its_name_says(prepared, feature, for_mr_hale):
    (block,) = prepared.blocks
    who = [character.name for character in prepared.roster.characters].index("Mr. Hale")
    values = block.features.values[..., block.features.names.index(feature)]
    assert values[block.candidates_in_roster == who].tolist() == for_mr_hale


def test_every_book_has_the_same_features_and_no_two_share_a_name(prepared):
    (features,) = prepared.inputs(load_speaker_model()(prepared))
    assert features.names == input_names(is_first_pass=False)
    assert len(set(features.names)) == features.values.shape[2]


def test_weights_are_matched_by_name_and_not_by_place(shipped, load, prepared):
    for stored in shipped["passes"]:
        stored["inputs"].reverse()
        stored["layers"][0]["weights"].reverse()
    np.testing.assert_array_equal(load(shipped)(prepared), load_speaker_model()(prepared))


def test_a_model_may_use_only_some_features(shipped, load, prepared):
    only_tags = {"inputs": ["tagged"], "layers": [{"weights": [[9]], "bias": [0]}]}
    (belief,) = load(shipped | {"passes": [only_tags]})(prepared)
    assert belief.max(axis=1).round(2).tolist() == [1, 0.5, 0.5, 1]


def test_version_1_has_no_names_and_gives_the_same_numbers(shipped, load, prepared):
    order = tomllib.loads(Path(model.__file__).with_name("version_1_inputs.toml").read_text())
    for number, stored in enumerate(shipped["passes"]):
        weights_of = dict(zip(stored["inputs"], stored["layers"][0]["weights"], strict=True))
        stored["inputs"] = order["text"] + (order["conversation"] if number else [])
        stored["layers"][0]["weights"] = [weights_of[name] for name in stored["inputs"]]
    passes = [
        [array for layer in stored["layers"] for array in (layer["weights"], layer["bias"])]
        for stored in shipped["passes"]
    ]
    with_names = load(shipped)(prepared)
    load_speaker_model.cache_clear()  # both files have one path
    unnamed = load({"speakingparts": "speakers", "format": 1, "passes": passes})
    np.testing.assert_array_equal(unnamed(prepared), with_names)


def test_a_saved_model_is_the_file_that_was_loaded(shipped, tmp_path):
    load_speaker_model().save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == shipped
    assert shipped["format"] == 2


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("is_shouted", r"own\.json: .* does not compute: 'is_shouted'\. Train it again"),
        ("belief[-1]", "does not compute"),  # the first pass has no beliefs
        ("is_question", "wrong shape"),  # it is there already
    ],
)
def test_a_feature_that_cannot_be_matched_is_refused(shipped, load, name, message):
    shipped["passes"][0]["inputs"][0] = name
    with pytest.raises(InputError, match=message):
        load(shipped)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 3}, "A later release"),
        ({"format": None}, "wrong shape"),
        ({"format": 1}, "wrong shape"),
        ({"passes": []}, "wrong shape"),
        ({"passes": [{"inputs": ["tagged"], "layers": []}]}, "wrong shape"),
    ],
)
def test_a_later_or_damaged_file_is_refused(shipped, load, changes, message):
    with pytest.raises(InputError, match=message):
        load(shipped | changes)
