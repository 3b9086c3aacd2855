"""The groups about the Bechdel test that both the workflow and the command line write."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from speakingparts.bechdel.results import Result, Results
from speakingparts.bechdel.verdict import PASS
from speakingparts.report.findings import Finding
from speakingparts.report.groups import Group, GroupWriter
from speakingparts.report.tables import PlainTable

if TYPE_CHECKING:
    import pandas as pd

# Pandas and Matplotlib take seconds to start. They are imported only by the groups that have a
# figure, so that someone with one script does not wait for them.


def write_verdicts(writer: GroupWriter, results: Results) -> Group:
    """Write the scores, the characters and the exchanges. Pages only link to these."""
    group = writer.write("verdicts", _tables(results, "scores", "characters", "exchanges"))
    return replace(group, tables={})


def write_speech(writer: GroupWriter, results: Results) -> Group:
    """Write the shares of speech."""
    return writer.write("speech", _tables(results, "genders", "speakers"))


def write_pass_rates(writer: GroupWriter, results: Results, groups: "pd.DataFrame") -> Group:
    """Write the share that pass, of all works and of each of the `groups`."""
    from speakingparts.bechdel.pass_rates import pass_rates
    from speakingparts.report.rate_figures import pass_rates_plot

    rates = pass_rates(results.scored, groups)
    figures = {"pass_rates_plot": pass_rates_plot(rates)}
    return writer.write("pass_rates", {"pass_rates": rates}, figures)


def write_episodes(writer: GroupWriter, results: Results) -> Group:
    """Write each episode's verdict, and the trend over seasons."""
    from speakingparts.bechdel.pass_rates import season_trend
    from speakingparts.report.rate_figures import seasons_plot

    episodes = [episode for result in results.scored for episode in result.episodes]
    trend = season_trend(episodes)
    return writer.write(
        "episodes",
        tables={"seasons": trend, **_tables(results, "episodes")},
        figures={"seasons_plot": seasons_plot(trend)},
        findings=_episode_findings(episodes),
    )


def _tables(results: Results, *names: str) -> dict[str, PlainTable]:
    return {name: PlainTable(results.columns(name), list(results.rows(name))) for name in names}


def _episode_findings(episodes: Sequence[Result]) -> Iterator[Finding]:
    passes = sum(episode.verdict.passes for episode in episodes)
    yield Finding("Episodes that pass the test", best=f"{passes} of {len(episodes)}")
    if any(episode.mirrored_score is not None for episode in episodes):
        passes = sum(episode.mirrored_score == PASS for episode in episodes)
        yield Finding("Episodes that pass the mirrored test", best=f"{passes} of {len(episodes)}")
