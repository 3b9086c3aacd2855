"""A comparison of voices: its tables, and the workflow's steps in one process."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.backends.embedding.vectors import embed
from speakingparts.model import Method
from speakingparts.voices.components import (
    cluster_maps,
    map_points,
    mean_positions,
    principal_components,
)
from speakingparts.voices.folds import make_folds
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.likeness import CHANCE
from speakingparts.voices.lines import distinct_texts
from speakingparts.voices.meanings import annex_tables
from speakingparts.voices.pairs import (
    Regressions,
    arrows,
    frequent_components,
    pairwise_regressions,
)
from speakingparts.voices.portraits import Portraits
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.wording_model import Guesser
from speakingparts.voices.words import speaker_words

_BELOW_CHANCE = " Below chance, which is no finding."


@dataclass(frozen=True)
class Voices:
    """The results, as tables. Components are numbered from 1.

    Attributes:
        pairs: `speaker_a, speaker_b, method, auc, accuracy, balanced_accuracy`, then `majority`
            (the accuracy of always naming the commoner speaker) and a `note`. The rows of
            `published` come first and follow the paper's protocol; `best` holds out episodes.
        extremes: `component, side, rank, speaker, text, value`.
        coefficients: All of each pair's, with their stability. Positive favours `speaker_a`.
        top_coefficients: Each pair's largest.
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
        likeness: Who sounds alike. It, `style` and `phrases` are the tables of `Portraits`.
    """

    pairs: pd.DataFrame
    coefficients: pd.DataFrame
    top_coefficients: pd.DataFrame
    component_counts: pd.DataFrame
    curves: pd.DataFrame
    arrows: pd.DataFrame
    positions: pd.DataFrame
    maps: pd.DataFrame
    map_points: pd.DataFrame
    speaker_words: pd.DataFrame
    extremes: pd.DataFrame = field(default_factory=pd.DataFrame)
    distinct_extremes: pd.DataFrame = field(default_factory=pd.DataFrame)
    component_words: pd.DataFrame = field(default_factory=pd.DataFrame)
    held_out: pd.DataFrame = field(default_factory=pd.DataFrame)
    confusion: pd.DataFrame = field(default_factory=pd.DataFrame)
    likeness: pd.DataFrame = field(default_factory=pd.DataFrame)
    style: pd.DataFrame = field(default_factory=pd.DataFrame)
    phrases: pd.DataFrame = field(default_factory=pd.DataFrame)

    def to_frame(self) -> pd.DataFrame:
        """Return `pairs`, the main result."""
        return self.pairs

    def __repr__(self) -> str:
        lines = int(self.positions["lines"].sum())
        return f"<Voices: {len(self.positions)} speakers, {lines:,} lines>"

    def with_best(self, held_out: pd.DataFrame, confusion: pd.DataFrame) -> "Voices":
        """Add the results of `hold_out`."""
        best = held_out[held_out["method"] == Method.BEST]
        note = "Whole " + best["held_out"].astype(str) + " are held out."
        best = best.assign(note=note.mask(best["auc"] < CHANCE, note + _BELOW_CHANCE))
        both = pd.concat([self.pairs, best[self.pairs.columns]], ignore_index=True)
        pairs = both if len(best) else self.pairs
        return replace(self, pairs=pairs, held_out=held_out, confusion=confusion)

    def with_portraits(self, found: Portraits) -> "Voices":
        """Add the tables for writers."""
        return replace(self, likeness=found.likeness, style=found.style, phrases=found.phrases)


def describe(
    lines: pd.DataFrame, scores: np.ndarray, regressions: Regressions, settings: VoicesSettings
) -> Voices:
    """Add to the regressions what the paper's figures show: the maps, the means and the arrows."""
    leading = np.array(scores[:, : settings.mapped_components])
    most_frequent = next(iter(frequent_components(regressions.component_counts, 1)), 1)
    group = make_folds(lines, settings.folds, settings.seed).group
    return Voices(
        **vars(regressions),
        arrows=arrows(regressions.coefficients, most_frequent, settings.arrow_threshold),
        positions=mean_positions(lines, leading),
        maps=cluster_maps(lines, leading, settings),
        map_points=map_points(lines, leading, settings.seed),
        speaker_words=speaker_words(
            lines["masked"], lines["speaker"], group, settings.marking_words
        ),
    )


class Comparison(NamedTuple):
    """The tables, the model for new lines, and the lines' scores on the components."""

    voices: Voices
    guesser: Guesser
    scores: np.ndarray


def compare(
    lines: pd.DataFrame, encoder: EmbeddingModel, cache: Path | str | None, settings: VoicesSettings
) -> Comparison:
    """Embed the lines, follow the paper, then cross-validate both methods."""
    texts = distinct_texts(lines)
    embedded = embed(texts.tolist(), encoder, cache)
    vectors, masked = (embedded[texts.get_indexer(lines[key])] for key in ("text", "masked"))
    scores = principal_components(vectors, settings.components).scores
    voices, tuned = analyse(lines, scores, settings), None
    if settings.fine_tune_epochs:
        from speakingparts.voices.fine_tuning import fine_tuned_logits

        tuned = fine_tuned_logits(lines, encoder, settings)
    held, model = hold_out(lines, vectors, masked, settings, tuned)
    guesser = Guesser(lines["speaker"].cat.categories, encoder, model)
    return Comparison(voices.with_best(held.held_out, held.confusion), guesser, scores)


def analyse(
    lines: pd.DataFrame, scores: np.ndarray, settings: VoicesSettings, listed: Sequence[int] = ()
) -> Voices:
    """Follow the paper from the components on. `listed` ones are shown however they rank."""
    regressions = pairwise_regressions(lines, scores, settings, listed=listed)
    annex = annex_tables(lines, scores, regressions.component_counts, settings, listed)
    return replace(describe(lines, scores, regressions, settings), **vars(annex))
