"""Corpora and pretrained models, fetched before the jobs that may have no network need them."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from speakingparts.files.atomic import write_text
from speakingparts.study.fetching.corpora import fetch
from speakingparts.study.jobs import Job


def fetch_corpora(job: Job) -> None:
    """Download the rule's corpora."""
    fetch(job.params.corpora, Path(job.config.data_dir).expanduser(), job.config.fetch)


def fetch_model(job: Job) -> None:
    """Download the rule's model, and record which it is."""
    record = download_model(*job.params.model)
    if job.input:  # a local folder: jobs that use it rerun only if this file changes with it
        record["contents"] = job.params.contents
    write_text(job.output[0], json.dumps(record))


def download_model(use: str, settings: Mapping[str, Any]) -> dict[str, str]:
    """Load a model as its job will, and return its name and revision."""
    if use == "embedding":
        from speakingparts.backends.embedding.encoder import Encoder
        from speakingparts.backends.embedding.settings import EmbeddingModel

        encoder, name = Encoder(EmbeddingModel(**settings)), settings["name"]
        return {"name": name, "revision": _commit(name) or encoder.revision()}
    if use == "judge":
        from speakingparts.backends.chat_local import LocalChat
        from speakingparts.backends.chat_settings import ChatSettings

        LocalChat(ChatSettings(model=settings["model"], local=True))
        name = settings["model"]
    else:
        from speakingparts.attribution.annotators.choice import NerAnnotator
        from speakingparts.attribution.annotators.stanza_annotator import load_pipeline
        from speakingparts.attribution.settings import NovelSettings

        novels = NovelSettings(**settings)
        if novels.annotator == "stanza":
            load_pipeline(novels.stanza_dir, novels.stanza_processors, may_download=True)
            return {"name": "stanza", "revision": version("stanza")}
        name = novels.ner_model
        NerAnnotator(name)
    return {"name": name, "revision": _commit(name) or "unknown"}


def _commit(name: str) -> str:
    """The hub's cache files a model under the commit that it came from."""
    from huggingface_hub import try_to_load_from_cache

    try:
        file = try_to_load_from_cache(name, "config.json")
    except ValueError:  # a local folder
        return ""
    return Path(file).parent.name if isinstance(file, str) else ""
