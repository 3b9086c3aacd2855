"""The groups about voices that both the workflow and the command line write."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields
from itertools import combinations

import numpy as np
import pandas as pd

from speakingparts.model import Method
from speakingparts.model.tables import Table
from speakingparts.report.groups import Group, GroupWriter, KeyFigure, shown
from speakingparts.report.held_out_figures import references_plot
from speakingparts.report.papers import beside_papers, keyed, paper_figure
from speakingparts.report.voices_figures import voices_figures
from speakingparts.voices.analysis import Voices
from speakingparts.voices.meanings import Annex, relate_components, summarise_references
from speakingparts.voices.pairs import (
    MOST_OF_THE_GAIN,
    NO_PAIR,
    PAIR,
    Regressions,
    frequent_components,
)
from speakingparts.voices.settings import VoicesSettings


def write_comparison(
    writer: GroupWriter,
    voices: Voices,
    scores: np.ndarray,
    marks: pd.DataFrame,
    settings: VoicesSettings,
) -> list[Group]:
    """Write the catalogue's `VOICES_GROUPS` at once. In the workflow, several rules do."""
    regressions, annex = (
        {one.name: getattr(voices, one.name) for one in fields(part)}
        for part in (Regressions, Annex)
    )
    regressions["pairs"] = _by_the_papers_protocol(voices)
    for_writers = {name: getattr(voices, name) for name in ("likeness", "style", "phrases")}
    return [
        writer.write("portraits", for_writers),
        write_voices(writer, voices),
        writer.write("regressions", Regressions(**regressions).for_people()),
        writer.write("annex", annex),
        write_references(writer, marks, scores, voices.component_counts, settings),
    ]


def write_voices(
    writer: GroupWriter,
    voices: Voices,
    interpretations: Mapping[int, str] | None = None,
    section: str | None = None,
) -> Group:
    """Write the first paper's figures and ours. `section` names the paper's, to put beside them."""
    return writer.write(
        "voices",
        tables=voices_tables(voices, interpretations or {}, section),
        figures=voices_figures(voices, interpretations or {}),
        findings=_findings(voices, section),
    )


def write_references(
    writer: GroupWriter,
    marks: pd.DataFrame,
    scores: np.ndarray,
    counts: pd.DataFrame,
    settings: VoicesSettings,
) -> Group:
    """Write how the components relate to references to women."""
    table = relate_components(marks, scores, counts)
    frequent = frequent_components(counts, settings.frequent_components)
    tables = {"references": table, "references_summary": summarise_references(table, frequent)}
    return writer.write("references", tables, {"references_plot": references_plot(table)})


def voices_tables(
    voices: Voices, interpretations: Mapping[int, str], section: str | None
) -> dict[str, Table]:
    """Return the tables for people."""
    measured = not voices.curves.empty
    counts = voices.component_counts
    counts = counts.assign(interpretation=counts["component"].map(interpretations))
    compared = {
        "headline": _headline(voices) if measured else NO_PAIR,
        "component_counts": counts if measured else NO_PAIR,
        "distances": _distances(voices.positions),
    }
    return {
        **beside_papers(compared, section),
        "pairs": voices.pairs,
        "positions": voices.positions,
        "held_out": voices.held_out if len(voices.held_out) else NO_PAIR,
        "confusion": voices.confusion,
        "map_points": voices.map_points,
        "speaker_words": voices.speaker_words,
    }


def models_table(held_out: Mapping[tuple[str, str], pd.DataFrame]) -> Table:
    """Compare embedding models by their means over all pairs. The keys are corpus and model."""
    if not (measured := {key: table for key, table in held_out.items() if len(table)}):
        return NO_PAIR
    by_method = pd.concat(measured, names=["corpus", "model", None]).groupby(
        ["corpus", "model", "method"], sort=False
    )
    return by_method.agg(
        pairs=("auc", "size"), auc=("auc", "mean"), balanced_accuracy=("balanced_accuracy", "mean")
    ).reset_index()


