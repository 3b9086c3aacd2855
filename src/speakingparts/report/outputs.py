"""Groups of the catalogue that both the workflow and the command line write."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from speakingparts.bechdel.pass_rates import pass_rates, season_trend
from speakingparts.report.held_out_figures import references_plot
from speakingparts.report.rate_figures import pass_rates_plot, seasons_plot
from speakingparts.report.writing import write_figures, write_tables


def write_pass_rates(
    scores: pd.DataFrame, groups: pd.DataFrame, folder: Path, demonstration: bool = False
) -> None:
    """Write the group `pass_rates`."""
    rates = pass_rates(scores, groups)
    write_tables({"pass_rates": rates}, folder, demonstration)
    write_figures({"pass_rates_plot": pass_rates_plot(rates)}, folder, demonstration)


def write_seasons(episodes: pd.DataFrame, folder: Path, demonstration: bool = False) -> None:
    """Write the trend of the group `episodes`."""
    trend = season_trend(episodes)
    write_tables({"seasons": trend}, folder, demonstration)
    write_figures({"seasons_plot": seasons_plot(trend)}, folder, demonstration)


def write_references(
    table: pd.DataFrame, frequent: Sequence[int], folder: Path, demonstration: bool = False
) -> None:
    """Write the group `references`."""
    from speakingparts.voices.references import summarise_references

    tables = {"references": table, "references_summary": summarise_references(table, frequent)}
    write_tables(tables, folder, demonstration)
    write_figures({"references_plot": references_plot(table)}, folder, demonstration)
