"""Running a model with sentence-transformers itself."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from speakingparts.backends.embedding.model_files import complete_cache, is_half_cached
from speakingparts.files.pretrained import cannot_load

# A tokenizer keeps much about each token, so it gets no more lines at a time than this.
LINES_PER_TOKENISING = 4096


def even_batches(lengths: Sequence[int], most_tokens: int) -> Iterator[list[int]]:
    """Yield the positions of each batch's lines.

    >>> list(even_batches([2, 9, 2, 2], most_tokens=4))
    [[0, 2], [3], [1]]
    """
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(order, key=lengths.__getitem__):
        rows, size = list(group), max(1, most_tokens // max(length, 1))
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

# On a CPU, small enough that a batch's activations stay in the processor's cache.
_TOKENS_ON_A_CPU, _TOKENS_ON_AN_ACCELERATOR = 1024, 16384


def load_network(name: str, device: str) -> "SentenceTransformer":
    """Load a model by name or folder. It is downloaded only once."""
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    with suppress(Exception):  # whatever a missing file leads to
        if not is_half_cached(name):
            return SentenceTransformer(name, device=device, local_files_only=True).eval()
    try:
        complete_cache(name)
        return SentenceTransformer(name, device=device).eval()
    except Exception as error:  # the library's errors share no base class
        raise cannot_load(name, "The embedding model", error) from error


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
