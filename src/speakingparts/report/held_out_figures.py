"""Figures of voices that the first paper does not have."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.papers import PUBLISHED
from speakingparts.report.style import (
    MARKERS,
    PALETTE,
    legend_above,
    new_figure,
    notice,
    percent,
    shorten,
)

_METHODS = {
    "published": "The paper's model",
    "best": "Our method",
    "best_names_masked": "Our method, names masked",
    "best_fine_tuned": "Our method, fine-tuned",
    "words_only": "Words only",
}
_LABELLED_COMPONENTS = 7
_CHANCE = 0.5


def dot_plot(table: pd.DataFrame, label: str) -> Figure:
    """Draw `value` with any `low` and `high`: a row for each `row`, a colour for each `series`."""
    rows, series = (list(table[key].unique()) for key in ("row", "series"))
    step = 0.75 / len(series)
    figure, axes = new_figure(8, 1.3 + len(rows) * max(0.3, 0.13 * len(series)))
    for i, name in enumerate(series):
        points = table[table["series"] == name]
        y = points["row"].map(rows.index) + (i - (len(series) - 1) / 2) * step
        colour, is_hollow = PALETTE[i % len(PALETTE)], name.endswith(f"({PUBLISHED})")
        if "low" in points:
            axes.hlines(y, points["low"].astype(float), points["high"].astype(float), colour, lw=1)
        style = {"marker": MARKERS[i % len(MARKERS)], "s": 25, "lw": 1, "zorder": 3}
        style |= {"color": "white" if is_hollow else colour, "edgecolor": colour}
        x, y = points["value"].to_numpy(float), y.to_numpy(float)
        sns.scatterplot(x=x, y=y, label=shorten(name, 36), legend=False, ax=axes, **style)
    for row in range(1, len(rows), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="0.96", zorder=0)
    axes.axvline(_CHANCE, color="0.5", lw=0.8, ls=":")
    axes.set_yticks(range(len(rows)), [shorten(row, 44) for row in rows])
    axes.set(xlabel=label, ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(percent)
    if len(series) > 1:
        figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def held_out_plot(table: pd.DataFrame) -> Figure:
    """Each pair's balanced accuracy by each method."""
    points = table.assign(
        row=table["speaker_a"] + " / " + table["speaker_b"], series=table["method"].map(_METHODS)
    ).rename(columns={"balanced_accuracy": "value", "balanced_low": "low", "balanced_high": "high"})
    return dot_plot(
        points, f"Balanced accuracy, {table['held_out'].iloc[0]} held out (95% interval)"
    )


def judges_plot(table: Table) -> Figure:
    """Everyone's accuracy on the quiz. The paper's own figures are hollow."""
    if isinstance(table, NotEnoughDataError):
        return notice(str(table))
    mark = (table["source"] == PUBLISHED).map({True: f" ({PUBLISHED})", False: ""})
    points = table.assign(row=table["pair"], series=table["judge"] + mark, value=table["accuracy"])
    return dot_plot(points.dropna(subset="value"), "Right on the quiz (Wilson's 95% interval)")


def models_plot(table: Table) -> Figure:
    """The embedding models, by their mean over all pairs."""
    if isinstance(table, NotEnoughDataError):
        return notice(str(table))
    points = table.assign(
        row=table["corpus"] + ": " + table["method"].map(_METHODS),
        series=table["model"],
        value=table["balanced_accuracy"],
    )
    return dot_plot(points, "Mean balanced accuracy over all pairs, held out")


def confusion_plot(confusion: pd.DataFrame) -> Figure:
    """Whom `best` takes each speaker for."""
    names = confusion["speaker"].unique()
    shares = confusion.pivot(index="speaker", columns="taken_for", values="share").loc[names, names]
    figure, axes = new_figure(3.4 + 0.55 * len(names), 2 + 0.45 * len(names))
    labels = [shorten(name, 22) for name in names]
    shares = shares.set_axis(labels, axis="index").set_axis(labels, axis="columns")
    cells = {"annot": True, "fmt": ".0%", "cmap": "Blues", "vmin": 0, "lw": 0.5}
    sns.heatmap(shares, cbar=False, xticklabels=True, yticklabels=True, ax=axes, **cells)
    axes.tick_params("y", rotation=0)
    axes.set(xlabel="Taken for", ylabel="Speaker")
    axes.set_xticklabels(labels, rotation=35, ha="right")
    return figure


def references_plot(table: pd.DataFrame) -> Figure:
    """How strongly the most separating components follow references to women and to men."""
    shown = table.head(2 * _LABELLED_COMPONENTS)
    figure, axes = new_figure(8, 3.8)
    ticks = [f"{row.component}\n({row.pairs_separated})" for row in shown.itertuples()]
    bars = {f"Lines that refer to {who}": shown[f"r_{who}"].abs() for who in ("women", "men")}
    points = pd.DataFrame({"component": ticks, **bars}).melt("component")
    sns.barplot(points, x="component", y="value", hue="variable", palette=PALETTE[1::-1], ax=axes)
    axes.set(xlabel="Component (pairs that it separates)", ylabel="Absolute correlation")
    legend_above(axes)
    return figure
