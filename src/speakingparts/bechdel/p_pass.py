"""The probability that viewers rate the finished film a pass: a logistic regression."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.replies.candidates import chance_of_any
from speakingparts.bechdel.signals import NAMES, Signals, signals_of
from speakingparts.bechdel.verdict import Verdict
from speakingparts.files.models import load_model, refuse_features, reporting_damage
from speakingparts.model import Kind, Work

KIND = "p_pass"
# What an exchange without a `p_valid` counts for: the rules' or a second reader's.
_IF_IT_PASSES, _IF_ABOUT_MEN = 0.8, 0.1
# A script of this many turns is a feature film, which is cut and rewritten before viewers see it.
_TURNS_OF_A_FEATURE = 300
_NEVER_CERTAIN = 0.98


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
    file = Path(path or Path(__file__).with_name("p_pass.json"))
    with reporting_damage(file):
        return PassModel(**load_model(file, KIND))


def signals_of_verdict(verdict: Verdict) -> Signals:
    """Return how likely the exchanges are to pass, how many there are, and what nearly counted."""
    chances = list(map(_chance_to_pass, verdict.exchanges))
    passing = [exchange for exchange in verdict.exchanges if not exchange.about_men]
    return {
        "any_passes": chance_of_any(chances),
        "expected_passes": math.log1p(sum(chances)),
        "exchanges": math.log1p(len(chances)),
        "passing_speeches": math.log1p(sum(len(exchange.speeches) for exchange in passing)),
        "passing_pairs": math.log1p(len({frozenset(exchange.speakers) for exchange in passing})),
        "any_passes_or_nearly": chance_of_any(
            [*chances, *(miss.p_valid or 0 for miss in verdict.near_misses)]
        ),
        "could_turn_a_fail": float(verdict.could_turn and not verdict.passes),
    }


def _chance_to_pass(exchange: Exchange) -> float:
    if exchange.p_valid is not None:
        return exchange.p_valid
    return _IF_ABOUT_MEN if exchange.about_men else _IF_IT_PASSES


@dataclass(frozen=True)
class ByRegression:
    """The step `p_pass`, with a user's model or the shipped one.

    The further a script falls short of a feature film, the more the estimate is simply the chance
    that one of its exchanges passes.
    """

    model: Path | str | None = None

    def __call__(self, work: Work, verdict: Verdict) -> float | None:
        """Viewers rate films, so nothing but a screenplay gets an estimate."""
        if work.kind != Kind.SCREENPLAY:
            return None
        model = load_pass_model(self.model)
        if model.weights.keys() <= NAMES:  # one that was trained before there was `p_valid`
            return round(model(signals_of(work)), 3)
        signals = signals_of_verdict(verdict)
        refuse_features(Path(self.model or KIND), sorted(model.weights.keys() - signals.keys()))
        # The model knows only features. The shorter a script, the more it is taken at its word.
        by_text = min(max(signals["any_passes"], 1 - _NEVER_CERTAIN), _NEVER_CERTAIN)
        length = min(len(work.turns) / _TURNS_OF_A_FEATURE, 1)
        return round(length * model(signals) + (1 - length) * by_text, 3)


def no_estimate(work: Work, verdict: Verdict) -> None:
    """The step `p_pass` of the papers, which have none."""
