"""The speaker model: a small network for each pass, which scores every candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

from speakingparts.attribution.network.blocks import Block
from speakingparts.attribution.network.conversation import Wording, conversation_features
from speakingparts.files.models import load_model, save_model

KIND = "speakers"
Network = Sequence[np.ndarray]  # a weight matrix and a bias for each layer


@dataclass(frozen=True)
class SpeakerModel:
    """The networks, in the order in which they run."""

    passes: Sequence[Network]

    def __call__(self, blocks: Sequence[Block], wording: Wording) -> list[np.ndarray]:
        """Return, for each block, the probability of each utterance's candidates."""
        beliefs: list[np.ndarray] = []
        for network in self.passes if blocks else ():
            beliefs = [believe(network, inputs) for inputs in inputs_of(blocks, beliefs, wording)]
        return beliefs

    def save(self, path: Path | str) -> None:
        passes = [
            [layer.astype(float).round(3).tolist() for layer in network] for network in self.passes
        ]
        save_model(path, KIND, {"passes": passes}, compact=True)


def inputs_of(
    blocks: Sequence[Block], beliefs: Sequence[np.ndarray], wording: Wording
) -> list[np.ndarray]:
    """Return a pass's features. The first pass has no beliefs to go on."""
    if not beliefs:
        return [block.features for block in blocks]
    extra = conversation_features(blocks, beliefs, wording)
    return [
        np.concatenate([block.features, more], axis=2)
        for block, more in zip(blocks, extra, strict=True)
    ]


def believe(network: Network, inputs: np.ndarray) -> np.ndarray:
    """Score the candidates, and share a probability of 1 among those of each utterance."""
    *hidden, (weights, _) = zip(network[::2], network[1::2], strict=True)
    for matrix, bias in hidden:
        inputs = np.maximum(inputs @ matrix + bias, 0)
    return softmax((inputs @ weights)[..., 0], axis=1)


@cache
def load_speaker_model(path: Path | str | None = None) -> SpeakerModel:
    """Read a user's model, or else the one that ships with the package."""
    passes = load_model(Path(path or Path(__file__).with_name("speakers.json")), KIND)["passes"]
    return SpeakerModel([[np.array(layer, np.float32) for layer in network] for network in passes])
