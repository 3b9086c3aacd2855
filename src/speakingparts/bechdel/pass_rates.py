"""How many works pass, by season or by any column of a table about them."""

from collections.abc import Sequence

import pandas as pd

from speakingparts.bechdel.comparison import Comparison
from speakingparts.bechdel.results import Result, Tally
from speakingparts.bechdel.series import Series
from speakingparts.bechdel.verdict import PASS
from speakingparts.errors import NotEnoughDataError
from speakingparts.intervals import wilson
from speakingparts.model.tables import Table


def pass_rates(comparison: Comparison) -> Table:
    """Return the share that pass, of all scored works and of each group, beside the men's test."""
    if not comparison.whole.units:
        return NotEnoughDataError("Needs a work that can be read.")
    return pd.DataFrame(
        {"by": group.by, "group": group.name} | _rate([unit.result for unit in group.units])
        for group in comparison.all_groups
    )


def season_trend(series: Sequence[Series]) -> Table:
    """Return the share of episodes that pass in each season."""
    if not series:
        return NotEnoughDataError("Needs transcripts.")
    return pd.DataFrame(
        {"work": one.name, "season": season} | _rate(episodes, "episodes")
        for one in series
        for season, episodes in one.seasons.items()
    )


def _rate(results: Sequence[Result], unit: str = "works") -> dict[str, object]:
    tally = Tally.of(result.verdict for result in results)
    mirrored = [r.mirrored_score == PASS for r in results if r.mirrored_score is not None]
    return {
        unit: tally.total,
        "passes": tally.passes,
        "pass_rate": tally.passes / tally.total,
        **wilson(tally.passes, tally.total),
        "mirrored_pass_rate": sum(mirrored) / len(mirrored) if mirrored else None,
        "doubtful": tally.doubtful,
        "doubt_low": tally.fewest / tally.total,
        "doubt_high": tally.most / tally.total,
    }
