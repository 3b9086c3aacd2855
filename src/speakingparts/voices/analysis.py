"""The whole comparison of voices, from embedded lines to tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.model import Method
from speakingparts.voices.coefficients import PAIR, arrows, component_counts, top_coefficients
from speakingparts.voices.components import cluster_maps, extreme_lines, mean_positions, project
from speakingparts.voices.pairs import SpeakerPair, dimension_curve, fit_pair, split_pair
from speakingparts.voices.settings import VoicesSettings

_MEASURES = ["auc", "accuracy", "balanced_accuracy"]


@dataclass(frozen=True)
class Voices:
    """The results, as tables. Components are numbered from 1.

    Attributes:
        pairs: `speaker_a, speaker_b, method, auc, accuracy, balanced_accuracy`, then `majority`
            (the accuracy of always naming the commoner speaker) and a `note` if a pair has too
            few lines to be measured.
        extremes: `component, side, rank, speaker, text, value`.
        top_coefficients: Each pair's largest. A positive one favours `speaker_a`.
        component_counts: How often each component is among them.
        arrows: The pairs that the most frequent component separates.
        curves: The measures against the number of components.
        positions: Each speaker's mean and deviation on components 1 and 2.
        maps: Every line's place and cluster on the leading components.
    """

    pairs: pd.DataFrame
    extremes: pd.DataFrame
    top_coefficients: pd.DataFrame
    component_counts: pd.DataFrame
    arrows: pd.DataFrame
    curves: pd.DataFrame
    positions: pd.DataFrame
    maps: pd.DataFrame


def analyse(
    lines: pd.DataFrame,
    vectors: np.ndarray,
    settings: VoicesSettings,
    curve_pairs: Sequence[SpeakerPair] = (),
) -> Voices:
    """Follow the paper. Without `curve_pairs`, curves are for the easiest and hardest pairs."""
    scores = project(vectors, settings.components)
    pairs, coefficients = _fit_every_pair(lines["speaker"], scores, settings)
    top = top_coefficients(coefficients, settings.top_coefficients)
    counts = component_counts(top)
    frequent = counts["component"].head(settings.frequent_components).tolist()
    leading = range(1, min(settings.mapped_components, scores.shape[1]) + 1)

    measured = [tuple(row) for row in pairs.dropna(subset="auc").sort_values("auc")[PAIR].values]
    wanted = [pair for pair in curve_pairs if set(pair) in map(set, measured)]
    curves = [
        {"speaker_a": pair[0], "speaker_b": pair[1], **point}
        for pair in wanted or dict.fromkeys(measured[-1:] + measured[:1])
        for point in dimension_curve(split_pair(lines["speaker"], scores, pair, settings))
    ]
    return Voices(
        pairs=pairs,
        extremes=extreme_lines(
            lines, scores, dict.fromkeys([*leading, *frequent]), settings.extreme_lines
        ),
        top_coefficients=top,
        component_counts=counts,
        arrows=arrows(coefficients, next(iter(frequent), 1), settings.arrow_threshold),
        curves=pd.DataFrame(curves, columns=[*PAIR, "dimensions", *_MEASURES]),
        positions=mean_positions(lines, scores),
        maps=cluster_maps(lines, scores, settings),
    )


def _fit_every_pair(
    speakers: pd.Series, scores: np.ndarray, settings: VoicesSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    results, coefficients = [], []
    for pair in combinations(speakers.cat.categories, 2):
        result = {"speaker_a": pair[0], "speaker_b": pair[1], "method": Method.PUBLISHED.value}
        try:
            split = split_pair(speakers, scores, pair, settings)
        except NotEnoughDataError as error:
            results.append({**result, "note": str(error)})
            continue
        measures, weights = fit_pair(split)
        share = split.test_is_first.mean()
        results.append({**result, **measures, "majority": max(share, 1 - share), "note": ""})
        coefficients += [(*pair, number, weight) for number, weight in enumerate(weights, start=1)]
    return (
        pd.DataFrame(results, columns=[*PAIR, "method", *_MEASURES, "majority", "note"]),
        pd.DataFrame(coefficients, columns=[*PAIR, "component", "coefficient"]).astype(
            {"component": int, "coefficient": float}
        ),
    )
