"""The trained model: a logistic regression for each condition that a reply has to meet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from speakingparts.bechdel.replies.features import FEATURES_OF, Condition
from speakingparts.bechdel.replies.scenes import Reply, SpokenScene, scenes_of
from speakingparts.characters.mentions import TalkOf
from speakingparts.files.models import Regression, load_model, refuse_features, reporting_damage
from speakingparts.model import Gender, Turn, Work

KIND = "replies"
SHIPPED = Path(__file__).with_name("replies.json")
# Replies in a row share most of their evidence, so their odds do not add up, as they would with a
# power of 1. Nor does only the best one count, as it would with a high power.
POOLING_POWER = 2
_SUREST = 1 - 1e-6


@dataclass(frozen=True, eq=False)
class ReplyModel:
    """A regression for each condition.

    Attributes:
        conditions: The regressions.
        passages: How many labelled passages they were fitted to.
        held_out: For the study, a model for each fold that was fitted without its works.
    """

    conditions: Mapping[Condition, Regression]
    passages: int
    held_out: tuple["ReplyModel", ...] = ()

    def chance(self, condition: Condition, reply: Reply) -> float:
        return self.conditions[condition](FEATURES_OF[condition](reply))


def pooled(chances: Iterable[float]) -> float:
    """Return the probability that some of several neighbouring replies holds.

    >>> pooled([0.5]), round(pooled([0.5, 0.5]), 2), round(pooled([0.9, 0.1]), 2)
    (0.5, 0.59, 0.9)
    """
    each = (chance / (1 - min(chance, _SUREST)) for chance in chances)
    odds = sum(one**POOLING_POWER for one in each) ** (1 / POOLING_POWER)
    return odds / (1 + odds)


@cache
def load_reply_model(path: Path | str | None = None) -> ReplyModel:
    """Read a user's model, or else the one that ships with the package."""
    file = Path(path or SHIPPED)
    content = load_model(file, KIND)
    with reporting_damage(file):
        model = _model_of(content)
    for one in (model, *model.held_out) if path else ():
        refuse_features(file, _unknown_features(one))
    return model


def _model_of(content: Mapping[str, Any]) -> ReplyModel:
    stored = content["conditions"]
    return ReplyModel(
        conditions={condition: Regression(**stored[condition]) for condition in Condition},
        passages=content["passages"],
        held_out=tuple(map(_model_of, content.get("held_out", ()))),
    )


def _unknown_features(model: ReplyModel) -> list[str]:
    """Every reply has the same features, so any one shows which this release computes."""
    work = Work("", "", turns=[Turn("", 1, 0, name, "Yes.", line=1) for name in "AB"])
    scene: SpokenScene = next(scenes_of(work, frozenset("AB"), TalkOf(Gender.MALE, ())))
    reply = next(scene.replies("AB"))
    return sorted(
        name
        for condition, regression in model.conditions.items()
        for name in regression.weights.keys() - FEATURES_OF[condition](reply).keys()
    )
