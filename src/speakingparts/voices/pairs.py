"""A logistic regression for each pair of speakers, and the components that tell them apart.

This is the paper's protocol (2.2 and 3.2).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import auc, roc_curve
from sklearn.model_selection import train_test_split

from speakingparts.errors import NotEnoughDataError
from speakingparts.intervals import BOUNDS
from speakingparts.machine import progress
from speakingparts.model import Method
from speakingparts.model.tables import Table
from speakingparts.voices.components import fit_scaler
from speakingparts.voices.folds import make_folds, resampled_sums
from speakingparts.voices.settings import VoicesSettings

SpeakerPair = tuple[str, str]
MEASURES = ["auc", "accuracy", "balanced_accuracy"]
NO_PAIR = NotEnoughDataError("Needs a pair of speakers with enough lines for a regression.")
# The paper judges by eye where its curves level off. We ask for this share of the gain.
MOST_OF_THE_GAIN = 0.9
_LEAST_LINES = 5
_COEFFICIENT_TYPES = {"component": int} | dict.fromkeys(
    ("coefficient", "low", "high", "in_top"), float
)
PAIR = ["speaker_a", "speaker_b"]


@dataclass(frozen=True)
class Regressions:
    """The tables, which `Voices` describes."""

    pairs: pd.DataFrame
    coefficients: pd.DataFrame
    top_coefficients: pd.DataFrame
    component_counts: pd.DataFrame
    curves: pd.DataFrame

    def for_people(self) -> dict[str, Table]:
        """Return those that are written as they are, by the names of their files."""
        names = ("coefficients", "top_coefficients", "curves")
        fitted = {name: NO_PAIR if self.curves.empty else getattr(self, name) for name in names}
        return {"regressions": self.pairs, **fitted}


@dataclass(frozen=True)
class PairSplit:
    """A pair's lines, for training and for testing. True marks the first speaker's."""

    train: np.ndarray
    test: np.ndarray
    train_is_first: np.ndarray
    test_is_first: np.ndarray
    train_rows: np.ndarray


def pairwise_regressions(
    lines: pd.DataFrame,
    scores: np.ndarray,
    settings: VoicesSettings,
    curve_pairs: Sequence[SpeakerPair] = (),
    listed: Sequence[int] = (),
) -> Regressions:
    """Fit every pair, rank its coefficients, and refit a few pairs with fewer components.

    Args:
        lines: What `select_lines` returned.
        scores: Of the lines, on the principal components.
        settings: Of voices.
        curve_pairs: Without them, curves are for the easiest pair and the hardest.
        listed: Components that are counted however they rank, such as the paper's.
    """
    pairs, coefficients = fit_every_pair(lines, scores, settings)
    top = top_coefficients(coefficients, settings.top_coefficients)
    counts = component_counts(top, [number for number in listed if number <= scores.shape[1]])
    measured = [tuple(row) for row in pairs.dropna(subset="auc").sort_values("auc")[PAIR].values]
    wanted = [pair for pair in curve_pairs if set(pair) in map(set, measured)]
    easiest_and_hardest = dict.fromkeys(measured[-1:] + measured[:1])
    points = [
        {"speaker_a": pair[0], "speaker_b": pair[1], **point}
        for pair in wanted or easiest_and_hardest
        for point in dimension_curve(split_pair(lines["speaker"], scores, pair, settings))
    ]
    curves = pd.DataFrame(points, columns=[*PAIR, "dimensions", *MEASURES])
    return Regressions(pairs, coefficients, top, counts, curves)


def fit_every_pair(
    lines: pd.DataFrame, scores: np.ndarray, settings: VoicesSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each pair's measures, and all their coefficients. Positive favours the first."""
    speakers, group = lines["speaker"], make_folds(lines, settings.folds, settings.seed).group
    results, coefficients = [], []
    for pair in progress(list(combinations(speakers.cat.categories, 2)), "Regressions", "pairs"):
        result = {"speaker_a": pair[0], "speaker_b": pair[1], "method": Method.PUBLISHED.value}
        try:
            split = split_pair(speakers, scores, pair, settings)
        except NotEnoughDataError as error:
            results.append({**result, "note": str(error)})
            continue
        model = LogisticRegression().fit(split.train.astype(float), split.train_is_first)
        share = split.test_is_first.mean()
        measures = measure(split.test_is_first, model.decision_function(split.test))
        results.append({**result, **measures, "majority": max(share, 1 - share), "note": ""})
        rows = zip(model.coef_[0], *_stability(model, split, group, settings), strict=True)
        coefficients += [(*pair, number, *row) for number, row in enumerate(rows, start=1)]
    return (
        pd.DataFrame(results, columns=[*PAIR, "method", *MEASURES, "majority", "note"]),
        pd.DataFrame(coefficients, columns=[*PAIR, *_COEFFICIENT_TYPES]).astype(_COEFFICIENT_TYPES),
    )


def dimension_curve(split: PairSplit) -> list[dict[str, float]]:
    """Fit the same model to the first 2, 3, 4... components. Each fit starts from the last."""
    model, points = LogisticRegression(warm_start=True, max_iter=1000), []
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for size in range(2, split.train.shape[1] + 1):
            model.fit(split.train[:, :size], split.train_is_first)
            logits = model.decision_function(split.test[:, :size])
            points.append({"dimensions": size, **measure(split.test_is_first, logits)})
            model.coef_ = np.pad(model.coef_, ((0, 0), (0, 1)))
    return points


