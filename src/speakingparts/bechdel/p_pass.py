"""The probability that viewers rate the finished film a pass: a logistic regression."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from speakingparts.bechdel.signals import Signals, signals_of
from speakingparts.files.models import load_model
from speakingparts.model import Kind, Work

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


@dataclass(frozen=True)
class ByRegression:
    """The step `p_pass`, with a user's model or the shipped one."""

    model: Path | str | None = None

    def __call__(self, work: Work) -> float | None:
        """Viewers rate films, so nothing but a screenplay gets an estimate."""
        if work.kind != Kind.SCREENPLAY:
            return None
        return round(load_pass_model(self.model)(signals_of(work)), 3)


def no_estimate(work: Work) -> None:
    """The step `p_pass` of the papers, which have none."""
