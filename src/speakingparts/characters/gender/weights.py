"""The learned weight of each feature of the evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from speakingparts.characters.gender.evidence import FEATURES, Reason
from speakingparts.files.models import load_model, refuse_features, reporting_damage, save_model

SHIPPED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Weights:
    """Log-odds for each unit of a feature. One that is missing counts for nothing."""

    by_feature: Mapping[str, float]

    def odds(self, reason: Reason) -> float:
        """Return a reason's log-odds for female against male."""
        weighed = (self.by_feature.get(name, 0) * value for name, value in reason.features.items())
        return reason.outright + sum(weighed)

    def save(self, path: Path, fitted_on: str) -> None:
        save_model(path, "gender", {"fitted_on": fitted_on, "weights": dict(self.by_feature)})


@cache
def load_weights(path: Path = SHIPPED) -> Weights:
    """Read what `python -m speakingparts.study.gender` wrote."""
    model = load_model(path, "gender")
    with reporting_damage(path):
        by_feature = {name: float(weight) for name, weight in model["weights"].items()}
    refuse_features(path, sorted(by_feature.keys() - set(FEATURES)))
    return Weights(by_feature)