def measure(is_first: np.ndarray, logits: np.ndarray) -> dict[str, float]:
    """Score log-odds for the first speaker."""
    right = (logits > 0) == is_first
    # `roc_auc_score` does the same, after checks that take longer than the fits of a curve.
    false_positives, true_positives, _ = roc_curve(is_first, logits)
    return {
        "auc": auc(false_positives, true_positives),
        "accuracy": right.mean(),
        "balanced_accuracy": (right[is_first].mean() + right[~is_first].mean()) / 2,
    }


def rows_of_pair(speakers: pd.Series, pair: SpeakerPair) -> tuple[np.ndarray, np.ndarray]:
    """Return the positions of a pair's lines, and which of them are the first speaker's."""
    for speaker in pair:
        if (count := (speakers == speaker).sum()) < _LEAST_LINES:
            raise NotEnoughDataError(f"Needs {_LEAST_LINES} lines by {speaker}, who has {count}.")
    rows = np.flatnonzero(speakers.isin(pair))
    return rows, (speakers == pair[0]).to_numpy()[rows]


def split_pair(
    speakers: pd.Series, scores: np.ndarray, pair: SpeakerPair, settings: VoicesSettings
) -> PairSplit:
    """Split the pair's lines at random, with the components standardised over all of them."""
    rows, is_first = rows_of_pair(speakers, pair)
    train, test, *labels = train_test_split(
        rows, is_first, test_size=settings.test_share, random_state=settings.seed
    )
    if any(part.all() or not part.any() for part in labels):
        raise NotEnoughDataError("Needs more lines: one side of the split has only one speaker.")
    scale = fit_scaler(scores, rows).transform
    return PairSplit(scale(scores[train]), scale(scores[test]), labels[0], labels[1], train)


def _stability(
    model: LogisticRegression, split: PairSplit, group: np.ndarray, settings: VoicesSettings
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each coefficient's 95% interval, and the share of resamples with it among the top.

    Whole groups are resampled. A resample moves the coefficients by the influence of its lines,
    which is as good as a refit to first order, where all the refits would take an hour.
    """
    features = np.pad(split.train, ((0, 0), (0, 1)), constant_values=1)
    chance = model.predict_proba(split.train)[:, 1].astype(np.float32)
    hessian = (features.T * (chance * (1 - chance))) @ features + np.eye(features.shape[1])
    features *= (split.train_is_first - chance)[:, None]
    sums = resampled_sums(features, group[split.train_rows], settings.resamples, settings.seed)
    moves = np.linalg.solve(hessian, (sums - features.sum(axis=0, dtype=float)).T).T
    draws = model.coef_[0] + moves[:, :-1]
    ranks = (-np.abs(draws)).argsort(axis=1).argsort(axis=1)
    low, high = np.quantile(draws, BOUNDS, axis=0)
    return low, high, (ranks < settings.top_coefficients).mean(axis=0)


def top_coefficients(coefficients: pd.DataFrame, count: int) -> pd.DataFrame:
    """Return each pair's largest coefficients by magnitude, with their `rank` (Figures 3, 8)."""
    by_pair = (
        coefficients["coefficient"].abs().groupby([coefficients[key] for key in PAIR], sort=False)
    )
    ranked = coefficients.assign(
        rank=by_pair.rank(method="first", ascending=False).astype(int), pair=by_pair.ngroup()
    )
    top = ranked[ranked["rank"] <= count].sort_values(["pair", "rank"], ignore_index=True)
    return top[[*PAIR, "rank", "component", "coefficient", "low", "high", "in_top"]]


def component_counts(top: pd.DataFrame, listed: Sequence[int] = ()) -> pd.DataFrame:
    """Count how many pairs have each component among their top (Table 1).

    Ties go to the component with the larger coefficients. A `listed` one has a row even at 0.
    """
    counts = top.groupby("component", as_index=False).agg(
        occurrences=("coefficient", "size"),
        mean_magnitude=("coefficient", lambda values: values.abs().mean()),
    )
    if absent := sorted(set(listed).difference(counts["component"])):
        counts = pd.concat([counts, pd.DataFrame({"component": absent, "occurrences": 0})])
    return counts.sort_values(["occurrences", "mean_magnitude"], ascending=False, ignore_index=True)


def frequent_components(counts: pd.DataFrame, most: int) -> list[int]:
    """Return those that are among the top of most pairs."""
    return counts.loc[counts["occurrences"] > 0, "component"].head(most).tolist()


def arrows(coefficients: pd.DataFrame, component: int, threshold: float) -> pd.DataFrame:
    """Return an arrow from the speaker whom high values favour to the other (Figures 4, 9)."""
    chosen = coefficients[coefficients["component"] == component]
    strong = chosen[chosen["coefficient"].abs() > threshold]
    forwards = strong["coefficient"] > 0
    return pd.DataFrame(
        {
            "component": component,
            "source": strong["speaker_a"].where(forwards, strong["speaker_b"]),
            "target": strong["speaker_b"].where(forwards, strong["speaker_a"]),
            "magnitude": strong["coefficient"].abs(),
        }
    ).reset_index(drop=True)
