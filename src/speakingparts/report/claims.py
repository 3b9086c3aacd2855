"""The paper's claims for people: the answer in words, then the figure and the table."""

import textwrap
from collections.abc import Mapping
from dataclasses import replace

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from speakingparts.report.groups import Group, GroupWriter
from speakingparts.report.style import PALETTE, new_figure, notice, shorten
from speakingparts.voices.claims import Claim, Holds
from speakingparts.voices.pairs import NO_PAIR

_VERBS = {Holds.YES: "holds", Holds.NO: "fails", Holds.UNCLEAR: "is not settled"}
_COLOURS = {Holds.YES: PALETTE[2], Holds.NO: PALETTE[3], Holds.UNCLEAR: PALETTE[7]}
_MARKERS = {Holds.YES: "o", Holds.NO: "X", Holds.UNCLEAR: "s"}


def write_claims(writer: GroupWriter, claims: pd.DataFrame, titles: Mapping[str, str]) -> Group:
    """Write the group `claims`. `titles` are those of the corpora."""
    titled = claims.assign(corpus=claims["corpus"].map(titles))
    group = writer.write(
        "claims",
        tables={"claims": claims if len(claims) else NO_PAIR},
        figures={"claims_plot": claims_plot(titled)},
    )
    return replace(group, answers=tuple((c.statement, answer(c, titled)) for c in Claim))


def answer(claim: Claim, claims: pd.DataFrame) -> str:
    """Say whether a claim holds, and if that depends on the model or on the series, how."""
    rows = claims[claims["claim"] == claim.key]
    if rows.empty:
        return f"Not tested: it needs {claim.needs}."
    cases: dict[str, list[str]] = {}
    depends_on_the_model = False
    for corpus, own in rows.groupby("corpus", sort=False):
        models_differ = own["holds"].nunique() > 1
        depends_on_the_model |= models_differ
        for verdict, models in own.groupby("holds")["model"]:
            under = f" under {' or '.join(models)}" if models_differ else ""
            cases.setdefault(verdict, []).append(f"{corpus}{under}")
    joint = ", and for " if depends_on_the_model else " and "
    clauses = [
        f"{verb} for {joint.join(cases[verdict])}"
        for verdict, verb in _VERBS.items()
        if verdict in cases
    ]
    if depends_on_the_model:
        return f"That depends on the model. It {'; it '.join(clauses)}."
    models = rows["model"].unique()
    under = f"under {models[0]}" if len(models) == 1 else "under every model"
    if len(cases) > 1:
        return f"That depends on the series. It {'; it '.join(clauses)}, {under}."
    opening = {Holds.YES: "Yes.", Holds.NO: "No.", Holds.UNCLEAR: "Unclear."}[Holds(*cases)]
    return f"{opening} It {clauses[0]}, {under}."


def claims_plot(claims: pd.DataFrame) -> Figure:
    """A panel for each claim, under its answer. The claim holds in the tinted part."""
    tested = {c: rows for c in Claim if len(rows := claims[claims["claim"] == c.key])}
    if not tested:
        return notice(str(NO_PAIR))
    heights = [len(rows) + 0.5 for rows in tested.values()]
    figure, _ = new_figure(10, 1.4 * len(tested) + 0.24 * sum(heights), 1, len(tested), heights)
    figure.set_layout_engine("constrained", h_pad=0.12)
    for axes, (claim, rows) in zip(figure.axes, tested.items(), strict=True):
        rows = rows.reset_index(drop=True)
        colours = rows["holds"].map(_COLOURS).tolist()
        axes.hlines(rows.index, rows["low"], rows["high"], colours)
        sns.scatterplot(
            rows, x="value", y=rows.index, hue="holds", style="holds", s=50, zorder=3,
            palette=_COLOURS, markers=_MARKERS, legend=False, ax=axes,
        )  # fmt: skip
        axes.axvline(claim.threshold, color="0.3", lw=0.8, ls="--")
        left, right = axes.get_xlim()
        axes.axvspan(claim.threshold, right, color=_COLOURS[Holds.YES], alpha=0.07, lw=0)
        labels = [f"{shorten(r.corpus, 28)}, {shorten(r.model, 28)}" for r in rows.itertuples()]
        axes.set_yticks(rows.index, labels)
        axes.set(xlabel=claim.measure, ylabel="", xlim=(left, right), ylim=(len(rows) - 0.4, -0.6))
        words = textwrap.fill(shorten(answer(claim, rows), 400), 96)
        axes.set_title(words, loc="left", size=9.5)
        above = (0, 20 + 12 * words.count("\n"))
        axes.annotate(
            claim.statement, (0, 1), above, "axes fraction", "offset points", weight="bold"
        )
    return figure
