"""Fitting the reply model to passages, whose labels do not say which reply earned them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from speakingparts.bechdel.replies.features import FEATURES_OF, Condition, Features
from speakingparts.bechdel.replies.model import KIND, POOLING_POWER, ReplyModel
from speakingparts.bechdel.replies.scenes import scenes_of
from speakingparts.characters.mentions import TalkOf
from speakingparts.files.models import Regression, save_model
from speakingparts.model import Gender, Work
from speakingparts.study.passages.labels import (
    FOLDS,
    MarkedPassage,
    PassageLabel,
    fold_of,
    short_examples,
)

_SHRINKAGE = 12
# A rare feature is scaled as if it were this spread out, lest a few passages give it any weight.
_LEAST_SPREAD = 0.1
_UNSURE_WEIGHT = 0.6
_EXAMPLE_WEIGHT = 2
# How much it matters to get each condition right, together with those before it.
_IMPORTANCE = (1, 1, 0.5, 1.5)
_LEAST_PASSAGES = 50
_NEVER_QUITE = 1e-9


@dataclass(frozen=True)
class Bag:
    """A passage, and the features of each reply in it."""

    passage: MarkedPassage
    replies: list[dict[Condition, Features]]

    @property
    def weight(self) -> float:
        if not self.passage.work:
            return _EXAMPLE_WEIGHT
        return _UNSURE_WEIGHT if self.passage.unsure else 1


def bags_of(work: Work, passages: Sequence[MarkedPassage]) -> Iterator[Bag]:
    """Yield the passages of an identified work in which one woman's speech follows another's."""
    women = frozenset(c.name for c in work.characters if c.gender is Gender.FEMALE)
    scenes = scenes_of(work, women, TalkOf(Gender.MALE, work.characters))
    replies = [reply for scene in scenes for reply in scene.replies(women)]
    for passage in passages:
        inside = [
            {condition: features(reply) for condition, features in FEATURES_OF.items()}
            for reply in replies
            if passage.first_line <= reply.scene.speeches[reply.first].turns[-1].line
            and reply.scene.speeches[reply.second].line <= passage.last_line
        ]
        if inside:
            yield Bag(passage, inside)


def train(bags: Sequence[Bag]) -> ReplyModel:
    """Fit a model to all the passages, and one without each fold. All learn the short examples."""
    examples = [bag for work, passage in short_examples() for bag in bags_of(work, [passage])]
    held_out = (
        _fit([*(bag for bag in bags if fold_of(bag.passage.work) != fold), *examples])
        for fold in range(FOLDS)
    )
    return replace(_fit([*bags, *examples]), held_out=tuple(held_out))


def train_to_file(bags: Iterable[Bag], path: Path | str) -> None:
    """Write a model, or a file that says why there is none."""
    found = sorted(bags, key=lambda bag: (bag.passage.work, bag.passage.first_line))
    if len(found) < _LEAST_PASSAGES:
        shortfall = f"Needs {_LEAST_PASSAGES} passages with two women, but has {len(found)}."
        save_model(path, KIND, {"not_enough_data": shortfall})
    else:
        save_model(path, KIND, asdict(train(found)))


def _fit(bags: Sequence[Bag]) -> ReplyModel:
    replies = [reply for bag in bags for reply in bag.replies]
    tables = [np.array([list(r[c].values()) for r in replies], dtype=float) for c in Condition]
    means = [table.mean(axis=0) for table in tables]
    spreads = [np.maximum(table.std(axis=0), _LEAST_SPREAD) for table in tables]
    scaled = [(t - mean) / spread for t, mean, spread in zip(tables, means, spreads, strict=True)]
    loss = _Loss(bags, [np.column_stack([np.ones(len(replies)), table]) for table in scaled])
    bounds = [(0 if is_weight else None, None) for is_weight in loss.is_weight]
    best = minimize(loss, 1.0 - loss.is_weight, jac=True, method="L-BFGS-B", bounds=bounds).x
    regressions = {}
    for condition, fitted, mean, spread in zip(
        Condition, loss.split(best), means, spreads, strict=True
    ):
        weights = fitted[1:] / spread
        named = zip(replies[0][condition], weights.round(3).tolist(), strict=True)
        regressions[condition] = Regression(round(fitted[0] - weights @ mean, 3), dict(named))
    return ReplyModel(regressions, passages=len(bags))


class _Loss:
    """The cross-entropy of "some reply of the passage meets the conditions so far", for each.

    A passage whose speakers are not two women says nothing of the other conditions, and so those
    are fitted without the first.
    """

    def __init__(self, bags: Sequence[Bag], tables: Sequence[np.ndarray]) -> None:
        self.tables = tables
        self.sizes = np.array([len(bag.replies) for bag in bags])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.met = np.array([list(PassageLabel).index(bag.passage.label) for bag in bags])
        self.weights = np.array([bag.weight for bag in bags])
        self.is_weight = np.concatenate([np.arange(table.shape[1]) > 0 for table in tables])

    def split(self, parameters: np.ndarray) -> list[np.ndarray]:
        return np.split(parameters, np.cumsum([table.shape[1] for table in self.tables])[:-1])

    def __call__(self, parameters: np.ndarray) -> tuple[float, np.ndarray]:
        own = self.split(parameters)
        log_chances = np.array([log_expit(t @ w) for t, w in zip(self.tables, own, strict=True)])
        shrunk = parameters * self.is_weight
        loss, slopes = _SHRINKAGE * shrunk @ shrunk / 2, np.zeros_like(log_chances)
        for last, importance in enumerate(_IMPORTANCE):
            conditions = slice(min(last, 1), last + 1)
            weights = importance * self.weights * (self.met >= conditions.start)
            part, slope = self._of_pooled(log_chances[conditions].sum(0), self.met > last, weights)
            loss += part
            slopes[conditions] += slope * (1 - np.exp(log_chances[conditions]))
        gradient = [table.T @ slope for table, slope in zip(self.tables, slopes, strict=True)]
        return loss, np.concatenate(gradient) + _SHRINKAGE * shrunk

    def _of_pooled(
        self, log_chances: np.ndarray, holds: np.ndarray, weights: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """Pool each passage's replies as `pooled` does. Return the loss, and its slope at each."""
        chances = np.exp(log_chances).clip(_NEVER_QUITE, 1 - _NEVER_QUITE)
        powers = (chances / (1 - chances)) ** POOLING_POWER
        sums = np.add.reduceat(powers, self.starts)
        log_odds = np.log(sums) / POOLING_POWER
        loss = -weights @ log_expit(np.where(holds, log_odds, -log_odds))
        slope = np.repeat(weights * (expit(log_odds) - holds) / sums, self.sizes)
        return loss, slope * powers / (1 - chances)
