"""Our model of who says a line: one for all speakers, from its wording and its embedding."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import log_softmax, softmax

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError
from speakingparts.files.models import (
    ModelContent,
    load_model,
    refuse_features,
    reporting_damage,
    save_model,
    weights_by_name,
)
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of
from speakingparts.voices.features import SPELLING, STYLE, WORDING, LineFeatures, features_of

_KIND = "voices"
# These were chosen on a fifth of the episodes of each of the paper's series.
LEAST_LINES_WITH_A_TERM = 2
_SIZE = {"wording": 1.0, "spelling": 0.6, "style": 0.1}
_C_OF_FEATURES, _C_OF_VECTORS = 0.35, 0.5
_SHARE_OF_VECTORS = 0.4
# Where solvers stop. With many lines, going further takes long and moves no figure by 0.002.
_MANY_LINES = 10_000
_TOLERANCE_OF_SAG, _TOLERANCE_OF_FEW, _TOLERANCE_OF_MANY = 1e-2, 1e-5, 5e-4
# The log-odds of a speaker who has no training line.
_UNSEEN = -20.0
_DIGITS = 5
# A line says nothing unless it raises the odds of some speaker so many times.
_LEAST_ODDS_OF_A_GUESS = 1.5
# A file of format version 1 does not name its measures of style. They are these, in this order.
_STYLE_OF_VERSION_1 = (
    "length",
    "words",
    "length_per_word",
    "full_stops",
    "commas",
    "exclamation_marks",
    "question_marks",
    "hyphens",
    "brackets",
)


@dataclass(frozen=True)
class VoicesModel:
    """A linear model. Each array of weights has a column per speaker, and equal priors.

    The rows follow `terms`, the measures of `STYLE`, and the dimensions of the embedding.
    """

    terms: np.ndarray
    term_weights: np.ndarray
    style_weights: np.ndarray
    vector_weights: np.ndarray
    bias: np.ndarray

    def logits(self, features: LineFeatures, vectors: np.ndarray) -> np.ndarray:
        places = pd.Index(self.terms, dtype=object).get_indexer(features.terms)
        wording = features.has[:, places >= 0] @ self.term_weights[places[places >= 0]]
        style = features.style @ self.style_weights
        return wording + style + vectors @ self.vector_weights + self.bias


def fit(
    features: LineFeatures, vectors: np.ndarray, speaker: np.ndarray, speakers: int
) -> VoicesModel:
    """Add up two multinomial regressions: on the features, and on the vectors.

    Apart they do better than one on both, because each gets its own penalty.
    """
    words = fit_words(features, speaker, speakers, vectors.shape[1])
    return with_embedding(words, vectors, speaker)


def fit_words(
    features: LineFeatures, speaker: np.ndarray, speakers: int, dimensions: int
) -> VoicesModel:
    """Fit the first of the two. It gives the embedding's `dimensions` no weight."""
    common = features.with_terms_in(LEAST_LINES_WITH_A_TERM)
    has, terms = common.has, common.terms
    term_scale = _term_scale(has, terms, speaker)
    has.data = term_scale[has.indices]
    style, style_mean, style_scale = _standardised(features.style, _SIZE["style"])
    surface = sparse.hstack([has, sparse.csr_matrix(style)], format="csr")
    weights, bias = _regress(surface, speaker, speakers, _C_OF_FEATURES)
    term_weights = weights[: len(terms)] * term_scale[:, None]
    style_weights = weights[len(terms) :] * style_scale[:, None]
    unused = np.zeros((dimensions, speakers))
    return VoicesModel(
        terms, term_weights, style_weights, unused, bias - style_mean @ style_weights
    )


def with_embedding(words: VoicesModel, vectors: np.ndarray, speaker: np.ndarray) -> VoicesModel:
    """Fit the second, and add it to the first."""
    scaled, mean, scale = _standardised(vectors, 1)
    meaning, offset = _regress(scaled, speaker, len(words.bias), _C_OF_VECTORS / vectors.shape[1])
    weights = _SHARE_OF_VECTORS * meaning * scale[:, None]
    bias = words.bias + _SHARE_OF_VECTORS * offset - mean @ weights
    return replace(words, vector_weights=weights, bias=bias)


