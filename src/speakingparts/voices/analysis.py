"""The paper's comparison of voices, from embedded lines to tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np
import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.machine import progress
from speakingparts.model import Method
from speakingparts.voices import words
from speakingparts.voices.coefficients import (
    PAIR,
    arrows,
    component_counts,
    frequent_components,
    top_coefficients,
)
from speakingparts.voices.components import (
    Components,
    cluster_maps,
    distinct_extremes,
    extreme_lines,
    fit_components,
    map_points,
    mean_positions,
)
from speakingparts.voices.folds import make_folds
from speakingparts.voices.pairs import (
    MEASURES,
    SpeakerPair,
    dimension_curve,
    fit_pair,
    measure,
    split_pair,
)
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.stability import coefficient_stability

_COEFFICIENT_TYPES = {"component": int} | dict.fromkeys(
    ("coefficient", "low", "high", "in_top"), float
)


@dataclass(frozen=True)
class Voices:
    """The results, as tables. Components are numbered from 1.

    Attributes:
        pairs: `speaker_a, speaker_b, method, auc, accuracy, balanced_accuracy`, then `majority`
            (the accuracy of always naming the commoner speaker) and a `note`. The rows of
            `published` come first and follow the paper's protocol; `best` holds out episodes.
        extremes: `component, side, rank, speaker, text, value`.
        top_coefficients: Each pair's largest, with their stability. Positive favours `speaker_a`.
        component_counts: How often each component is among them.
        arrows: The pairs that the most frequent component separates.
        curves: The measures against the number of components.
        positions: Each speaker's mean and deviation on components 1 and 2.
        maps: Every line's place and cluster on the leading components.
        map_points: A sample of the lines, with their text and their places.
        distinct_extremes: `extremes` with repeats folded.
        component_words: The words that mark each end of a component.
        speaker_words: The words that mark each speaker.
        held_out: Both methods with whole episodes or scenes held out, with intervals.
        confusion: Whom `best` takes each speaker for, among all of them.
    """

    pairs: pd.DataFrame
    extremes: pd.DataFrame
    top_coefficients: pd.DataFrame
    component_counts: pd.DataFrame
    arrows: pd.DataFrame
    curves: pd.DataFrame
    positions: pd.DataFrame
    maps: pd.DataFrame
    map_points: pd.DataFrame
    distinct_extremes: pd.DataFrame
    component_words: pd.DataFrame
    speaker_words: pd.DataFrame
    held_out: pd.DataFrame = field(default_factory=pd.DataFrame)
    confusion: pd.DataFrame = field(default_factory=pd.DataFrame)

    def to_frame(self) -> pd.DataFrame:
        """Return `pairs`, the main result."""
        return self.pairs

    def __repr__(self) -> str:
        lines = int(self.positions["lines"].sum())
        return f"<Voices: {len(self.positions)} speakers, {lines:,} lines>"

    def with_best(self, held_out: pd.DataFrame, confusion: pd.DataFrame) -> "Voices":
        """Add the results of `hold_out`."""
        best = held_out[held_out["method"] == Method.BEST]
        best = best.assign(note="Whole " + best["held_out"].astype(str) + " are held out.")
        both = pd.concat([self.pairs, best[self.pairs.columns]], ignore_index=True)
        pairs = both if len(best) else self.pairs
        return replace(self, pairs=pairs, held_out=held_out, confusion=confusion)


def analyse(
    lines: pd.DataFrame,
    vectors: np.ndarray,
    settings: VoicesSettings,
    curve_pairs: Sequence[SpeakerPair] = (),
    listed: Sequence[int] = (),
) -> Voices:
    """Follow the paper.

    Args:
        lines: What `select_lines` returned.
        vectors: Of their `text`.
        settings: Of voices.
        curve_pairs: Without them, curves are for the easiest pair and the hardest.
        listed: Components that are counted and shown however they rank, such as the paper's.
    """
    components = fit_components(vectors, settings.components)
    pairs, coefficients = fit_every_pair(lines, vectors, components, settings)
    top = top_coefficients(coefficients, settings.top_coefficients)
    listed = [number for number in listed if number <= len(components)]
    counts = component_counts(top, listed)
    frequent = frequent_components(counts, settings.frequent_components)
    leading = range(1, min(settings.mapped_components, len(components)) + 1)
    shown = list(dict.fromkeys([*leading, *frequent, *listed]))
    scores = components.scores(vectors, numbers=shown)
    by_number = dict(zip(shown, scores.T, strict=True))
    vocabulary = words.Vocabulary(lines["text"])

    measured = [tuple(row) for row in pairs.dropna(subset="auc").sort_values("auc")[PAIR].values]
    wanted = [pair for pair in curve_pairs if set(pair) in map(set, measured)]
    easiest_and_hardest = dict.fromkeys(measured[-1:] + measured[:1])
    curves = [
        {"speaker_a": pair[0], "speaker_b": pair[1], **point}
        for pair in wanted or easiest_and_hardest
        for point in dimension_curve(
            split_pair(lines["speaker"], vectors, components, pair, settings)
        ).to_dict("records")
    ]
    return Voices(
        pairs=pairs,
        extremes=extreme_lines(lines, by_number, settings.extreme_lines),
        top_coefficients=top,
        component_counts=counts,
        arrows=arrows(coefficients, next(iter(frequent), 1), settings.arrow_threshold),
        curves=pd.DataFrame(curves, columns=[*PAIR, "dimensions", *MEASURES]),
        positions=mean_positions(lines, scores),
        maps=cluster_maps(lines, scores[:, : len(leading)], settings),
        map_points=map_points(lines, scores[:, : len(leading)], settings.seed),
        distinct_extremes=distinct_extremes(lines, by_number, settings.extreme_lines),
        component_words=words.component_words(vocabulary, by_number, settings.marking_words),
        speaker_words=words.speaker_words(vocabulary, lines["speaker"], settings.marking_words),
    )


def fit_every_pair(
    lines: pd.DataFrame, vectors: np.ndarray, components: Components, settings: VoicesSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each pair's measures, and all their coefficients."""
    speakers, group = lines["speaker"], make_folds(lines, settings.folds, settings.seed).group
    results, coefficients = [], []
    for pair in progress(list(combinations(speakers.cat.categories, 2)), "Regressions", "pairs"):
        result = {"speaker_a": pair[0], "speaker_b": pair[1], "method": Method.PUBLISHED.value}
        try:
            split = split_pair(speakers, vectors, components, pair, settings)
        except NotEnoughDataError as error:
            results.append({**result, "note": str(error)})
            continue
        model = fit_pair(split.train, split.train_is_first)
        share = split.test_is_first.mean()
        measures = measure(split.test_is_first, model.decision_function(split.test))
        results.append({**result, **measures, "majority": max(share, 1 - share), "note": ""})
        stability = coefficient_stability(model, split, group, settings).values()
        rows = zip(model.coef_[0], *stability, strict=True)
        coefficients += [(*pair, number, *row) for number, row in enumerate(rows, start=1)]
    return (
        pd.DataFrame(results, columns=[*PAIR, "method", *MEASURES, "majority", "note"]),
        pd.DataFrame(coefficients, columns=[*PAIR, *_COEFFICIENT_TYPES]).astype(_COEFFICIENT_TYPES),
    )
