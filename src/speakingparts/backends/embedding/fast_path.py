"""A BERT model from text to vector, on ONNX Runtime and without PyTorch."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from speakingparts.backends.embedding.library import LINES_PER_TOKENISING, even_batches
from speakingparts.machine import available_threads

WEIGHTS_FILE = "model.safetensors"
# Small enough that a batch's activations stay in the processor's cache.
_TOKENS_PER_BATCH = 768
_BATCHES_AHEAD_PER_THREAD = 4
# Under the library's names. Each takes states by line, token and dimension.
POOLINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "mean": lambda states: states.mean(axis=1),
    "cls": lambda states: states[:, 0],
    "max": lambda states: states.max(axis=1),
    "lasttoken": lambda states: states[:, -1],
    "mean_sqrt_len_tokens": lambda states: states.sum(axis=1) / states.shape[1] ** 0.5,
    "weightedmean": lambda states: np.average(states, 1, np.arange(1, states.shape[1] + 1)),
}
STEPS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "Identity": lambda vectors: vectors,
    "Tanh": np.tanh,
    "Normalize": lambda vectors: vectors / np.linalg.norm(vectors, axis=1)[:, None].clip(1e-12),
}


class Recipe(BaseModel, frozen=True):
    """All that the fast path needs beside the weights.

    Attributes:
        tokenizer: As the library has set it up, in the JSON of `tokenizers`.
        most_tokens: A longer line is cut.
        layers: Of the transformer.
        heads: Of its attention.
        epsilon: Of its layer normalisation.
        poolings: Keys of `POOLINGS`, whose results are joined.
        steps: What follows: each a key of `STEPS`, or the name of a linear layer's weights.
        dimensions: A longer vector is cut.
        weights_are_stored: Whether `WEIGHTS_FILE` has them all. Otherwise the library loads them.
    """

    tokenizer: str
    most_tokens: int
    layers: int
    heads: int
    epsilon: float
    poolings: tuple[str, ...]
    steps: tuple[str, ...]
    dimensions: int
    weights_are_stored: bool

    def stored_weights(self, folder: Path | None) -> dict[str, np.ndarray] | None:
        """Read the transformer's weights, if that can be done without the library."""
        from safetensors.numpy import load_file

        return load_file(folder / WEIGHTS_FILE) if self.weights_are_stored and folder else None


class FastPath:
    """Follows a recipe."""

    def __init__(self, recipe: Recipe, weights: Mapping[str, np.ndarray], int8: bool) -> None:
        from tokenizers import Tokenizer

        from speakingparts.backends.embedding.onnx_bert import OnnxBert

        self._recipe = recipe
        self._tokenizer = Tokenizer.from_str(recipe.tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(recipe.most_tokens)
        self._bert = OnnxBert(weights, recipe.layers, recipe.heads, recipe.epsilon, int8)
        self._linear = {
            step: (weights[f"{step}.weight"].T, weights.get(f"{step}.bias", 0))
            for step in recipe.steps
            if step not in STEPS
        }

    def encode(self, texts: Sequence[str]) -> Iterator[tuple[list[int], np.ndarray]]:
        """Yield each batch's positions in `texts`, with its vectors.

        A batch on each core is faster than all cores on one batch, and no thread spins.
        """
        tokens, threads = self._tokenise(texts), available_threads()
        running: deque[tuple[list[int], Future[np.ndarray]]] = deque()
        pool = ThreadPoolExecutor(threads)
        try:
            for rows in even_batches([len(ids) for ids in tokens], _TOKENS_PER_BATCH):
                ids = np.stack([tokens[row] for row in rows])
                running.append((rows, pool.submit(self._forward, ids)))
                if len(running) > _BATCHES_AHEAD_PER_THREAD * threads:
                    done, vectors = running.popleft()
                    yield done, vectors.result()
            yield from ((rows, vectors.result()) for rows, vectors in running)
        finally:
            pool.shutdown(cancel_futures=True)

    def _tokenise(self, texts: Sequence[str]) -> list[np.ndarray]:
        return [
            np.array(line.ids, dtype=np.int32)
            for start in range(0, len(texts), LINES_PER_TOKENISING)
            for line in self._tokenizer.encode_batch_fast(
                texts[start : start + LINES_PER_TOKENISING]
            )
        ]

    def _forward(self, ids: np.ndarray) -> np.ndarray:
        states = self._bert(ids)
        vectors = np.hstack([POOLINGS[name](states) for name in self._recipe.poolings])
        for step in self._recipe.steps:
            if step in STEPS:
                vectors = STEPS[step](vectors)
            else:
                weight, bias = self._linear[step]
                vectors = vectors @ weight + bias
        return vectors[:, : self._recipe.dimensions].astype(np.float32)
