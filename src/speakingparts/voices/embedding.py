"""Lines to vectors, with a sentence-transformers model (paper, 2.1)."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from speakingparts.errors import InputError
from speakingparts.voices.cache import EmbeddingCache

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

# Small enough that a batch's activations stay in the processor's cache.
_TOKENS_PER_BATCH = 1024
# A killed run loses at most this many lines.
_LINES_PER_SAVE = 4096


def embed(texts: Sequence[str], model: str, cache: Path | str | None) -> np.ndarray:
    """Return a row per text, encoding each distinct text that the cache folder lacks."""
    encoder = _load(model)
    row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    if cache is None:
        vectors = _encode(encoder, list(row_of))
    else:
        with closing(EmbeddingCache(Path(cache), _revision(encoder))) as stored:
            vectors = _encode_through(stored, encoder, list(row_of))
    return vectors[[row_of[text] for text in texts]]


def _load(model: str) -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        return SentenceTransformer(model)
    except (OSError, ValueError) as error:
        cause = f"The embedding model cannot be loaded ({str(error).splitlines()[0]})"
        remedy = "Check the name and the network, or give the model's local folder"
        raise InputError(model, cause, remedy) from error


def _revision(encoder: "SentenceTransformer") -> str:
    """Identify a model by its modules and weights, which also works for a local folder."""
    digest = hashlib.sha256(f"{encoder}{encoder.max_seq_length}{encoder.truncate_dim}".encode())
    for tensor in encoder.state_dict().values():
        digest.update(tensor.detach().cpu().float().contiguous().numpy())
    return digest.hexdigest()


def _blank(encoder: "SentenceTransformer", rows: int) -> np.ndarray:
    return np.empty((rows, encoder.get_embedding_dimension()), dtype=np.float32)


def _encode_through(
    cache: EmbeddingCache, encoder: "SentenceTransformer", texts: list[str]
) -> np.ndarray:
    vectors, missing = _blank(encoder, len(texts)), []
    for row, text in enumerate(texts):
        if (vector := cache.get(text)) is None:
            missing.append(row)
        else:
            vectors[row] = vector
    missing.sort(key=lambda row: len(texts[row]))
    for start in range(0, len(missing), _LINES_PER_SAVE):
        rows = missing[start : start + _LINES_PER_SAVE]
        chunk = [texts[row] for row in rows]
        vectors[rows] = _encode(encoder, chunk)
        cache.put(chunk, vectors[rows])
    return vectors


def _encode(encoder: "SentenceTransformer", texts: list[str]) -> np.ndarray:
    vectors = _blank(encoder, len(texts))
    for rows in _batches(encoder, texts):
        batch = [texts[row] for row in rows]
        vectors[rows] = encoder.encode(batch, batch_size=len(batch), show_progress_bar=False)
    return vectors


def _batches(encoder: "SentenceTransformer", texts: list[str]) -> Iterator[list[int]]:
    """Group texts of equal token count, so that no work is spent on padding."""
    if not texts:
        return
    tokens = encoder.tokenizer(texts, truncation=True, max_length=encoder.max_seq_length)
    lengths = [len(ids) for ids in tokens["input_ids"]]
    order = sorted(range(len(texts)), key=lengths.__getitem__)
    for length, group in groupby(order, key=lengths.__getitem__):
        rows, size = list(group), max(1, _TOKENS_PER_BATCH // max(length, 1))
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
