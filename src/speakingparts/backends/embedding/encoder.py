"""A model that gives the vectors of sentence-transformers, in the fastest way that is safe."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from speakingparts.backends.embedding import library
from speakingparts.backends.embedding.facts import facts_of
from speakingparts.backends.embedding.fast_path import FastPath
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

# What the drivers of Nvidia, AMD, Intel, WSL, Habana, Ascend, Neuron and Tegra put in /dev.
_DRIVERS = ("nvidia*", "kfd", "dri", "dxg", "accel", "davinci*", "neuron*", "nv*gpu")


def choose_device() -> str:
    """Return PyTorch's name for it, such as `cpu`, `cuda:0`, or `mps` for Apple's GPU."""
    if "torch" not in sys.modules and not _may_have_an_accelerator():
        return "cpu"
    from sentence_transformers.util import get_device_name

    return get_device_name()


def _may_have_an_accelerator() -> bool:
    if version("torch").endswith("+cpu"):
        return False
    if sys.platform == "linux":
        return any(any(Path("/dev").glob(driver)) for driver in _DRIVERS)
    return True


class Encoder:
    """Runs a model on our fast path if that was seen to agree with the library, else on that.

    Importing the library takes as long as encoding 1,500 lines. So it is asked about a model once,
    and its answers are remembered.
    """

    def __init__(self, model: EmbeddingModel) -> None:
        self._model, self._device = model, "cpu" if model.int8 else choose_device()
        self._facts = facts_of(model, self._device, lambda: self.network)
        self.dimensions, self.prefix = self._facts.dimensions, self._facts.prefix
        if model.int8 and not self.is_fast:
            cause = "The int8 mode is for plain BERT models, such as MiniLM and E5"
            raise InputError(model.name, cause, "Turn int8 off for this one")

    @property
    def is_fast(self) -> bool:
        return self._facts.recipe is not None

    @cached_property
    def network(self) -> "SentenceTransformer":
        """The library's own model."""
        return library.load_network(self._model.name, self._device)

    def revision(self) -> str:
        """Identify all that decides the vectors."""
        return self._facts.revision

    def encode(self, texts: Sequence[str]) -> Iterator[tuple[list[int], np.ndarray]]:
        """Yield each batch's positions in `texts`, with its vectors."""
        if not texts:
            return
        if self.is_fast:
            yield from self._fast_path.encode([self.prefix + text for text in texts])
        else:
            yield from library.encode(self.network, texts, self.prefix)

    @cached_property
    def _fast_path(self) -> FastPath:
        recipe, folder = self._facts.recipe, library.find_folder(self._model.name)
        assert recipe is not None
        weights = recipe.stored_weights(folder) or library.weights_of(self.network)
        return FastPath(recipe, weights, self._model.int8)