def _standardised(values: np.ndarray, size: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give each column the mean 0 and the deviation `size`. Also return its mean and its factor."""
    from speakingparts.voices.components import fit_scaler

    scaler = fit_scaler(values)
    scaler.scale_ /= size
    return scaler.transform(values), scaler.mean_, 1 / scaler.scale_


def _term_scale(has: sparse.csr_matrix, terms: np.ndarray, speaker: np.ndarray) -> np.ndarray:
    """Scale a term by how unevenly the speakers use it, as in Wang and Manning's NBSVM (2012)."""
    says = (speaker[:, None] == np.unique(speaker)).astype(np.float32)
    counts = (has.T @ says).T.astype(float, order="C")
    totals = counts.sum(axis=1, keepdims=True) + 1
    scale = np.log((counts + totals / totals.mean()) / totals).std(axis=0)
    is_spelling = np.array([term.startswith(SPELLING) for term in terms], dtype=bool)
    for name, block in (("wording", ~is_spelling), ("spelling", is_spelling)):
        length = np.sqrt(counts.sum(axis=0)[block] @ scale[block] ** 2 / has.shape[0])
        scale[block] *= _SIZE[name] / (length or 1)
    return scale.astype(np.float32)


def _regress(
    features: np.ndarray | sparse.csr_matrix, speaker: np.ndarray, speakers: int, c: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the weights, with a column for each speaker, and the intercepts."""
    from sklearn.exceptions import ConvergenceWarning  # which `guess` should not wait for
    from sklearn.linear_model import LogisticRegression

    weights, bias = np.zeros((features.shape[1], speakers)), np.full(speakers, _UNSEEN)
    seen = np.unique(speaker)
    bias[seen] = 0
    if len(seen) < 2:
        return weights, bias
    model = LogisticRegression(C=c, class_weight="balanced", max_iter=500, random_state=0)
    if sparse.issparse(features):
        # With a million weights, SAG gets close several times sooner than any other solver. It can
        # stall where speakers are very unequal, so Newton's method goes on from there if need be.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.set_params(solver="sag", tol=_TOLERANCE_OF_SAG, max_iter=30).fit(
                features, speaker
            )
        tolerance = _TOLERANCE_OF_FEW if len(speaker) < _MANY_LINES else _TOLERANCE_OF_MANY
        model.set_params(solver="newton-cg", tol=tolerance, warm_start=True)
    elif len(speaker) >= _MANY_LINES:
        model.set_params(tol=_TOLERANCE_OF_MANY)
    model.fit(features, speaker)
    # Of two speakers, scikit-learn keeps only the log-odds of the second.
    sides = np.array([[-0.5, 0.5]]) if len(seen) == 2 else np.eye(len(seen))
    weights[:, seen], bias[seen] = model.coef_.T @ sides, model.intercept_ @ sides
    return weights, bias


def calibrated(model: VoicesModel, logits: np.ndarray, speaker: np.ndarray) -> VoicesModel:
    """Scale a model so that its probabilities would have been right for these held-out logits."""
    from scipy.optimize import minimize_scalar

    weights = 1 / np.bincount(speaker)[speaker]

    def loss(scale: float) -> float:
        return -weights @ log_softmax(scale * logits, axis=1)[np.arange(len(speaker)), speaker]

    scale = minimize_scalar(loss, bounds=(0.05, 10), method="bounded").x
    return replace(
        model,
        term_weights=scale * model.term_weights,
        style_weights=scale * model.style_weights,
        vector_weights=scale * model.vector_weights,
        bias=scale * model.bias,
    )


@dataclass(frozen=True)
class Guesser:
    """A model with all that is needed to use it on new lines."""

    speakers: Sequence[str]
    encoder: EmbeddingModel
    model: VoicesModel

    def probabilities(self, lines: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        trained_on = len(self.model.vector_weights)
        if vectors.shape[1] != trained_on:
            cause = f"It gives {vectors.shape[1]} dimensions, but the model weighs {trained_on}"
            raise InputError(self.encoder.name, cause, "Restore that encoder, or run voices again")
        return softmax(self.model.logits(features_of(lines), vectors), axis=1)

    def has_a_clue(self, line: str, probabilities: np.ndarray) -> bool:
        """Tell whether a line has a known word beyond stock phrases, and favours some speaker."""
        known = {WORDING + word for word in words_of(line) if word not in WORDS["stock_phrases"]}
        best = probabilities.max()
        is_favoured = best * (len(self.speakers) - 1) >= _LEAST_ODDS_OF_A_GUESS * (1 - best)
        return bool(is_favoured) and not known.isdisjoint(self._terms)

    @cached_property
    def _terms(self) -> frozenset[str]:
        return frozenset(self.model.terms)

    def save(self, path: Path | str) -> None:
        model = self.model
        content = {
            "speakers": list(self.speakers),
            "encoder": self.encoder.model_dump(),
            "terms": model.terms.tolist(),
            "term_weights": model.term_weights.round(_DIGITS).tolist(),
            "style": list(STYLE),
            "style_weights": model.style_weights.round(_DIGITS).tolist(),
            "dimensions": _dimension_names(len(model.vector_weights)),
            "vector_weights": model.vector_weights.round(_DIGITS).tolist(),
            "bias": model.bias.round(_DIGITS).tolist(),
        }
        save_model(path, _KIND, content, compact=True)

    @classmethod
    def load(cls, path: Path) -> "Guesser":
        content = load_model(path, _KIND, _from_version_1)
        with reporting_damage(path):
            encoder = EmbeddingModel(**content["encoder"])
            return cls(content["speakers"], encoder, _stored_model(path, content))


def _dimension_names(count: int) -> list[str]:
    """Name the features of an embedding. They mean something only beside its encoder's name."""
    return [f"dimension_{number}" for number in range(1, count + 1)]


def _stored_model(path: Path, content: ModelContent) -> VoicesModel:
    """Arrange the stored weights in the order of this release's features."""
    terms, speakers = content["terms"], len(content["speakers"])
    refuse_features(path, [term for term in terms if not term.startswith((WORDING, SPELLING))])
    style = weights_by_name(path, content["style"], content["style_weights"], list(STYLE))
    dimensions = _dimension_names(len(content["dimensions"]))
    meaning = weights_by_name(path, content["dimensions"], content["vector_weights"], dimensions)
    return VoicesModel(
        terms=np.array(terms, dtype=object),
        term_weights=np.array(content["term_weights"], float).reshape(len(terms), speakers),
        style_weights=np.array(style, float).reshape(len(STYLE), speakers),
        vector_weights=np.array(meaning, float).reshape(len(dimensions), speakers),
        bias=np.array(content["bias"], float).reshape(speakers),
    )


def _from_version_1(content: ModelContent) -> ModelContent:
    dimensions = _dimension_names(len(content["vector_weights"]))
    return content | {"style": _STYLE_OF_VERSION_1, "dimensions": dimensions}
