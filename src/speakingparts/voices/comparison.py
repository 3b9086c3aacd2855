"""Both methods in one process, for the command line and for Python."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.backends.embedding.vectors import embed
from speakingparts.voices.analysis import Voices, analyse
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.lines import distinct_texts
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.wording_model import Guesser


class Comparison(NamedTuple):
    """The tables, the model for new lines, and the lines' vectors."""

    voices: Voices
    guesser: Guesser
    vectors: np.ndarray


def compare(
    lines: pd.DataFrame, encoder: EmbeddingModel, cache: Path | str | None, settings: VoicesSettings
) -> Comparison:
    """Embed the lines, follow the paper, then cross-validate both methods."""
    texts = distinct_texts(lines)
    embedded = embed(texts.tolist(), encoder, cache)
    vectors, masked = (embedded[texts.get_indexer(lines[key])] for key in ("text", "masked"))
    voices, tuned = analyse(lines, vectors, settings), None
    if settings.fine_tune_epochs:
        from speakingparts.voices.fine_tuning import fine_tuned_logits

        tuned = fine_tuned_logits(lines, encoder, settings)
    held, model = hold_out(lines, vectors, masked, settings, tuned)
    guesser = Guesser(lines["speaker"].cat.categories, encoder, model)
    return Comparison(voices.with_best(held.held_out, held.confusion), guesser, vectors)
