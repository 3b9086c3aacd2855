"""Pretrained models from a hub on loopback: what is fetched, what is told, and what goes wrong."""

import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from huggingface_hub import constants
from local_server import serve
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Normalize
from tiny_models import tiny_model

from speakingparts import embed
from speakingparts.attribution.annotators.choice import NerAnnotator
from speakingparts.attribution.annotators.stanza_annotator import load_pipeline
from speakingparts.backends.chat_local import LocalChat
from speakingparts.backends.chat_settings import ChatSettings
from speakingparts.errors import InputError

NAME, COMMIT = "ours/tiny", "a" * 40
TEXTS = ["Soup now?", "Haul in the line, " * 9]


class Hub:
    """Has one model, which is also whole in the cache."""

    def __init__(self, folder):
        self.model, self.cache = folder / "model", folder / "cache"
        tiny_model(self.model, after=[Normalize()])
        self.snapshot = self.cache / "models--ours--tiny/snapshots" / COMMIT
        shutil.copytree(self.model, self.snapshot)
        (self.snapshot.parents[1] / "refs").mkdir()
        (self.snapshot.parents[1] / "refs/main").write_text(COMMIT)
        self.requests, self.fault = [], None

    def answer(self, request, _):
        self.requests.append(request)
        headers = {"X-Repo-Commit": COMMIT}
        if self.fault:
            return request.send(self.fault[0], b"{}", headers={"X-Error-Code": self.fault[1]})
        if "/tree/" in request.path:
            files = (f for f in self.model.rglob("*") if f.is_file())
            names = (f.relative_to(self.model).as_posix() for f in files)
            return 200, [{"type": "file", "path": name, "size": 1, "oid": COMMIT} for name in names]
        if request.path.startswith("/api/"):
            return 200, {"id": NAME, "sha": COMMIT}
        file = self.model / request.path.split("/", 5)[-1]
        if not file.is_file():
            return request.send(404, b"{}", headers=headers | {"X-Error-Code": "EntryNotFound"})
        data = file.read_bytes()
        return request.send(200, data, headers=headers | {"ETag": hashlib.sha1(data).hexdigest()})


@pytest.fixture
def hub(tmp_path, monkeypatch):
    from huggingface_hub import hf_api
    from transformers.utils import hub as transformers_hub

    hub = Hub(tmp_path)
    with serve(hub.answer) as hub.address:
        template = hub.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", hub.address)
        monkeypatch.setattr(hf_api.api, "endpoint", hub.address)
        monkeypatch.setattr(transformers_hub, "_hf_api", None)  # it remembers its endpoint
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(hub.cache))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        yield hub


MISSING = pytest.mark.parametrize(
    "missing", ["modules.json", "sentence_bert_config.json", "tokenizer_config.json"]
)


@MISSING
def test_a_half_filled_cache_is_completed_once(hub, missing):
    (hub.snapshot / missing).unlink()
    expected = SentenceTransformer(str(hub.model), device="cpu").encode(TEXTS)
    np.testing.assert_allclose(embed(TEXTS, NAME), expected, atol=2e-5)
    hub.requests.clear()
    np.testing.assert_allclose(embed(TEXTS, NAME, prefix=""), expected, atol=2e-5)
    assert hub.requests == []


@MISSING
def test_without_a_network_a_half_filled_cache_is_refused(hub, missing, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert len(embed(TEXTS, NAME)) == 2
    (hub.snapshot / missing).unlink()
    with pytest.raises(InputError, match="not all in the cache"):
        embed(TEXTS, NAME)


def test_a_model_that_has_no_list_of_modules_needs_the_network_only_once(hub, monkeypatch):
    for folder in (hub.model, hub.snapshot):
        (folder / "modules.json").unlink()
    first = embed(TEXTS, NAME)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    np.testing.assert_array_equal(embed(TEXTS, NAME, prefix=""), first)


LOADERS = {
    "embedding": lambda name: embed(TEXTS, name),
    "language": lambda name: LocalChat(ChatSettings(model=name, local=True)),
    "NER": NerAnnotator,
}


@pytest.mark.parametrize("kind", LOADERS)
def test_a_remedy_names_the_real_cause(hub, kind, tmp_path, monkeypatch):
    for hub.fault, remedy in [
        ((404, "RepoNotFound"), "Check its name"),
        ((403, "GatedRepo"), "Accept the model's terms"),
    ]:
        with pytest.raises(InputError, match=f"The {kind} model cannot be loaded.*{remedy}"):
            LOADERS[kind]("ours/other")
    (hub.model / "config.json").write_text("{")
    with pytest.raises(InputError, match="this folder holds a whole model"):
        LOADERS[kind](str(hub.model))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="downloads are off"):
        LOADERS[kind]("ours/other")


def test_stanzas_remedies(tmp_path, monkeypatch):
    import stanza

    def remedy(may_download):
        with pytest.raises(InputError) as caught:
            load_pipeline(str(tmp_path), ("tokenize",), may_download)
        return caught.value.reason

    def full_disk(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    with serve(None) as stopped:
        pass
    real = stanza.Pipeline
    monkeypatch.setattr(stanza, "Pipeline", lambda *a, **k: real(*a, resources_url=stopped, **k))
    assert "Check novels.stanza_dir" in remedy(may_download=False)
    assert "Check the network" in remedy(may_download=True)
    (tmp_path / "resources.json").write_text("{")
    assert "is damaged" in remedy(may_download=False)
    monkeypatch.setattr(stanza, "Pipeline", full_disk)
    assert "The disk is full" in remedy(may_download=True)


REPORTING = """
import json, os, speakingparts
from huggingface_hub import hf_hub_download
hf_hub_download("ours/tiny", "config.json")
print(json.dumps(dict(os.environ)))
"""


def test_no_library_reports_to_its_makers(hub, tmp_path):
    """The hub's client would also fetch a list of programs, to say which of them called it."""
    environment = {"HOME": str(tmp_path), "HF_ENDPOINT": hub.address, "PATH": os.defpath}
    seen = json.loads(subprocess.check_output([sys.executable, "-c", REPORTING], env=environment))
    assert seen["ORT_DISABLE_TELEMETRY"] == seen["DISABLE_SAFETENSORS_CONVERSION"] == "1"
    assert {request.path.rpartition("/")[2] for request in hub.requests} == {"config.json"}
    assert not any("torch" in request.headers["User-Agent"] for request in hub.requests)
