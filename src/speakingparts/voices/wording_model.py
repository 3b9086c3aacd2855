"""Our model of who says a line: one for all speakers, from its wording and its embedding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.files.models import load_model, save_model
from speakingparts.voices.features import SPELLING, Features, features_of

_KIND = "voices"
# These were chosen on a fifth of the episodes of each of the paper's series.
_LEAST_LINES_WITH_A_TERM = 2
_SIZE = {"wording": 1.0, "spelling": 0.6, "style": 0.1}
_C_OF_FEATURES, _C_OF_VECTORS = 0.35, 0.5
_SHARE_OF_VECTORS = 0.4
# Stretching the features, with the penalty to match, leaves the optimum where it is. It brings
# their curvature near the intercept's, so that the solver gets there, and in some 30 steps.
_STRETCH, _MOST_STEPS = 10, 200
# The log-odds of a speaker who has no training line.
_UNSEEN = -20.0
_DIGITS = 5


@dataclass(frozen=True)
class VoicesModel:
    """A linear model. Each array of weights has a column per speaker, and equal priors."""

    terms: np.ndarray
    term_weights: np.ndarray
    style_weights: np.ndarray
    vector_weights: np.ndarray
    bias: np.ndarray

    def logits(self, features: Features, vectors: np.ndarray) -> np.ndarray:
        places = pd.Index(self.terms, dtype=object).get_indexer(features.terms)
        wording = features.has[:, places >= 0] @ self.term_weights[places[places >= 0]]
        style = features.style @ self.style_weights
        return wording + style + vectors @ self.vector_weights + self.bias


def fit(features: Features, vectors: np.ndarray, speaker: np.ndarray, speakers: int) -> VoicesModel:
    """Add up two multinomial regressions: on the features, and on the vectors.

    Apart they do better than one on both, because each gets its own penalty.
    """
    kept = np.flatnonzero(features.has.getnnz(axis=0) >= _LEAST_LINES_WITH_A_TERM)
    has, terms = features.has[:, kept], features.terms[kept]
    term_scale = _term_scale(has, terms, speaker)
    style = StandardScaler().fit(features.style)
    surface = sparse.hstack(
        [has @ sparse.diags(term_scale), style.transform(features.style) * _SIZE["style"]],
        format="csr",
    )
    weights, bias = _regress(surface, speaker, speakers, _C_OF_FEATURES)
    style_weights = weights[len(kept) :] * _SIZE["style"] / style.scale_[:, None]

    scaler, size = StandardScaler().fit(vectors), vectors.shape[1] ** -0.5
    meaning, offset = _regress(scaler.transform(vectors) * size, speaker, speakers, _C_OF_VECTORS)
    vector_weights = _SHARE_OF_VECTORS * meaning * size / scaler.scale_[:, None]
    bias += _SHARE_OF_VECTORS * offset - style.mean_ @ style_weights - scaler.mean_ @ vector_weights
    term_weights = weights[: len(kept)] * term_scale[:, None]
    return VoicesModel(terms, term_weights, style_weights, vector_weights, bias)


def _term_scale(has: sparse.csr_matrix, terms: np.ndarray, speaker: np.ndarray) -> np.ndarray:
    """Scale a term by how unevenly the speakers use it, as in Wang and Manning's NBSVM (2012)."""
    counts = np.vstack([has[speaker == one].getnnz(axis=0) for one in np.unique(speaker)])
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
    weights, bias = np.zeros((features.shape[1], speakers)), np.full(speakers, _UNSEEN)
    seen = np.unique(speaker)
    bias[seen] = 0
    if len(seen) > 1:
        model = LogisticRegression(C=c / _STRETCH**2, class_weight="balanced", max_iter=_MOST_STEPS)
        model.fit(features.astype(np.float64) * _STRETCH, speaker)
        fitted = seen[-len(model.coef_) :]  # of two speakers, the first stays at zero
        weights[:, fitted], bias[fitted] = model.coef_.T * _STRETCH, model.intercept_
    return weights, bias


def calibrated(model: VoicesModel, logits: np.ndarray, speaker: np.ndarray) -> VoicesModel:
    """Scale a model so that its probabilities would have been right for these held-out logits."""
    weights = compute_sample_weight("balanced", speaker)

    def loss(scale: float) -> float:
        return -weights @ log_softmax(scale * logits, axis=1)[np.arange(len(speaker)), speaker]

    scale = minimize_scalar(loss, bounds=(0.05, 10), method="bounded").x
    return replace(model, **{k: scale * v for k, v in vars(model).items() if k != "terms"})


@dataclass(frozen=True)
class Guesser:
    """A model with all that is needed to use it on new lines."""

    speakers: Sequence[str]
    encoder: EmbeddingModel
    model: VoicesModel

    def probabilities(self, lines: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        return softmax(self.model.logits(features_of(lines), vectors), axis=1)

    def save(self, path: Path | str) -> None:
        arrays = {
            name: (values if name == "terms" else values.round(_DIGITS)).tolist()
            for name, values in vars(self.model).items()
        }
        content = {"speakers": list(self.speakers), "encoder": self.encoder.model_dump(), **arrays}
        save_model(path, _KIND, content, compact=True)

    @classmethod
    def load(cls, path: Path) -> "Guesser":
        content = load_model(path, _KIND)
        speakers, encoder = content.pop("speakers"), EmbeddingModel(**content.pop("encoder"))
        terms = np.array(content.pop("terms"), dtype=object)
        arrays = {name: np.reshape(rows, (-1, len(speakers))) for name, rows in content.items()}
        return cls(speakers, encoder, VoicesModel(terms, **arrays))
