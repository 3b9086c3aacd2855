"""A loaded model, run in the fastest way that it and the machine allow."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers.utils import logging

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError
from speakingparts.machine import available_threads

# On a CPU, small enough that a batch's activations stay in the processor's cache.
_TOKENS_PER_BATCH = {"cpu": 512, "accelerator": 16384}
# Fewer lines than this are done before an ONNX session would be ready.
_LEAST_LINES_FOR_ONNX = 64
# The E5 family needs this prefix, and says so only in its model cards.
_E5 = re.compile(r"(?:^|[/-])e5-(?:small|base|large)(?!.*instruct)")
_E5_PREFIX = "query: "


def load_network(name: str, device: str | None = None) -> SentenceTransformer:
    """Load a model by name or folder, on CUDA if it is there. It is downloaded only once."""
    logging.disable_progress_bar()
    with suppress(OSError, ValueError):
        return SentenceTransformer(name, device=device, local_files_only=True).eval()
    try:
        return SentenceTransformer(name, device=device).eval()
    except (OSError, ValueError) as error:
        cause = f"The embedding model cannot be loaded ({str(error).splitlines()[0]})"
        remedy = "Check the name and the network, or give the model's local folder"
        raise InputError(name, cause, remedy) from error


class Encoder:
    """BERT models run on ONNX Runtime when there is no GPU, and all others on PyTorch."""

    def __init__(self, model: EmbeddingModel) -> None:
        self.network = network = load_network(model.name, "cpu" if model.int8 else None)
        self.dimensions: int = network.get_embedding_dimension()
        self._int8, self._on_cpu = model.int8, network.device.type == "cpu"
        self._own_prefix = network.prompts.get(network.default_prompt_name) or ""
        if model.prefix is not None:
            self.prefix = model.prefix
        elif not self._own_prefix and _E5.search(model.name):
            self.prefix = _E5_PREFIX
        else:
            self.prefix = self._own_prefix
        if model.int8 and not self._is_bert():
            cause = "The int8 mode is for BERT models, such as MiniLM and E5"
            raise InputError(model.name, cause, "Turn int8 off for this one")

    def revision(self) -> str:
        """Identify the model by its modules and weights, which also works for a local folder."""
        network = self.network
        digest = hashlib.sha256(f"{network}{network.max_seq_length}{network.truncate_dim}".encode())
        for tensor in network.state_dict().values():
            digest.update(tensor.detach().cpu().float().contiguous().numpy())
        if self._int8 or self.prefix != self._own_prefix:
            digest.update(repr((self._int8, self.prefix)).encode())
        return digest.hexdigest()

    def encode(self, texts: Sequence[str]) -> Iterator[tuple[list[int], np.ndarray]]:
        """Yield each batch's positions in `texts`, with its vectors.

        A batch on each core is faster than all cores on one batch.
        """
        if not texts:
            return
        by_onnx = self._int8 or (len(texts) >= _LEAST_LINES_FOR_ONNX and self._is_bert())
        first = self._onnx_module if by_onnx else self.network[0]
        workers = available_threads() if self._on_cpu else 1
        threads_before = torch.get_num_threads()
        pool = ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,))
        try:
            running: list[tuple[list[int], Any]] = []
            for rows in self._batches(texts):
                features = self.network.preprocess([texts[row] for row in rows], self.prefix)
                running.append((rows, pool.submit(self._forward, first, features)))
                if len(running) > 4 * workers:
                    done, vectors = running.pop(0)
                    yield done, vectors.result()
            yield from ((rows, vectors.result()) for rows, vectors in running)
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(threads_before)

    def _is_bert(self) -> bool:
        from speakingparts.backends.embedding.onnx_bert import is_plain_bert

        model = getattr(self.network[0], "auto_model", None)
        return self._on_cpu and model is not None and is_plain_bert(model)

    @cached_property
    def _onnx_module(self) -> Any:
        """A stand-in for the network's first module. Pooling stays the library's."""
        from speakingparts.backends.embedding.onnx_bert import OnnxBert

        bert = OnnxBert(self.network[0].auto_model, self._int8)

        def forward(features: dict[str, Any]) -> dict[str, Any]:
            if not features["attention_mask"].all():  # the module tokenises in a way of its own
                return self.network[0](features)
            states = bert(features["input_ids"].numpy())
            return {**features, "token_embeddings": torch.from_numpy(states)}

        return forward

    def _forward(self, first: Any, features: Any) -> np.ndarray:
        device = self.network.device
        with torch.inference_mode():
            features = {k: v.to(device) if torch.is_tensor(v) else v for k, v in features.items()}
            for module in (first, *list(self.network)[1:]):
                features = module(features)
            return features["sentence_embedding"][:, : self.dimensions].float().cpu().numpy()

    def _batches(self, texts: Sequence[str]) -> Iterator[list[int]]:
        """Group texts of equal token count, so that no work is spent on padding."""
        lengths = self._token_counts([self.prefix + text for text in texts])
        budget = _TOKENS_PER_BATCH["cpu" if self._on_cpu else "accelerator"]
        order = sorted(range(len(texts)), key=lengths.__getitem__)
        for length, group in groupby(order, key=lengths.__getitem__):
            rows, size = list(group), max(1, budget // max(length, 1))
            yield from (rows[start : start + size] for start in range(0, len(rows), size))

    def _token_counts(self, texts: list[str]) -> list[int]:
        tokenizer = self.network.tokenizer
        if not callable(tokenizer):  # static embeddings, which have no padding to save
            return [1] * len(texts)
        options = {"truncation": True, "max_length": self.network.max_seq_length}
        return [
            len(ids)
            for start in range(0, len(texts), 10_000)
            for ids in tokenizer(texts[start : start + 10_000], **options)["input_ids"]
        ]
