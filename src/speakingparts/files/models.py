"""Trained models as JSON with a format version. They are plain data, never pickles."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.files.text import read_text

# Version 2 names every feature that a model weighs. `p_pass` named them from the start.
FORMAT_VERSIONS = {
    "gender": 1,
    "p_pass": 1,
    "personhood": 1,
    "replies": 1,
    "speakers": 2,
    "voices": 2,
}
_MOST_NAMES_SHOWN = 5

ModelContent = dict[str, Any]


@dataclass(frozen=True)
class Regression:
    """A logistic regression, with its weights by the name of their feature."""

    intercept: float
    weights: Mapping[str, float]

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, [self.intercept, *self.weights.values()])):
            raise ValueError("A weight is no number.")

    def __call__(self, features: Mapping[str, float]) -> float:
        """Return the probability. A feature without a weight counts for nothing."""
        weights = map(self.weights.get, features, repeat(0))
        odds = self.intercept + sum(map(mul, weights, features.values()))
        return (1 + math.tanh(odds / 2)) / 2


def save_model(
    path: Path | str, kind: str, content: Mapping[str, Any], compact: bool = False
) -> None:
    """Write a model of a kind, in the latest format of that kind."""
    model = {"speakingparts": kind, "format": FORMAT_VERSIONS[kind], **content}
    text = json.dumps(model, separators=(",", ":")) if compact else json.dumps(model, indent=1)
    write_text(path, text + "\n")


def load_model(
    path: Path, kind: str, from_version_1: Callable[[ModelContent], ModelContent] = dict
) -> ModelContent:
    """Read what `save_model` wrote. `from_version_1` brings older content up to date."""
    try:
        model = json.loads(read_text(path))
    except ValueError:
        model = None
    if not isinstance(model, dict) or model.pop("speakingparts", None) != kind:
        raise InputError(
            path, f"It is not a {kind} model", "Give the JSON file that training wrote"
        )
    with reporting_damage(path):
        version = model.pop("format")
        if version > FORMAT_VERSIONS[kind]:
            raise InputError(path, "A later release wrote it", "Upgrade speakingparts")
        if shortfall := model.get("not_enough_data"):
            raise InputError(path, "It holds no model", shortfall.rstrip("."))
        return from_version_1(model) if version == 1 else model


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Blame the file when its content lacks a part, or has one of the wrong type or size."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        cause = "A part of the model is missing or has the wrong shape"
        raise InputError(path, cause, "Restore the file, or train the model again") from error


def weights_by_name(
    path: Path, names: Sequence[str], weights: Sequence[Sequence[float]], computed: Sequence[str]
) -> list[Sequence[float]]:
    """Return a row of weights for each `computed` feature: zeros if the model does not use it.

    >>> weights_by_name(Path("m.json"), ["long", "asks"], [[1], [2]], ["asks", "shouts", "long"])
    [[2], [0.0], [1]]

    Args:
        path: The model's file.
        names: The features that the model weighs.
        weights: A row for each of them.
        computed: The features that this release computes, in its order.
    """
    row_of = dict(zip(names, weights, strict=True))
    if len(row_of) < len(names):
        raise ValueError("A feature is named twice.")
    refuse_features(path, sorted(row_of.keys() - set(computed)))
    unused = [0.0] * len(weights[0])
    return [row_of.get(name, unused) for name in computed]


def refuse_features(path: Path, unknown: Sequence[str]) -> None:
    """Raise if a model weighs any features that this release does not compute."""
    if not unknown:
        return
    listed = ", ".join(map(repr, unknown[:_MOST_NAMES_SHOWN]))
    if len(unknown) > _MOST_NAMES_SHOWN:
        listed += f" and {len(unknown) - _MOST_NAMES_SHOWN} more"
    cause = f"It weighs features that this release does not compute: {listed}"
    raise InputError(path, cause, "Train it again, or use the release that trained it")
