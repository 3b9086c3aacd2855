"""Both methods on equal terms: whole episodes are held out, and nothing is fitted on them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from speakingparts.errors import NotEnoughDataError
from speakingparts.intervals import BOUNDS
from speakingparts.machine import progress
from speakingparts.model import Method
from speakingparts.voices import wording_model
from speakingparts.voices.components import fit_scaler, principal_components
from speakingparts.voices.features import LineFeatures, features_of
from speakingparts.voices.folds import Folds, make_folds, resampled_sums
from speakingparts.voices.pairs import MEASURES, PAIR, SpeakerPair, measure, rows_of_pair
from speakingparts.voices.settings import VoicesSettings

MASKED, FINE_TUNED, WORDS_ONLY = "best_names_masked", "best_fine_tuned", "words_only"
# The paper's model on as many components as the paper finds enough. It is only for that claim.
FEW_COMPONENTS, ENOUGH_COMPONENTS = "published_few_components", 100
# For each speaker of a pair: the shares of the other's lines that their lines beat, which is
# DeLong's placement; their lines that were decided rightly; and all their lines.
SUMS = [f"{name}_{side}" for side in "ab" for name in ("beaten", "right", "lines")]
_INTERVALS = ["auc_low", "auc_high", "balanced_low", "balanced_high"]
_COLUMNS = [*PAIR, "method", *MEASURES, "majority", *_INTERVALS, "lines", "held_out"]
_PairRows = Mapping[SpeakerPair, tuple[np.ndarray, np.ndarray]]
_Odds = dict[str, dict[SpeakerPair, np.ndarray]]


@dataclass(frozen=True)
class HeldOut:
    """The results, as tables.

    Attributes:
        held_out: Each pair by each method, with 95% intervals from resampling whole groups.
        confusion: The share of each speaker's lines that `best` gives to each speaker.
        decisions: Whether each method was `right` about each `row` of each pair.
        sums: The `SUMS` of each pair by each method in each `group`, such as an episode.
    """

    held_out: pd.DataFrame
    confusion: pd.DataFrame
    decisions: pd.DataFrame
    sums: pd.DataFrame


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
    best, words_only = _logits_of_best(features, vectors, speaker, folds)
    logits = {
        Method.BEST.value: best,
        MASKED: _logits_of_best(masked, masked_vectors, speaker, folds)[0],
    }
    if fine_tuned is not None:
        logits[FINE_TUNED] = (best + fine_tuned) / 2
    pairs = dict(_pairs_with_enough_lines(lines["speaker"]))
    odds = _odds_of_the_paper(vectors, pairs, folds, settings)
    for method, scores in (logits | {WORDS_ONLY: words_only}).items():
        odds[method] = {
            (a, b): scores[rows, names.index(a)] - scores[rows, names.index(b)]
            for (a, b), (rows, _) in pairs.items()
        }
    tables = _tables(odds, pairs, folds, settings, _confusion(names, speaker, best))
    model = wording_model.fit(features, vectors, speaker, len(names))
    return tables, wording_model.calibrated(model, best, speaker)


def measures_of_sums(sums: np.ndarray, auc: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """Return the AUC and the balanced accuracy of resamples, from `SUMS` along the last axis.

    Both are means over each speaker's lines, so a resample needs no refit and no ranking. For AUC
    that is exact to first order, around the `auc` of all lines. Without a speaker's lines, NaN.
    """
    sides = sums.reshape(*sums.shape[:-1], 2, 3)
    with np.errstate(invalid="ignore"):
        means = (sides[..., :2] / sides[..., 2:]).sum(axis=-2)
    return (means[..., 0] - auc).clip(0, 1), means[..., 1] / 2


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


def _logits_of_best(
    features: LineFeatures, vectors: np.ndarray, speaker: np.ndarray, folds: Folds
) -> np.ndarray:
    """Return each line's logits from the fold that held it out: with the embedding, and without."""
    logits = np.empty((2, len(speaker), speaker.max() + 1))
    for train, test in progress(list(folds), "Cross-validating", "folds"):
        words = wording_model.fit_words(
            features.of(train), speaker[train], logits.shape[2], vectors.shape[1]
        )
        whole = wording_model.with_embedding(words, vectors[train], speaker[train])
        alone = words.logits(features.of(test), vectors[test])
        added = vectors[test] @ whole.vector_weights + whole.bias - words.bias
        logits[:, test] = alone + added, alone
    return logits


