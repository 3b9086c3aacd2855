"""The groups about the Bechdel test that both the workflow and the command line write."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from speakingparts.bechdel.agreement import Agreement
from speakingparts.bechdel.comparison import Comparison
from speakingparts.bechdel.results import Result, Results, Tally
from speakingparts.bechdel.seasons import season_notes
from speakingparts.bechdel.series import Series, SeriesGender, SeriesSpeaker, series_among
from speakingparts.bechdel.ties import TieRow
from speakingparts.bechdel.verdict import PASS
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.atomic import write_text
from speakingparts.intervals import wilson
from speakingparts.model import Gender
from speakingparts.model.tables import Table
from speakingparts.report.catalogue import NETWORKS
from speakingparts.report.groups import Group, GroupWriter, KeyFigure, PlainTable
from speakingparts.report.networks import file_names, gexf

# Pandas and Matplotlib take seconds to start. They are imported only by the groups that have a
# figure, so that someone with one script does not wait for them.


def write_verdicts(writer: GroupWriter, results: Results) -> Group:
    """Write the scores, the characters and the exchanges. The group keeps only the scores."""
    group = writer.write("verdicts", _tables(results, "scores", "characters", "exchanges"))
    return replace(group, tables={"scores": group.tables["scores"]})


def write_speech(writer: GroupWriter, results: Results) -> Group:
    """Write the shares of speech."""
    return writer.write("speech", _tables(results, "genders", "speakers"))


def write_pass_rates(writer: GroupWriter, comparison: Comparison) -> Group:
    """Write the share that pass, of all works and of each group."""
    from speakingparts.report.comparison_figures import pass_rates_plot

    figures = {"pass_rates_plot": pass_rates_plot(comparison)}
    rates = _frame(
        {"by": group.by, "group": group.name} | _rate([unit.result for unit in group.units])
        for group in comparison.all_groups
        if group.units
    )
    return writer.write("pass_rates", {"pass_rates": rates}, figures)


def write_episodes(writer: GroupWriter, results: Results) -> Group:
    """Write each episode's verdict, and the trend over seasons."""
    from speakingparts.report.verdict_figures import seasons_plot

    series = series_among(results.scored)
    trend = _frame(
        {"work": one.name, "season": season} | _rate(episodes, "episodes")
        for one in series
        for season, episodes in one.seasons.items()
    )
    group = writer.write(
        "episodes",
        tables={"seasons": trend, **_tables(results, "episodes")},
        figures={"seasons_plot": seasons_plot(trend)},
        findings=_series_findings(series),
    )
    return replace(group, notes=tuple(season_notes(results.episodes)))


def write_series(writer: GroupWriter, results: Results) -> Group:
    """Write the shares of speech by season, and the totals of each series."""
    from speakingparts.report.verdict_figures import shares_plot

    series = series_among(results.scored)
    seasons = [(one, season) for one in series for season in one.seasons]
    tables = {
        "series_genders": _table(SeriesGender, (one.genders() for one in series)),
        "season_genders": _table(SeriesGender, (one.genders(s) for one, s in seasons)),
        "series_speakers": _table(SeriesSpeaker, (one.speakers() for one in series)),
        "season_speakers": _table(SeriesSpeaker, (one.speakers(s) for one, s in seasons)),
        "series_conversations": _table(TieRow, (one.ties() for one in series)),
    }
    figures = {"shares_plot": shares_plot(series)}
    return writer.write("series", tables, figures)


def write_scenes(writer: GroupWriter, results: Results) -> Group:
    """Write the scenes, who speaks in each, who talks to whom, and the networks."""
    tables = _tables(results, "scenes", "characters_by_scene", "conversations")
    texts = {one.name: gexf(one.name, one.shares, one.tie_rows()) for one in results.scored}
    for series in series_among(results.scored):
        if len(series.works) > 1:
            texts[series.name] = gexf("The whole series", series.speakers(), series.ties())
    files = [f"{NETWORKS}/{name}" for name in file_names([name or "series" for name in texts])]
    (writer.folder / NETWORKS).mkdir(parents=True, exist_ok=True)
    for file, text in zip(files, texts.values(), strict=True):
        write_text(writer.folder / file, text)
    networks = dict(zip(texts, files, strict=True))
    return replace(writer.write("scenes", tables), tables={}, networks=networks)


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


def _frame(rows: Iterable[dict[str, object]]) -> Table:
    import pandas as pd

    frame = pd.DataFrame(rows)
    return (
        frame if len(frame) else NotEnoughDataError("Needs a work of this kind that can be read.")
    )


def _table(row: Any, parts: Iterable[Iterable[tuple]]) -> PlainTable:
    return PlainTable(row._fields, list(chain.from_iterable(parts)))


def _tables(results: Results, *names: str) -> dict[str, PlainTable]:
    return {name: PlainTable(results.columns(name), list(results.rows(name))) for name in names}


def _series_findings(series: Sequence[Series]) -> Iterator[KeyFigure]:
    """Each show has its own."""
    shares = {
        Gender.FEMALE: "Words spoken by women",
        Gender.UNKNOWN: "Words by speakers of unknown gender",
    }
    for one in series:
        passes = {"the test": sum(episode.verdict.passes for episode in one.episodes)}
        if any(episode.mirrored_score is not None for episode in one.episodes):
            passes["the same test for men"] = sum(e.mirrored_score == PASS for e in one.episodes)
        figures = {
            f"Episodes that pass {test}": f"{count} of {len(one.episodes)}"
            for test, count in passes.items()
        }
        figures |= {
            shares[r.gender]: f"{r.share_of_words:.1%}" for r in one.genders() if r.gender in shares
        }
        ending = f", in {one.name}" if len(series) > 1 else ""
        yield from (KeyFigure(measure + ending, best=shown) for measure, shown in figures.items())


def write_blind_check(
    writer: GroupWriter, results: Results, edits: Path | str | None
) -> list[Group]:
    """Write the table. Without any answers it has no rows, and there is no group to show."""
    found = []
    if edits:
        from speakingparts.bechdel.blind_check import agreements
        from speakingparts.edits.answers import read_check
        from speakingparts.edits.file import EditsFile

        checked = [one for result in results.scored for one in result.checked]
        found = agreements(read_check(EditsFile(edits)), checked, (r.name for r in results.scored))
    table = PlainTable.rounded(Agreement._fields, found)
    group = writer.write("blind_check", {"blind_check": table})
    return [group] if found else []
