"""Multinomial logistic regression, with the optimum of scikit-learn's `LogisticRegression`.

Cross-validation fits over a hundred of these to a series. With a million weights, scikit-learn
spends most of its time inside L-BFGS and little on the data. Conjugate gradients on centred and
scaled features need a third of the steps, and a step is two products in single precision.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy import sparse

Features: TypeAlias = np.ndarray | sparse.csr_matrix
# A fit is done when a step moves the logits by less than this, as a root mean square.
_TOLERANCE = 1e-3
_MOST_STEPS = 500
# Conjugate gradients lose little if a step is within this share of the best length.
_SLACK_OF_A_STEP = 0.02
_MOST_TRIALS = 30
# SciPy multiplies by eight columns in half the time that it takes for seven.
_COLUMNS_AT_A_TIME = 4


def fit_regression(
    features: Features, labels: np.ndarray, inverse_penalty: float, balanced: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Return the weights, with a column for each of the sorted labels, and the intercepts.

    Args:
        features: A row for each line.
        labels: Each line's class. There must be two or more.
        inverse_penalty: What scikit-learn calls `C`.
        balanced: Whether each class has the same weight in all, however many lines it has.
    """
    _, label, counts = np.unique(labels, return_inverse=True, return_counts=True)
    classes = len(counts)
    # Of two classes, scikit-learn penalises the difference, which is twice either's weights.
    penalty = (2 if classes == 2 else 1) / inverse_penalty
    importance = len(label) / classes / counts if balanced else np.ones(classes)
    loss = _Loss(label, importance[label].astype(np.float32), classes)
    design = _Design(features.astype(np.float32, copy=False), loss.importance, classes)
    precondition = design.preconditioner(penalty)

    weights = np.zeros(design.shape, np.float32)
    direction, last_scaled, last_size = np.zeros_like(weights), np.zeros_like(weights), math.inf
    for _ in range(_MOST_STEPS):
        gradient = design.gradient(loss.residuals())
        gradient[:-1] += penalty * weights[:-1]
        scaled = precondition(gradient)
        size = float(np.vdot(gradient, scaled))
        if size <= 0:
            break
        direction *= max(size - float(np.vdot(gradient, last_scaled)), 0) / last_size
        direction -= scaled  # Polak and Ribière's rule
        last_scaled, last_size = scaled, size
        change = design.logits(direction)
        step = loss.descend(
            change,
            penalty_slope=penalty * float(np.vdot(weights[:-1], direction[:-1])),
            penalty_curvature=penalty * float(np.vdot(direction[:-1], direction[:-1])),
        )
        weights += step * direction
        if abs(step) * change.std() < _TOLERANCE:
            break
    slopes, intercepts = weights[:-1, :classes].astype(float), weights[-1, :classes]
    return slopes, intercepts - design.mean @ slopes


def standardised(values: np.ndarray, size: float = 1) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give each column the mean 0 and the deviation `size`. Also return its mean and its factor."""
    mean = values.mean(axis=0, dtype=float)
    centred = np.subtract(values, mean.astype(values.dtype), dtype=np.float32)
    deviation = np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(values), dtype=float)
    is_constant = deviation <= np.finfo(np.float32).eps * np.abs(mean)
    factor = size / np.where(is_constant, 1, deviation)
    centred *= factor.astype(np.float32)
    return centred, mean, factor


class _Design:
    """The features less their mean, and a column of ones, without making either.

    Weights have its `shape`: a last row for the intercepts, and spare columns that stay zero.
    """

    def __init__(self, features: Features, importance: np.ndarray, classes: int) -> None:
        # By column, a product jumps about among the lines, which fit the processor's cache.
        self._features = features if isinstance(features, np.ndarray) else features.tocsc()
        self._importance, self._classes, self._lines = importance, classes, len(importance)
        self.mean = self._features.T @ importance / self._lines
        self.shape = len(self.mean) + 1, classes + -classes % _COLUMNS_AT_A_TIME

    def logits(self, weights: np.ndarray) -> np.ndarray:
        """Return a row for each class, which makes sums over classes fast."""
        product = (self._features @ weights[:-1]).T[: self._classes].copy()
        offset = weights[-1, : self._classes] - product @ self._importance / self._lines
        return product + offset[:, None]

    def gradient(self, residuals: np.ndarray) -> np.ndarray:
        padded = np.pad(residuals, ((0, self.shape[1] - self._classes), (0, 0)))
        sums = padded.sum(axis=1)
        padded -= np.outer(sums / self._lines, self._importance)
        return np.vstack([self._features.T @ padded.T, sums])

    def preconditioner(self, penalty: float) -> Callable[[np.ndarray], np.ndarray]:
        """Invert the Hessian at the start: all of it for dense features, else its diagonal."""
        features, of_intercept = self._features, self._lines / self._classes
        if isinstance(features, np.ndarray):
            centred = features - self.mean
            centred *= np.sqrt(self._importance)[:, None]
            hessian = centred.T @ centred / self._classes + penalty * np.eye(len(self.mean))
            inverse = np.linalg.inv(hessian).astype(np.float32)
            return lambda gradient: np.vstack(
                [inverse @ gradient[:-1], gradient[-1] / of_intercept]
            )
        squares = sparse.csc_matrix(
            (features.data**2, features.indices, features.indptr), features.shape
        )
        spread = (squares.T @ self._importance - self._lines * self.mean**2).clip(0)
        diagonal = np.append(spread / self._classes + penalty, of_intercept)
        factors = np.outer(1 / diagonal, np.ones(self.shape[1])).astype(np.float32)
        return lambda gradient: gradient * factors


class _Loss:
    """The weighted cross-entropy, at logits that `descend` moves."""

    def __init__(self, label: np.ndarray, importance: np.ndarray, classes: int) -> None:
        self.importance = importance
        self._truth = (np.arange(classes)[:, None] == label).astype(np.float32)
        self._logits = np.zeros_like(self._truth)
        self._chances = _softmax(self._logits)

    def residuals(self) -> np.ndarray:
        return (self._chances - self._truth) * self.importance

    def descend(self, change: np.ndarray, penalty_slope: float, penalty_curvature: float) -> float:
        """Move to the lowest point along a change of the logits, and return how far that is."""
        step, low, high, start = 0.0, -math.inf, math.inf, self._logits
        for _ in range(_MOST_TRIALS):
            weighted = self._chances * change
            variance = (weighted * change).sum(axis=0) - weighted.sum(axis=0) ** 2
            curvature = float(variance @ self.importance) + penalty_curvature
            slope = float(np.vdot(self.residuals(), change)) + penalty_slope
            slope += step * penalty_curvature
            if curvature <= 0 or abs(slope) <= _SLACK_OF_A_STEP * abs(step) * curvature:
                break
            low, high = (step, high) if slope < 0 else (low, step)
            step -= slope / curvature
            if not low < step < high:  # Newton's step overshot
                step = (low + high) / 2
            self._logits = start + step * change
            self._chances = _softmax(self._logits)
        return step


def _softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=0))
    return odds / odds.sum(axis=0)
