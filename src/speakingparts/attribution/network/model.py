"""From an annotated book to its speakers: the inputs, a small network for each pass, the choice."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from speakingparts.attribution.annotators import builtin
from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.network.actors import find_actors, those_in_scenes
from speakingparts.attribution.network.blocks import Block, NamedFeatures, find_blocks
from speakingparts.attribution.network.conversation import (
    UtteranceWording,
    conversation_features,
    wording_of,
)
from speakingparts.attribution.network.descriptions import add_described
from speakingparts.attribution.network.narrators import add_narrators
from speakingparts.attribution.network.roster import Roster, find_named
from speakingparts.attribution.network.tags import Utterance, find_subjects, find_utterances
from speakingparts.attribution.network.text import MarkedText
from speakingparts.characters.corrections import Correction
from speakingparts.files.models import (
    ModelContent,
    load_model,
    reporting_damage,
    save_model,
    weights_by_name,
)
from speakingparts.model import Character
from speakingparts.readers.novel.book import Book, lay_out

_SPECIMEN = "“Good morning,” said Mrs. Hale.\n"


@dataclass(frozen=True)
class PreparedBook:
    """All that is known of a book before the model runs."""

    utterances: Sequence[Utterance]
    roster: Roster
    blocks: Sequence[Block]
    wording: UtteranceWording

    def inputs(self, beliefs: Sequence[np.ndarray]) -> list[NamedFeatures]:
        """Return each block's features for a pass. The first pass has no beliefs to go on."""
        if not beliefs:
            return [block.features for block in self.blocks]
        more = conversation_features(self.blocks, beliefs, self.wording)
        return [block.features + extra for block, extra in zip(self.blocks, more, strict=True)]


def prepare(book: Book, annotations: Annotations, known: Sequence[Correction]) -> PreparedBook:
    """Find the utterances, the people and the features."""
    text = MarkedText(book, annotations, known)
    utterances = find_utterances(text)
    subjects = find_subjects(text, utterances)
    roster = find_named(text, utterances, subjects, known)
    add_narrators(text, utterances, roster, known)
    add_described(text, utterances, subjects, roster)
    roster.present.update(those_in_scenes(text, roster))
    actors = find_actors(text, subjects, roster)
    return PreparedBook(
        utterances=utterances,
        roster=roster,
        blocks=list(find_blocks(text, utterances, roster, actors)),
        wording=wording_of(text, utterances),
    )


@cache
def input_names(is_first_pass: bool) -> tuple[str, ...]:
    """Return the features that this release computes for a pass, in order.

    Each is named only beside its formula, so this computes them for one sentence.

    >>> input_names(is_first_pass=True)[:2]
    ('tagged', 'gender_fits_tag')
    """
    book = lay_out(_SPECIMEN)
    prepared = prepare(book, builtin.annotate(book), known=())
    beliefs = [] if is_first_pass else [np.ones(b.candidates.shape) for b in prepared.blocks]
    return prepared.inputs(beliefs)[0].names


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

    def beliefs(self, features: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        """Score the candidates, and share a probability of 1 among those that are allowed."""
        *hidden, last = self.layers
        for layer in hidden:
            features = np.maximum(features @ layer.weights + layer.bias, 0)
        scores = (features @ last.weights)[..., 0]  # a bias would cancel out
        return softmax(np.where(allowed, scores, -np.inf), axis=1)


@dataclass(frozen=True)
class SpeakerModel:
    """The networks, in the order in which they run."""

    passes: Sequence[Network]

    def __call__(self, prepared: PreparedBook) -> list[np.ndarray]:
        """Return, for each block, the probability of each utterance's candidates."""
        beliefs: list[np.ndarray] = []
        for network in self.passes:
            inputs = zip(prepared.inputs(beliefs), prepared.blocks, strict=True)
            beliefs = [network.beliefs(one.values, block.allowed) for one, block in inputs]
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
    # This raises if the layers do not fit together.
    network.beliefs(np.zeros((1, 1, len(computed))), np.ones((1, 1), bool))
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


# The model shares its probability among the candidates, even when none of them is the speaker.
# So one who is not mentioned nearby is never sure.
_SUREST_UNSUPPORTED = 0.85
# About how often a tag with a name is right, if the model agrees with it.
_STATED = 0.95
# "The doctor" may turn out to be someone who has a name.
_SUREST_DESCRIBED = 0.9


class LikelySpeaker(NamedTuple):
    """A character's name, and the probability that it is right. Empty if the book has nobody."""

    name: str = ""
    confidence: float | None = None


def attribute(
    prepared: PreparedBook, model: SpeakerModel
) -> tuple[tuple[Character, ...], list[LikelySpeaker]]:
    """Return the characters, most talkative first, and each quotation's speaker."""
    speakers = [LikelySpeaker()] * len(prepared.utterances)
    for block, belief in zip(prepared.blocks, model(prepared), strict=True):
        speakers[block.rows.start : block.rows.stop] = _choose(block, belief, prepared.roster)
    spoken = Counter(speaker.name for speaker in speakers)
    characters = [
        replace(character, appears=who in prepared.roster.present or spoken[character.name] > 0)
        for who, character in enumerate(prepared.roster.characters)
        if character.named or spoken[character.name]
    ]
    characters.sort(key=lambda character: -spoken[character.name])
    of_quotations = [
        speaker
        for speaker, utterance in zip(speakers, prepared.utterances, strict=True)
        for _ in utterance.quotations
    ]
    return tuple(characters), of_quotations


def _choose(block: Block, belief: np.ndarray, roster: Roster) -> list[LikelySpeaker]:
    rows = np.arange(len(belief))
    choices = belief.argmax(1)
    speakers, confidence = block.candidates_in_roster[rows, choices], belief[rows, choices]
    is_supported = block.is_near[rows, choices]
    confidence = np.maximum(confidence, _STATED * block.is_stated[rows, choices])
    confidence = np.where(is_supported, confidence, np.minimum(confidence, _SUREST_UNSUPPORTED))
    is_described = np.array([roster.characters[who].name.islower() for who in speakers])
    confidence = np.where(is_described, np.minimum(confidence, _SUREST_DESCRIBED), confidence)
    return [
        LikelySpeaker(roster.characters[who].name, round(float(sure), 3))
        for who, sure in zip(speakers, confidence, strict=True)
    ]
