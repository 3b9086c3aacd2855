"""The first paper's figures, as tables to set beside its own."""

from collections.abc import Mapping

import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.model import Method
from speakingparts.report.papers import Table, beside_published
from speakingparts.voices.analysis import Voices
from speakingparts.voices.coefficients import PAIR

_NO_PAIR = NotEnoughDataError("Needs a pair of speakers with enough lines for a regression.")


def voices_tables(
    voices: Voices, interpretations: Mapping[int, str], section: str | None
) -> dict[str, Table]:
    """Return the tables for people. `section` names the paper's figures to put beside ours."""
    measured = not voices.curves.empty
    counts = voices.component_counts
    counts = counts.assign(interpretation=counts["component"].map(interpretations))
    compared = {
        "headline": _headline(voices) if measured else _NO_PAIR,
        "component_counts": counts if measured else _NO_PAIR,
    }
    return {
        **beside_published(compared, section),
        "pairs": voices.pairs,
        "positions": voices.positions,
        "extremes": voices.extremes,
        "top_coefficients": voices.top_coefficients if measured else _NO_PAIR,
        "curves": voices.curves if measured else _NO_PAIR,
        "held_out": voices.held_out if len(voices.held_out) else _NO_PAIR,
        "confusion": voices.confusion,
        "map_points": voices.map_points,
        "distinct_extremes": voices.distinct_extremes,
        "component_words": voices.component_words,
        "speaker_words": voices.speaker_words,
    }


def models_table(held_out: Mapping[tuple[str, str], pd.DataFrame]) -> Table:
    """Compare embedding models by their means over all pairs. The keys are corpus and model."""
    if not (measured := {key: table for key, table in held_out.items() if len(table)}):
        return _NO_PAIR
    by_method = pd.concat(measured, names=["corpus", "model", None]).groupby(
        ["corpus", "model", "method"], sort=False
    )
    return by_method.agg(
        pairs=("auc", "size"), auc=("auc", "mean"), balanced_accuracy=("balanced_accuracy", "mean")
    ).reset_index()


def _headline(voices: Voices) -> pd.DataFrame:
    values = {"Lines": voices.positions["lines"].sum()}
    published = voices.pairs[voices.pairs["method"] == Method.PUBLISHED]
    pairs = {frozenset(row[:2]): row for row in published.itertuples(index=False)}
    for first, second in voices.curves[PAIR].drop_duplicates().itertuples(index=False):
        row = pairs[frozenset((first, second))]
        values[f"AUC, {first} / {second}"] = row.auc
        values[f"Accuracy, {first} / {second}"] = row.accuracy
    values["AUC, lowest pair"] = published["auc"].min()
    values["AUC, highest pair"] = published["auc"].max()
    values["Components among the top coefficients"] = len(voices.component_counts)
    return pd.DataFrame(values.items(), columns=["measure", "value"], dtype=object)
