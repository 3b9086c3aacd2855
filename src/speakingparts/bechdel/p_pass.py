"""The probability that viewers rate the finished film a pass: a logistic regression."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from speakingparts.bechdel.signals import Signals
from speakingparts.files.models import load_model

KIND = "p_pass"


@dataclass(frozen=True)
class PassModel:
    """Weights of the signals, and the number of rated films that they were fitted to."""

    intercept: float
    weights: Mapping[str, float]
    films: int

    def __call__(self, signals: Signals) -> float:
        odds = self.intercept + sum(weight * signals[name] for name, weight in self.weights.items())
        return (1 + math.tanh(odds / 2)) / 2


@cache
def load_pass_model(path: Path | str | None = None) -> PassModel:
    """Read a user's model, or else the one that ships with the package."""
    return PassModel(**load_model(Path(path or Path(__file__).with_name("p_pass.json")), KIND))
