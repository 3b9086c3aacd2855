"""The figures of the first paper."""

import textwrap
from collections.abc import Mapping

import networkx as nx
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from speakingparts.report.held_out_figures import confusion_plot, held_out_plot
from speakingparts.report.style import MARKERS, PALETTE, legend_above, new_figure, notice, shorten
from speakingparts.voices.analysis import Voices
from speakingparts.voices.pairs import PAIR

Meanings = Mapping[int, str]


def voices_figures(voices: Voices, meanings: Meanings) -> dict[str, Figure]:
    """Draw every figure. `meanings` are optional interpretations of components."""
    message = "Needs a pair of speakers with enough lines for a regression."
    figures = {
        "maps": maps(voices.maps, meanings),
        "means": means(voices.positions, meanings),
        "held_out_plot": held_out_plot(voices.held_out)
        if len(voices.held_out)
        else notice(message),
        "confusion_plot": confusion_plot(voices.confusion),
    }
    if voices.curves.empty:
        names = ("auc_curves", "accuracy_curves", "heat_map", "arrows")
        return figures | {name: notice(message) for name in names}
    return figures | {
        "auc_curves": curves(voices.curves, "auc", "AUC"),
        "accuracy_curves": curves(voices.curves, "accuracy", "Accuracy"),
        "heat_map": heat_map(voices.top_coefficients),
        "arrows": arrow_graph(voices.arrows, meanings),
    }


def maps(points: pd.DataFrame, meanings: Meanings) -> Figure:
    """Figures 1 and 7: the clusters, numbered on the map and named beneath it."""
    planes = points.groupby("component")
    figure, _ = new_figure(4.8 * planes.ngroups, 6.8, planes.ngroups)
    for axes, (component, plane) in zip(figure.axes, planes, strict=True):
        colours = [PALETTE[i % len(PALETTE)] for i in range(plane["cluster"].max())]
        dots = {"s": 2 if len(plane) > 5000 else 12, "lw": 0, "alpha": 0.5, "rasterized": True}
        for number, cluster in plane.groupby("cluster"):  # far faster than a colour for each dot
            sns.scatterplot(cluster, x="x", y="y", color=colours[number - 1], ax=axes, **dots)
        key = []
        for row in plane[plane["name"] != ""].sort_values("cluster").itertuples():
            disc = {"boxstyle": "circle,pad=0.2", "fc": "white", "ec": "0.3"}
            axes.text(row.x, row.y, row.cluster, ha="center", va="center", size=8, bbox=disc)
            label = f"{row.cluster}  {shorten(row.name, 58)}"
            key.append(Line2D([], [], ls="", marker="o", c=colours[row.cluster - 1], label=label))
        axes.legend(
            handles=key, loc="upper left", bbox_to_anchor=(-0.1, -0.17), frameon=False, fontsize=8.5
        )
        axes.set(xlabel=_axis(component, meanings), ylabel=_axis(component + 1, meanings))
    return figure


def means(positions: pd.DataFrame, meanings: Meanings) -> Figure:
    """Figure 5: the means with a standard deviation either way, and the same close up."""
    figure, (wide, close) = new_figure(9.5, 4.2, 2)
    for i, row in enumerate(positions.itertuples()):
        style = {"color": PALETTE[i % len(PALETTE)], "marker": MARKERS[i % len(MARKERS)]}
        wide.errorbar(row.mean_1, row.mean_2, row.std_2, row.std_1, capsize=3, lw=1, ms=8, **style)
        label = shorten(row.speaker, 30)
        sns.scatterplot(x=[row.mean_1], y=[row.mean_2], s=80, label=label, ax=close, **style)
    for axes, title in ((wide, "Mean ± standard deviation"), (close, "The means, close up")):
        axes.set(xlabel=_axis(1, meanings), ylabel=_axis(2, meanings), title=title)
    close.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    return figure


def curves(points: pd.DataFrame, measure: str, label: str) -> Figure:
    """Figures 2 and 6: a measure against the number of components."""
    figure, axes = new_figure(6, 3.8)
    pair = _pair_names(points).map(lambda names: shorten(names, 44))
    sns.lineplot(points, x="dimensions", y=measure, hue=pair, style=pair, estimator=None, ax=axes)
    axes.set(xlabel="Number of components", ylabel=f"{label} on the test lines")
    legend_above(axes)
    return figure


def heat_map(top: pd.DataFrame) -> Figure:
    """Figures 3 and 8: each pair's largest coefficients, with their components."""
    cell = "PC" + top["component"].astype(str) + "\n" + top["coefficient"].map("{:+.2f}".format)
    cells = top.assign(pair=_pair_names(top), cell=cell)
    values, labels = (
        cells.pivot(index="pair", columns="rank", values=key).loc[cells["pair"].unique()]
        for key in ("coefficient", "cell")
    )
    figure, axes = new_figure(10, 1.2 + 0.42 * max(len(values), 5))
    limit = top["coefficient"].abs().max()
    sns.heatmap(
        values, annot=labels, fmt="", annot_kws={"size": 8, "in_layout": False}, lw=0.5,
        cmap="RdBu_r", vmin=-limit, vmax=limit, xticklabels=True, yticklabels=True, ax=axes,
        cbar_kws={"label": "Positive favours the first speaker", "aspect": 40},
    )  # fmt: skip
    axes.tick_params("y", rotation=0)
    axes.set(xlabel="Rank by magnitude", ylabel="")
    return figure


def arrow_graph(arrows: pd.DataFrame, meanings: Meanings) -> Figure:
    """Figures 4 and 9: the pairs that the most frequent component separates."""
    if arrows.empty:
        return notice("No pair's coefficient on the most frequent component reaches the threshold.")
    figure, axes = new_figure(7, 6.6)
    graph = nx.from_pandas_edgelist(arrows, edge_attr="magnitude", create_using=nx.DiGraph)
    places = nx.circular_layout(graph)
    magnitudes = nx.get_edge_attributes(graph, "magnitude")
    widths = [3.5 * value / max(magnitudes.values()) for value in magnitudes.values()]
    size = 3000
    nx.draw_networkx_nodes(graph, places, node_size=size, node_color="#d6eaf8", ax=axes)
    nx.draw_networkx_edges(
        graph, places, width=widths, node_size=size, arrowsize=16, edge_color="0.35", ax=axes
    )
    names = {name: textwrap.fill(name, 10, break_long_words=False) for name in graph}
    nx.draw_networkx_labels(graph, places, names, font_size=9, ax=axes)
    values = {edge: f"{value:.2f}" for edge, value in magnitudes.items()}
    nx.draw_networkx_edge_labels(
        graph, places, values, label_pos=0.42, font_size=8, rotate=False, ax=axes
    )
    title = _axis(arrows["component"].iloc[0], meanings)
    axes.set_title(f"{title}\nHigher values favour the speaker at the start of an arrow")
    axes.margins(0.08)
    axes.set_axis_off()
    return figure


def _pair_names(table: pd.DataFrame) -> pd.Series:
    return table[PAIR[0]].astype(str) + " / " + table[PAIR[1]].astype(str)


def _axis(component: int, meanings: Meanings) -> str:
    meaning = f": {meanings[component]}" if component in meanings else ""
    return textwrap.fill(f"Component {component}{meaning}", 55)
