"""What the library says of a model, and whether the fast path agrees with it on a few lines.

Both are kept in the user's cache, so that the library is asked only once.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import BaseModel, ValidationError

from speakingparts.backends.embedding.fast_path import (
    POOLINGS,
    STEPS,
    WEIGHTS_FILE,
    FastPath,
    Recipe,
)
from speakingparts.backends.embedding.library import digest_of, find_folder, weights_of
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.machine import user_cache

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

# The E5 family needs this prefix, and says so only in its model cards.
_E5 = re.compile(r"(?:^|[/-])e5-(?:small|base|large)(?!.*instruct)")
_E5_PREFIX = "query: "
# Capitals, accents, other scripts, odd spaces and nothing at all. A line that is too long is added.
_TRIAL_LINES = (
    "Yes.",
    "No.",
    "",
    "  The TIDE turns at Four,\tso we don’t sail… do we?\n",
    "Café, naïve, Straße, Ωμέγα, 你好 🙂 [SEP] 3.14",
)
# As a share of a vector's length. Rounding error is a fiftieth of this.
_MOST_ERROR = 1e-4
_LIBRARIES = ("sentence-transformers", "transformers", "tokenizers", "onnxruntime")


class ModelFacts(BaseModel, frozen=True):
    """`recipe` is there only if the fast path gave the library's vectors with it."""

    revision: str
    dimensions: int
    prefix: str
    recipe: Recipe | None


def facts_of(
    model: EmbeddingModel, device: str, load: Callable[[], "SentenceTransformer"]
) -> ModelFacts:
    """Return what was remembered, or else `load` the model and inspect it.

    Damage counts as absence. Where the cache cannot be written, the library is asked each time.
    """
    with suppress(OSError, ValidationError):
        if file := _file_for(model, device):
            return ModelFacts.model_validate_json(file.read_bytes())
    facts = _inspect(load(), model, device)
    with suppress(OSError, InputError):
        if file := _file_for(model, device):  # only now, if loading has downloaded it
            write_text(file, facts.model_dump_json())
    return facts


def _file_for(model: EmbeddingModel, device: str) -> Path | None:
    """Any change to the model's files, to the libraries or to our code gives another name."""
    if not (folder := find_folder(model.name)):
        return None
    code = digest_of(Path(__file__).parent, "*.py"), *map(version, _LIBRARIES)
    key = repr((digest_of(folder), model, device, code))
    name = hashlib.sha256(key.encode()).hexdigest()[:32]
    return user_cache() / "models" / f"{name}.json"


def _inspect(network: "SentenceTransformer", model: EmbeddingModel, device: str) -> ModelFacts:
    """Find out all that is remembered of a loaded model."""
    own_prefix = network.prompts.get(network.default_prompt_name) or ""
    prefix = model.prefix
    if prefix is None:
        prefix = own_prefix or (_E5_PREFIX if _E5.search(model.name) else "")
    folder = find_folder(model.name)
    recipe = _recipe(network, folder) if device == "cpu" else None
    if recipe and not _agrees(network, recipe, folder, prefix):
        recipe = None
    return ModelFacts(
        revision=_revision(network, model, prefix),
        dimensions=len(network.encode(_TRIAL_LINES[0], show_progress_bar=False)),
        prefix=prefix,
        recipe=recipe,
    )


def _revision(network: "SentenceTransformer", model: EmbeddingModel, prefix: str) -> str:
    """Caches are keyed by this. A local folder's tokenizer or config can change by itself."""
    digest = hashlib.sha256(f"{network}{network.max_seq_length}{network.truncate_dim}".encode())
    for tensor in network.state_dict().values():
        digest.update(tensor.detach().cpu().float().contiguous().numpy())
    if model.int8 or prefix or network.prompts.get(network.default_prompt_name):
        digest.update(repr((model.int8, prefix)).encode())
    if Path(model.name).is_dir():
        digest.update(digest_of(Path(model.name)).encode())
    return digest.hexdigest()


def _recipe(network: "SentenceTransformer", folder: Path | None) -> Recipe | None:
    """Describe a model that seems to be made only of parts that the fast path has."""
    names = [type(module).__name__ for module in network]
    if names[:2] != ["Transformer", "Pooling"] or not _is_plain_bert(network[0].auto_model):
        return None
    modes, steps = network[1].pooling_mode, _steps(network)
    poolings = (modes,) if isinstance(modes, str) else tuple(modes)
    tokenizer = getattr(network.tokenizer, "backend_tokenizer", None)
    if tokenizer is None or steps is None or not POOLINGS.keys() >= set(poolings):
        return None
    bert = network[0].auto_model
    if network.max_seq_length > bert.config.max_position_embeddings:  # a long line would fail
        return None
    return Recipe(
        tokenizer=tokenizer.to_str(),
        most_tokens=network.max_seq_length,
        layers=bert.config.num_hidden_layers,
        heads=bert.config.num_attention_heads,
        epsilon=bert.config.layer_norm_eps,
        poolings=poolings,
        steps=steps,
        dimensions=network.get_embedding_dimension(),
        weights_are_stored="Dense" not in names and _are_stored(bert, folder),
    )


def _is_plain_bert(model: Any) -> bool:
    config = model.config
    return (
        type(model).__name__ == "BertModel"
        and config.hidden_act == "gelu"
        and not config.is_decoder
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


def _steps(network: "SentenceTransformer") -> tuple[str, ...] | None:
    steps: list[str] = []
    for name, module in list(network.named_children())[2:]:
        if type(module).__name__ == "Dense":
            steps.append(f"{name}.linear")
            module = module.activation_function
        if type(module).__name__ not in STEPS:
            return None
        steps.append(type(module).__name__)
    return tuple(steps)


def _are_stored(bert: Any, folder: Path | None) -> bool:
    from safetensors import safe_open

    if folder is None or not (folder / WEIGHTS_FILE).is_file():
        return False
    with safe_open(folder / WEIGHTS_FILE, "numpy") as file:
        names = file.keys()
        types = {name: file.get_slice(name).get_dtype() for name in names}
    needed = [name for name in bert.state_dict() if not name.startswith("pooler.")]
    return all(types.get(name) == "F32" for name in needed)


def _agrees(
    network: "SentenceTransformer", recipe: Recipe, folder: Path | None, prefix: str
) -> bool:
    texts = [*_TRIAL_LINES, " ".join(["We", "sail", "at", *["four"] * recipe.most_tokens, "bells"])]
    weights = recipe.stored_weights(folder) or weights_of(network)
    ours = FastPath(recipe, weights, int8=False).encode([prefix + text for text in texts])
    for rows, vectors in ours:
        lines = [texts[row] for row in rows]
        expected = network.encode(lines, prompt=prefix, show_progress_bar=False)
        if vectors.shape != expected.shape:
            return False
        errors = np.linalg.norm(vectors - expected, axis=1)
        if not (errors <= _MOST_ERROR * np.linalg.norm(expected, axis=1)).all():
            return False
    return True
