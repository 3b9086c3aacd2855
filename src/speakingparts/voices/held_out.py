"""Both methods on equal terms: whole episodes are held out, and nothing is fitted on them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.machine import progress
from speakingparts.model import Method
from speakingparts.voices import wording_model
from speakingparts.voices.coefficients import PAIR
from speakingparts.voices.components import fit_components
from speakingparts.voices.features import LineFeatures, features_of
from speakingparts.voices.folds import Folds, make_folds, resampled_sums
from speakingparts.voices.pairs import MEASURES, SpeakerPair, measure, ranks, rows_of_pair
from speakingparts.voices.regression import fit_regression, standardised
from speakingparts.voices.settings import VoicesSettings

MASKED, FINE_TUNED = "best_names_masked", "best_fine_tuned"
_C_OF_THE_PAPER = 1.0  # scikit-learn's default
_BOUNDS = (0.025, 0.975)
_INTERVALS = ["auc_low", "auc_high", "balanced_low", "balanced_high"]
_COLUMNS = [*PAIR, "method", *MEASURES, "majority", *_INTERVALS, "lines", "held_out"]
_PairRows = Mapping[SpeakerPair, tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class HeldOut:
    """The results, as tables.

    Attributes:
        held_out: Each pair by each method, with 95% intervals from resampling whole groups.
        confusion: The share of each speaker's lines that `best` gives to each speaker.
        decisions: Whether each method was `right` about each `row` of each pair.
    """

    held_out: pd.DataFrame
    confusion: pd.DataFrame
    decisions: pd.DataFrame


def hold_out(
    lines: pd.DataFrame,
    vectors: np.ndarray,
    masked_vectors: np.ndarray,
    settings: VoicesSettings,
    fine_tuned: np.ndarray | None = None,
) -> tuple[HeldOut, wording_model.VoicesModel]:
    """Cross-validate, and also return `best` fitted to all lines.

    Args:
        lines: What `select_lines` returned.
        vectors: Of their `text`.
        masked_vectors: Of their `masked` text.
        settings: Of voices.
        fine_tuned: Out-of-fold logits of a fine-tuned encoder, to be averaged with `best`.
    """
    folds = make_folds(lines, settings.folds, settings.seed)
    names, speaker = list(lines["speaker"].cat.categories), lines["speaker"].cat.codes.to_numpy()
    features, masked = _plain_and_masked(lines)
    logits = {
        Method.BEST.value: _best_logits(features, vectors, speaker, folds),
        MASKED: _best_logits(masked, masked_vectors, speaker, folds),
    }
    if fine_tuned is not None:
        logits[FINE_TUNED] = (logits[Method.BEST] + fine_tuned) / 2
    pairs = dict(_pairs_with_enough_lines(lines["speaker"]))
    published = _published_logits(vectors, pairs, folds, settings)

    results, decisions = [], []
    for pair, (rows, is_first) in pairs.items():
        first, second = map(names.index, pair)
        by_method = {
            method: scores[rows, first] - scores[rows, second] for method, scores in logits.items()
        }
        for method, odds in {Method.PUBLISHED.value: published[pair], **by_method}.items():
            key = {"speaker_a": pair[0], "speaker_b": pair[1], "method": method}
            figures = _figures(is_first, odds, folds.group[rows], settings)
            results.append(key | figures | {"lines": len(rows), "held_out": folds.unit})
            if method != MASKED:
                decisions.append(pd.DataFrame(key | {"row": rows, "right": (odds > 0) == is_first}))
    taken_for = np.zeros((len(names), len(names)))
    np.add.at(taken_for, (speaker, logits[Method.BEST].argmax(axis=1)), 1)
    shares = taken_for / taken_for.sum(axis=1, keepdims=True).clip(1)
    everyone = pd.MultiIndex.from_product([names, names], names=["speaker", "taken_for"])
    tables = HeldOut(
        pd.DataFrame(results, columns=_COLUMNS),
        pd.DataFrame({"share": shares.ravel()}, everyone).reset_index(),
        pd.concat(decisions or [pd.DataFrame(columns=[*PAIR, "method", "row", "right"])]),
    )
    model = wording_model.fit(features, vectors, speaker, len(names))
    return tables, wording_model.calibrated(model, logits[Method.BEST], speaker)


def _plain_and_masked(lines: pd.DataFrame) -> list[LineFeatures]:
    """Most lines have no name, and are counted once. A term too rare for any fold is dropped."""
    both = features_of([*lines["text"].tolist(), *lines["masked"].tolist()])
    return [
        both.of(rows).with_terms_in(wording_model.LEAST_LINES_WITH_A_TERM)
        for rows in np.split(np.arange(2 * len(lines)), 2)
    ]


def _pairs_with_enough_lines(speakers: pd.Series) -> Iterator[tuple[SpeakerPair, tuple]]:
    for pair in combinations(speakers.cat.categories, 2):
        with suppress(NotEnoughDataError):
            yield pair, rows_of_pair(speakers, pair)


def _best_logits(
    features: LineFeatures, vectors: np.ndarray, speaker: np.ndarray, folds: Folds
) -> np.ndarray:
    logits = np.empty((len(speaker), speaker.max() + 1))
    for train, test in progress(list(folds), "Cross-validating", "folds"):
        model = wording_model.fit(
            features.of(train), vectors[train], speaker[train], logits.shape[1]
        )
        logits[test] = model.logits(features.of(test), vectors[test])
    return logits


def _published_logits(
    vectors: np.ndarray, pairs: _PairRows, folds: Folds, settings: VoicesSettings
) -> dict[SpeakerPair, np.ndarray]:
    logits = {pair: np.zeros(len(rows)) for pair, (rows, _) in pairs.items()}
    if not pairs:
        return logits
    for train, _ in progress(list(folds), "The paper's model", "folds"):
        scores = fit_components(vectors, settings.components, train).scores(vectors)
        for pair, (rows, is_first) in pairs.items():
            trains = np.isin(rows, train)
            if trains.all():
                continue
            if len(set(is_first[trains])) < 2:  # it can only name the speaker that it has seen
                logits[pair][~trains] = 1 if is_first[trains].any() else -1
                continue
            scaled, mean, factor = standardised(scores[rows[trains]])
            weights, bias = fit_regression(scaled, is_first[trains], _C_OF_THE_PAPER)
            both = (scores[rows[~trains]] - mean) @ (weights * factor[:, None]) + bias
            logits[pair][~trains] = both[:, 1] - both[:, 0]
    return logits


def _figures(
    is_first: np.ndarray, logits: np.ndarray, group: np.ndarray, settings: VoicesSettings
) -> dict[str, float]:
    """Both measures are means over each speaker's lines, so a resample needs only sums.

    For AUC, a line counts with the share of the other speaker's lines that it beats (DeLong's
    placement), which is exact to first order.
    """
    figures = {name: float(value) for name, value in measure(is_first, logits).items()}
    right, sides = (logits > 0) == is_first, []
    for sign, own in ((1, is_first), (-1, ~is_first)):
        beaten = np.zeros(len(own))
        beaten[own] = (ranks(sign * logits)[own] - ranks(sign * logits[own])) / (~own).sum()
        sides += [beaten, right & own, own]
    sums = resampled_sums(np.column_stack(sides), group, settings.resamples, settings.seed)
    sums = sums.reshape(len(sums), 2, 3)  # resamples by speakers by (beaten, right, lines)
    sums = sums[sums[:, :, 2].all(axis=1)]  # a resample needs lines of both speakers
    placements, recalls = (sums[:, :, :2] / sums[:, :, 2:]).sum(axis=1).T
    figures["majority"] = max(is_first.mean(), 1 - is_first.mean())
    if len(sums):
        aucs = (placements - figures["auc"]).clip(0, 1)
        figures["auc_low"], figures["auc_high"] = np.quantile(aucs, _BOUNDS)
        figures["balanced_low"], figures["balanced_high"] = np.quantile(recalls / 2, _BOUNDS)
    return figures
