"""The speaker model: a small network for each pass, which scores every candidate."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from speakingparts.attribution.network.inputs import PreparedBook, input_names
from speakingparts.files.models import (
    ModelContent,
    load_model,
    reporting_damage,
    save_model,
    weights_by_name,
)

KIND = "speakers"
_DIGITS = 3


class Layer(NamedTuple):
    """`weights` has a row for each input and a column for each output."""

    weights: np.ndarray
    bias: np.ndarray


@dataclass(frozen=True)
class Network:
    """One pass. `inputs` names the feature of each row of the first layer's weights."""

    inputs: tuple[str, ...]
    layers: Sequence[Layer]

    def beliefs(self, features: np.ndarray) -> np.ndarray:
        """Score the candidates, and share a probability of 1 among those of each utterance."""
        *hidden, last = self.layers
        for layer in hidden:
            features = np.maximum(features @ layer.weights + layer.bias, 0)
        return softmax((features @ last.weights)[..., 0], axis=1)  # a bias would cancel out


@dataclass(frozen=True)
class SpeakerModel:
    """The networks, in the order in which they run."""

    passes: Sequence[Network]

    def __call__(self, prepared: PreparedBook) -> list[np.ndarray]:
        """Return, for each block, the probability of each utterance's candidates."""
        beliefs: list[np.ndarray] = []
        for network in self.passes:
            beliefs = [network.beliefs(features.values) for features in prepared.inputs(beliefs)]
        return beliefs

    def save(self, path: Path | str) -> None:
        passes = [
            {
                "inputs": network.inputs,
                "layers": [
                    {"weights": _rounded(layer.weights), "bias": _rounded(layer.bias)}
                    for layer in network.layers
                ],
            }
            for network in self.passes
        ]
        save_model(path, KIND, {"passes": passes}, compact=True)


@cache
def load_speaker_model(path: Path | str | None = None) -> SpeakerModel:
    """Read a user's model, or else the one that ships with the package."""
    file = Path(path or Path(__file__).with_name("speakers.json"))
    content = load_model(file, KIND, _from_version_1)
    first_inputs, later_inputs = input_names(is_first_pass=True), input_names(is_first_pass=False)
    with reporting_damage(file):
        first, *later = content["passes"]
        passes = [_network(file, first, first_inputs)]
        passes += [_network(file, stored, later_inputs) for stored in later]
    return SpeakerModel(passes)


def _network(file: Path, stored: ModelContent, computed: tuple[str, ...]) -> Network:
    """Arrange a stored pass so that it takes the features in the order of this release."""
    first, *others = stored["layers"]
    arranged = weights_by_name(file, stored["inputs"], first["weights"], computed)
    layers = [
        Layer(np.array(layer["weights"], np.float32), np.array(layer["bias"], np.float32))
        for layer in (first | {"weights": arranged}, *others)
    ]
    network = Network(inputs=computed, layers=layers)
    network.beliefs(np.zeros((1, 1, len(computed))))  # raises if the layers do not fit together
    return network


def _from_version_1(content: ModelContent) -> ModelContent:
    """Version 1 has only numbers: for each pass, a list of weights and biases in turn."""
    order = tomllib.loads(Path(__file__).with_name("version_1_inputs.toml").read_text("utf-8"))
    passes = []
    for number, arrays in enumerate(content["passes"]):
        inputs = order["text"] if number == 0 else order["text"] + order["conversation"]
        layers = [
            {"weights": weights, "bias": bias}
            for weights, bias in zip(arrays[::2], arrays[1::2], strict=True)
        ]
        passes.append({"inputs": inputs, "layers": layers})
    return {"passes": passes}


def _rounded(values: np.ndarray) -> list:
    return values.astype(float).round(_DIGITS).tolist()
