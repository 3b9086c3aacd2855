"""The workflow's steps of voices in one process, for the command line and for Python."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.backends.embedding.vectors import embed
from speakingparts.voices.analysis import Voices, describe
from speakingparts.voices.annex import annex_tables
from speakingparts.voices.components import principal_components
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.lines import distinct_texts
from speakingparts.voices.pairs import pairwise_regressions
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.wording_model import Guesser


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
