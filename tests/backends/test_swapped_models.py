"""Whatever the model, `embed` gives what sentence-transformers gives."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, LayerNorm, Normalize
from tiny_models import POOLING_KEYS, WIDTH, tiny_model

from speakingparts import embed
from speakingparts.backends.embedding import encoder, fast_path, library
from speakingparts.backends.embedding.encoder import Encoder
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError

TEXTS = ["Cast OFF!", "Soup now?", "", " Aye. ", "Haul in the line, " * 9 + "and make it fast."]
PROMPT = {"prompts": {"line": "Said: "}, "default_prompt_name": "line"}
PROMPTED = {"config_sentence_transformers.json": PROMPT}
LOWER_CASE = {"sentence_bert_config.json": {"do_lower_case": True}}
FAST = {
    **{name: {"poolings": [name]} for name in POOLING_KEYS},
    "two poolings": {"poolings": ["cls", "max"]},
    "normalised": {"after": [Normalize()]},
    "dense": {"after": [Dense(WIDTH, 8), Dense(8, 4, False, torch.nn.Identity()), Normalize()]},
    "prompt": {"files": PROMPTED},
    "short lines": {"files": {"sentence_bert_config.json": {"max_seq_length": 6}}},
    "short vectors": {"files": {"config_sentence_transformers.json": {"truncate_dim": 5}}},
    "lower case": {"files": LOWER_CASE},
    "another epsilon": {"layer_norm_eps": 0.1},
}
LEFT_TO_THE_LIBRARY = {
    "another activation": {"hidden_act": "relu"},
    "relative positions": {"kind": "MPNet"},
    "rotary positions": {"kind": "RoFormer"},
    "a decoder": {"is_decoder": True},
    "dense with another activation": {"after": [Dense(WIDTH, 8, True, torch.nn.Sigmoid())]},
    "another module": {"after": [LayerNorm(WIDTH)]},
    # Only the trial on a few lines tells these from a plain model.
    "prompt not pooled": {"files": PROMPTED | {"pooling/config.json": {"include_prompt": False}}},
    "cut from the left": {"files": {"tokenizer_config.json": {"truncation_side": "left"}}},
}


@pytest.fixture(autouse=True)
def users_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    monkeypatch.setattr("sentence_transformers.util.get_device_name", lambda: "cpu")
    return folder


def assert_is_the_librarys(vectors, model):
    expected = SentenceTransformer(model, device="cpu").encode(TEXTS)
    np.testing.assert_allclose(vectors, expected, atol=2e-5)


def is_fast(model):
    return Encoder(EmbeddingModel(name=model)).is_fast


@pytest.mark.parametrize("variant", FAST | LEFT_TO_THE_LIBRARY)
def test_a_model_gives_the_librarys_vectors(variant, tmp_path):
    model = tiny_model(tmp_path, **(FAST | LEFT_TO_THE_LIBRARY)[variant])
    assert is_fast(model) == (variant in FAST)
    assert_is_the_librarys(embed(TEXTS, model), model)


def test_weights_in_pytorchs_own_format(tmp_path):
    model = tiny_model(tmp_path)
    torch.save(SentenceTransformer(model)[0].auto_model.state_dict(), f"{model}/pytorch_model.bin")
    (tmp_path / "model.safetensors").unlink()
    assert is_fast(model)
    assert_is_the_librarys(embed(TEXTS, model), model)


def test_a_fast_path_that_is_slightly_wrong_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setitem(fast_path.POOLINGS, "mean", lambda states: 1.001 * states.mean(axis=1))
    model = tiny_model(tmp_path)
    assert_is_the_librarys(embed(TEXTS, model), model)


@pytest.mark.parametrize("files", [PROMPTED, LOWER_CASE])
def test_a_changed_model_with_the_same_weights_gets_no_old_vectors(files, tmp_path):
    embed(TEXTS, tiny_model(tmp_path / "model"), cache=tmp_path)
    model = tiny_model(tmp_path / "model", files=files)
    assert_is_the_librarys(embed(TEXTS, model, cache=tmp_path), model)


def test_a_prefix_and_int8_have_their_own_entries_in_the_cache(tmp_path):
    model = tiny_model(tmp_path / "model")
    plain = embed(["Yes."], model, tmp_path)
    prefixed = embed(["Yes."], model, tmp_path, prefix="So: ")
    np.testing.assert_allclose(prefixed, embed(["So: Yes."], model), atol=1e-5)
    assert 1e-4 < np.abs(embed(["Yes."], model, tmp_path, int8=True) - plain).max() < 0.1


def test_int8_is_refused_without_a_fast_path(tmp_path):
    with pytest.raises(InputError, match="Turn int8 off"):
        embed(TEXTS, tiny_model(tmp_path, hidden_act="relu"), int8=True)


@pytest.mark.skipif(encoder._may_have_an_accelerator(), reason="The library is asked for a device")
def test_a_model_that_was_tried_once_runs_without_pytorch(tmp_path):
    model = tiny_model(tmp_path)
    embed(TEXTS, model)
    code = "import sys, speakingparts as s; s.embed(['Aye.'], sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, model], text=True).split()
    assert {"onnxruntime", "torch"}.intersection(modules) == {"onnxruntime"}


def test_a_damaged_or_unwritable_memory_only_costs_another_trial(
    users_cache, tmp_path, monkeypatch
):
    model = tiny_model(tmp_path)
    expected = embed(TEXTS, model)
    (file,) = users_cache.rglob("*.json")
    file.write_text("{")
    np.testing.assert_array_equal(embed(TEXTS, model), expected)
    monkeypatch.setenv("XDG_CACHE_HOME", str(file))
    np.testing.assert_array_equal(embed(TEXTS, model), expected)


def test_apples_gpu_is_used_where_the_library_would_use_it(tmp_path, monkeypatch):
    """The network is really on the CPU, as most machines have no such GPU."""
    model, devices_asked_for = tiny_model(tmp_path), []
    assert is_fast(model)
    network = SentenceTransformer(model, device="cpu")
    monkeypatch.setattr("sentence_transformers.util.get_device_name", lambda: "mps")
    monkeypatch.setattr(
        library, "load_network", lambda _, device: devices_asked_for.append(device) or network
    )
    assert not is_fast(model)
    assert_is_the_librarys(embed(TEXTS, model), model)
    assert set(devices_asked_for) == {"mps"}


def test_a_mac_always_asks_the_library_for_its_device(monkeypatch):
    monkeypatch.setattr(encoder, "version", lambda _: "2.11.0")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert encoder._may_have_an_accelerator()