def _headline(voices: Voices) -> pd.DataFrame:
    published = _by_the_papers_protocol(voices)
    rows = {"lines": ("Lines", voices.positions["lines"].sum())}
    for a, b in _curve_pairs(voices):
        pair = _of_pair(published, a, b).iloc[0]
        rows[f"auc/{a}/{b}"] = f"AUC, {a} / {b}", pair["auc"]
        rows[f"accuracy/{a}/{b}"] = f"Accuracy, {a} / {b}", pair["accuracy"]
    rows["lowest_auc"] = "AUC, lowest pair", published["auc"].min()
    rows["highest_auc"] = "AUC, highest pair", published["auc"].max()
    among_the_top = voices.top_coefficients["component"].nunique()
    rows["components"] = "Components among the top coefficients", among_the_top
    needed = f"Components that give {MOST_OF_THE_GAIN:.0%} of the AUC above chance"
    rows["components_needed"] = needed, _components_needed(voices.curves)
    return keyed(
        {key: {"measure": measure, "value": value} for key, (measure, value) in rows.items()}
    )


def _components_needed(curves: pd.DataFrame) -> int:
    """Count the components with which every curve has made most of its way up from chance."""
    needed = []
    for _, curve in curves.groupby(PAIR):
        gain = curve["auc"] - 0.5
        reached = gain >= min(MOST_OF_THE_GAIN * gain.iloc[-1], gain.iloc[-1])
        needed.append(curve.loc[reached, "dimensions"].min())
    return int(max(needed))


def _distances(positions: pd.DataFrame) -> pd.DataFrame:
    """How far apart two speakers' means are, beside the spread of their lines (paper, 3.1)."""
    speakers = sorted(positions.itertuples(), key=lambda row: str(row.speaker))
    rows = {
        f"{a.speaker}/{b.speaker}": {
            "pair": f"{a.speaker} / {b.speaker}",
            "distance_1": abs(a.mean_1 - b.mean_1),
            "std_1_of_first": a.std_1,
            "std_1_of_second": b.std_1,
            "distance_1_and_2": math.hypot(a.mean_1 - b.mean_1, a.mean_2 - b.mean_2),
        }
        for a, b in combinations(speakers, 2)
    }
    return keyed(rows).sort_values("distance_1_and_2", ascending=False)


def _findings(voices: Voices, section: str | None) -> Iterator[KeyFigure]:
    for a, b in _curve_pairs(voices):
        yield KeyFigure(
            f"{a} / {b}: accuracy, lines split at random",
            published=paper_figure(section, "headline", f"accuracy/{a}/{b}", "value"),
            reproduced=shown(_of_pair(_by_the_papers_protocol(voices), a, b)["accuracy"].mean()),
        )
        if len(voices.held_out):
            held_out = _of_pair(voices.held_out, a, b)
            yield _by_method(
                f"{a} / {b}: balanced accuracy, held out", held_out, "balanced_accuracy"
            )
    if len(voices.held_out):
        headline = "The mean AUC of telling which of two characters said a new line"
        yield _by_method("All pairs: mean AUC, held out", voices.held_out, "auc")._replace(
            headline=headline
        )


def _by_method(measure: str, held_out: pd.DataFrame, column: str) -> KeyFigure:
    means = held_out.groupby("method")[column].mean()
    reproduced, best = means.get(Method.PUBLISHED), means.get(Method.BEST)
    return KeyFigure(measure, reproduced=shown(reproduced), best=shown(best))


def _by_the_papers_protocol(voices: Voices) -> pd.DataFrame:
    return voices.pairs[voices.pairs["method"] == Method.PUBLISHED]


def _curve_pairs(voices: Voices) -> list[tuple[str, str]]:
    return list(voices.curves[PAIR].drop_duplicates().itertuples(index=False, name=None))


def _of_pair(table: pd.DataFrame, a: str, b: str) -> pd.DataFrame:
    return table[table[PAIR].isin([a, b]).all(axis=1)]
