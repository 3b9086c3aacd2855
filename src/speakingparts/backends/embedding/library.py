"""Running a model with sentence-transformers itself, and finding its files on this machine."""

import hashlib
import json
import os
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, product
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from speakingparts.files.pretrained import cannot_load

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

# A tokenizer keeps much about each token, so it gets no more lines at a time than this.
LINES_PER_TOKENISING = 4096
# On a CPU, small enough that a batch's activations stay in the processor's cache.
_TOKENS_ON_A_CPU, _TOKENS_ON_AN_ACCELERATOR = 1024, 16384
_MODULES, _LENGTH, _TOKENIZER = "modules.json", "sentence_bert_config.json", "tokenizer_config.json"
# A model has one of these at the top of its folder.
_SIGNS = (_MODULES, "config.json")


def load_network(name: str, device: str) -> "SentenceTransformer":
    """Load a model by name or folder. It is downloaded only once."""
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    with suppress(Exception):  # whatever a missing file leads to
        if not _is_half_cached(name):
            return SentenceTransformer(name, device=device, local_files_only=True).eval()
    try:
        _complete_cache(name)
        return SentenceTransformer(name, device=device).eval()
    except Exception as error:  # the library's errors share no base class
        raise cannot_load(name, "The embedding model", error) from error


def even_batches(lengths: Sequence[int], most_tokens: int) -> Iterator[list[int]]:
    """Yield the positions of each batch's lines.

    >>> list(even_batches([2, 9, 2, 2], most_tokens=4))
    [[0, 2], [3], [1]]
    """
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(order, key=lengths.__getitem__):
        rows, size = list(group), max(1, most_tokens // max(length, 1))
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def encode(
    network: "SentenceTransformer", texts: Sequence[str], prefix: str
) -> Iterator[tuple[list[int], np.ndarray]]:
    """Yield each batch's positions in `texts`, with its vectors."""
    lengths = _token_counts(network, [prefix + text for text in texts])
    budget = _TOKENS_ON_A_CPU if network.device.type == "cpu" else _TOKENS_ON_AN_ACCELERATOR
    for rows in even_batches(lengths, budget):
        batch = [texts[row] for row in rows]
        vectors = network.encode(
            batch, prompt=prefix, batch_size=len(batch), show_progress_bar=False
        )
        yield rows, np.asarray(vectors, dtype=np.float32)


def weights_of(network: "SentenceTransformer") -> dict[str, np.ndarray]:
    """Return the transformer's weights as its file names them, and those of later modules."""
    tensors = {**network.state_dict(), **network[0].auto_model.state_dict()}
    return {name: tensor.float().numpy() for name, tensor in tensors.items()}


def _token_counts(network: "SentenceTransformer", texts: list[str]) -> list[int]:
    tokenizer = getattr(network, "tokenizer", None)
    if not callable(tokenizer):  # static embeddings, which have no padding to save
        return [1] * len(texts)
    options = {"truncation": True, "max_length": network.max_seq_length}
    return [
        len(ids)
        for start in range(0, len(texts), LINES_PER_TOKENISING)
        for ids in tokenizer(texts[start : start + LINES_PER_TOKENISING], **options)["input_ids"]
    ]


def find_folder(name: str) -> Path | None:
    """Return the local folder, or that in the hub's cache, if it is there."""
    if Path(name).exists():
        return Path(name) if any(Path(name, sign).is_file() for sign in _SIGNS) else None
    return cached[1] if (cached := _cached(name)) else None


def _is_half_cached(name: str) -> bool:
    """Tell whether the hub's cache has a model, but may lack a file that decides its vectors.

    Another program may have taken only the weights, and the library would guess the rest.
    """
    return next(_files_in_doubt(name), None) is not None


def _complete_cache(name: str) -> None:
    """Download those files, or learn that the model has none. Raise if the hub cannot be asked."""
    from huggingface_hub import errors, hf_hub_download

    for repository, file in _files_in_doubt(name):
        try:
            hf_hub_download(repository, file, cache_dir=_cache_dir())
        except errors.EntryNotFoundError as error:
            if isinstance(error, errors.LocalEntryNotFoundError):
                raise


def _files_in_doubt(name: str) -> Iterator[tuple[str, str]]:
    """The cache also notes which files a model does not have. Those are in no doubt."""
    from huggingface_hub import try_to_load_from_cache

    if not Path(name).exists() and (cached := _cached(name)):
        repository, folder = cached
        for file in _settings_files(folder):
            if try_to_load_from_cache(repository, file, cache_dir=_cache_dir()) is None:
                yield repository, file


def _settings_files(folder: Path) -> Iterator[str]:
    """Yield the files that the library would do without in silence. The first lists the others."""
    yield _MODULES
    if not (folder / _MODULES).is_file():
        yield _TOKENIZER
        return
    for module in json.loads((folder / _MODULES).read_bytes()):
        if module["type"].endswith(".Transformer"):
            yield from (posixpath.join(module["path"], file) for file in (_LENGTH, _TOKENIZER))


def _cached(name: str) -> tuple[str, Path] | None:
    """Return the model's repository, and its folder in the hub's cache."""
    from huggingface_hub import try_to_load_from_cache

    repositories = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for repository, sign in product(repositories, _SIGNS):
        try:
            file = try_to_load_from_cache(repository, sign, cache_dir=_cache_dir())
        except ValueError:  # no name that the hub could have
            return None
        if isinstance(file, str):
            return repository, Path(file).parent
    return None


def _cache_dir() -> str | None:
    return os.environ.get("SENTENCE_TRANSFORMERS_HOME")


def digest_of(folder: Path, pattern: str = "**/*") -> str:
    """Identify the files of a folder by their names and content. Hidden ones do not count."""
    digest = hashlib.sha256()
    for file in sorted(folder.glob(pattern)):
        name = file.relative_to(folder)
        if file.is_file() and not any(part.startswith(".") for part in name.parts):
            with file.open("rb") as content:
                digest.update(bytes(name) + hashlib.file_digest(content, "blake2b").digest())
    return digest.hexdigest()