def _odds_of_the_paper(
    vectors: np.ndarray, pairs: _PairRows, folds: Folds, settings: VoicesSettings
) -> _Odds:
    """Fit the PCA and each pair's regression in each fold: on all components, and on few."""
    sizes = {Method.PUBLISHED.value: None, FEW_COMPONENTS: ENOUGH_COMPONENTS}
    odds = {method: {p: np.zeros(len(rows)) for p, (rows, _) in pairs.items()} for method in sizes}
    least_components = settings.components
    for train, _ in progress(list(folds) if pairs else [], "The paper's model", "folds"):
        scores = principal_components(vectors, settings.components, train).scores
        least_components = min(least_components, scores.shape[1])
        for pair, (rows, is_first) in pairs.items():
            trains = np.isin(rows, train)
            if trains.all():
                continue
            if len(set(is_first[trains])) < 2:  # it can only name the speaker that it has seen
                for method in sizes:
                    odds[method][pair][~trains] = 1 if is_first[trains].any() else -1
                continue
            scale = fit_scaler(scores, rows[trains]).transform
            seen, unseen = scale(scores[rows[trains]]), scale(scores[rows[~trains]])
            for method, size in sizes.items():
                model = LogisticRegression(max_iter=1000).fit(seen[:, :size], is_first[trains])
                odds[method][pair][~trains] = model.decision_function(unseen[:, :size])
    if least_components <= ENOUGH_COMPONENTS:
        del odds[FEW_COMPONENTS]
    return odds


def _tables(
    odds: _Odds, pairs: _PairRows, folds: Folds, settings: VoicesSettings, confusion: pd.DataFrame
) -> HeldOut:
    """The baseline's rows come after those of all pairs by the methods themselves."""
    results, decisions, sums = [], [], []
    runs = [(pair, method) for pair in pairs for method in odds]
    for pair, method in sorted(runs, key=lambda run: run[1] == WORDS_ONLY):
        (rows, is_first), logits = pairs[pair], odds[method][pair]
        key = {"speaker_a": pair[0], "speaker_b": pair[1], "method": method}
        by_group = _sums(is_first, logits).groupby(folds.group[rows]).sum()
        sums.append(by_group.reset_index(names="group").assign(**key))
        if method != FEW_COMPONENTS:
            figures = _figures(is_first, logits, by_group, settings)
            results.append(key | figures | {"lines": len(rows), "held_out": folds.unit})
        if method in (*Method, FINE_TUNED):
            decisions.append(pd.DataFrame(key | {"row": rows, "right": (logits > 0) == is_first}))
    return HeldOut(
        held_out=pd.DataFrame(results, columns=_COLUMNS),
        confusion=confusion,
        decisions=pd.concat(decisions or [pd.DataFrame(columns=[*PAIR, "method", "row", "right"])]),
        sums=pd.concat(sums or [pd.DataFrame(columns=["group", *SUMS, *PAIR, "method"])]),
    )


def _sums(is_first: np.ndarray, logits: np.ndarray) -> pd.DataFrame:
    """Return what each line adds to the `SUMS`."""
    right, columns = (logits > 0) == is_first, []
    for sign, own in ((1, is_first), (-1, ~is_first)):
        beaten = np.zeros(len(own))
        beaten[own] = (rankdata(sign * logits)[own] - rankdata(sign * logits[own])) / (~own).sum()
        columns += [beaten, right & own, own]
    return pd.DataFrame(np.column_stack(columns), columns=SUMS)


def _figures(
    is_first: np.ndarray, logits: np.ndarray, sums: pd.DataFrame, settings: VoicesSettings
) -> dict[str, float]:
    figures = measure(is_first, logits) | {"majority": max(is_first.mean(), 1 - is_first.mean())}
    resamples = resampled_sums(sums.to_numpy(), sums.index, settings.resamples, settings.seed)
    aucs, balanced = measures_of_sums(resamples, figures["auc"])
    if not np.isnan(aucs).all():
        figures["auc_low"], figures["auc_high"] = np.nanquantile(aucs, BOUNDS)
        figures["balanced_low"], figures["balanced_high"] = np.nanquantile(balanced, BOUNDS)
    return figures


def _confusion(names: list[str], speaker: np.ndarray, logits: np.ndarray) -> pd.DataFrame:
    labels, guess = range(len(names)), logits.argmax(axis=1)
    shares = confusion_matrix(speaker, guess, labels=labels, normalize="true")
    everyone = pd.MultiIndex.from_product([names, names], names=["speaker", "taken_for"])
    return pd.DataFrame({"share": shares.ravel()}, everyone).reset_index()
