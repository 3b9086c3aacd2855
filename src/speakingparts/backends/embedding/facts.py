"""What the library said of a model, kept in the user's cache so that it is asked only once."""

import hashlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, ValidationError

from speakingparts.backends.embedding.fast_path import Recipe
from speakingparts.backends.embedding.model_files import digest_of, find_folder
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.machine import user_cache

_LIBRARIES = ("sentence-transformers", "transformers", "tokenizers", "onnxruntime")


class ModelFacts(BaseModel, frozen=True):
    """`recipe` is there only if the fast path gave the library's vectors with it."""

    revision: str
    dimensions: int
    prefix: str
    recipe: Recipe | None


def recall(model: EmbeddingModel, device: str) -> ModelFacts | None:
    """Return what was remembered. Damage counts as absence."""
    with suppress(OSError, ValidationError):
        if file := _file_for(model, device):
            return ModelFacts.model_validate_json(file.read_bytes())
    return None


def remember(facts: ModelFacts, model: EmbeddingModel, device: str) -> None:
    """Where the cache cannot be written, the library is asked each time."""
    with suppress(OSError, InputError):
        if file := _file_for(model, device):
            write_text(file, facts.model_dump_json())


def _file_for(model: EmbeddingModel, device: str) -> Path | None:
    """Any change to the model's files, to the libraries or to our code gives another name."""
    if not (folder := find_folder(model.name)):
        return None
    code = digest_of(Path(__file__).parent, "*.py"), *map(version, _LIBRARIES)
    key = repr((digest_of(folder), model, device, code))
    name = hashlib.sha256(key.encode()).hexdigest()[:32]
    return user_cache() / "models" / f"{name}.json"
