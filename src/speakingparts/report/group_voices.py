"""The tables and the figure of voices of groups."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure

from speakingparts.characters.traits import GENDER
from speakingparts.errors import NotEnoughDataError
from speakingparts.report.groups import Group, GroupWriter, KeyFigure, shown
from speakingparts.report.held_out_figures import dot_plot
from speakingparts.report.style import notice
from speakingparts.voices.groups import GroupVoices

_TABLES = {"group_voices": "pairs", "group_words": "words", "group_speakers": "speakers"}
_GENDER_NOTE = "A gender that no characters table gives is inferred, and some are wrong."


def write_group_voices(
    writer: GroupWriter, by_column: Mapping[str, GroupVoices | NotEnoughDataError]
) -> Group:
    """Write the comparisons by all columns together, and say why any could not be made."""
    made = [one for one in by_column.values() if isinstance(one, GroupVoices)]
    notes = [str(one) for one in by_column.values() if isinstance(one, NotEnoughDataError)]
    if not made:
        shortfall = NotEnoughDataError(" ".join(notes))
        figures = {"group_voices_plot": notice(str(shortfall))}
        group = writer.write("group_voices", dict.fromkeys(_TABLES, shortfall), figures)
        return replace(group, notes=tuple(notes))
    tables = {
        name: pd.concat([getattr(one, part) for one in made], ignore_index=True)
        for name, part in _TABLES.items()
    }
    measured = tables["group_voices"].dropna(subset="auc")
    if (measured["by"] == GENDER).any():
        notes.append(_GENDER_NOTE)
    figures = {"group_voices_plot": _plot(measured)}
    group = writer.write("group_voices", tables, figures, _findings(measured))
    return replace(group, notes=tuple(notes))


def _plot(pairs: pd.DataFrame) -> Figure:
    rows = pairs["by"] + ": " + pairs["group_a"] + " / " + pairs["group_b"]
    true = pairs.assign(row=rows, series="The groups", value=pairs["auc"])
    shuffled = pd.DataFrame(
        {"row": rows, "series": "Groups shuffled among speakers", "value": pairs["shuffled_auc"]}
    )
    figure = dot_plot(pd.concat([true, shuffled]), "AUC on unseen speakers (95% interval)")
    (axes,) = figure.axes
    axes.set_xlim(min(0.4, axes.get_xlim()[0]), 1.01)
    axes.xaxis.set_major_formatter("{x:g}")
    figure.set_figheight(figure.get_figheight() + 0.5)
    return figure


def _findings(pairs: pd.DataFrame) -> Iterator[KeyFigure]:
    for pair in pairs.itertuples():
        measure = f"{pair.group_a} / {pair.group_b}: AUC, {pair.held_out} held out"
        yield KeyFigure(measure, best=shown(pair.auc, pair.low, pair.high))
