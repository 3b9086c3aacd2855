"""Results on standard output, for people and for programs."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from speakingparts.bechdel.results import Result, Results, Tally, score_row
from speakingparts.bechdel.series import series_among
from speakingparts.cli.options import print_json, say
from speakingparts.model import Unreadable
from speakingparts.report.verdict_view import at_stake, citation, in_short

_SPEECHES_SHOWN = 6
_WIDTH = 100


def print_verdicts(results: Results, say_kind: bool) -> None:
    """Print each verdict with the start of its deciding exchange, then how many pass."""
    for result in results:
        if isinstance(result, Unreadable):
            say(f"{result.name}: unreadable. {result.reason}")
        else:
            say(*_in_words(result, say_kind))
    shows = series_among(results.scored)
    for series in shows:
        files = [episode for episode in series.episodes if not episode.episode]
        if len(files) > 1 and (shows[1:] or any(episode.season is not None for episode in files)):
            trend = _by_season(sorted(files, key=lambda episode: episode.season or 0))
            say(f"{series.name}: {trend}" if series.name else trend)
    # Several shows, and a series in one file, have had their own counts.
    works = [one for one in results.scored if len(one.episodes) < (2 if len(shows) < 2 else 1)]
    if len(works) > 1:
        tally = Tally.of(result.verdict for result in works)
        say(f"{tally.passes} of {tally.total} works pass. {tally.doubt}".rstrip())


def print_as_json(results: Results) -> None:
    """Print a list with each work's row of `scores.csv`, its `deciding` exchange and `episodes`."""
    print_json([_as_json(result) for result in results])


def _in_words(result: Result, say_kind: bool) -> Iterator[str]:
    verdict = result.verdict
    yield f"{result.name}: {verdict.outcome}. {in_short(verdict)}"
    if verdict.deciding:
        yield f"  {citation(verdict)}"
        for speech in verdict.deciding.speeches[:_SPEECHES_SHOWN]:
            said = f"{speech.speaker}: {speech.text}"
            yield "    " + textwrap.shorten(said, _WIDTH, placeholder=" …")
    if verdict.hangs_on:
        yield f"  Doubtful: {verdict.hangs_on}"
        yield f"  {at_stake(verdict, verdict.could_turn)}"
    if verdict.edits and not verdict.decided_by_edit:
        yield f"  With {len(verdict.edits)} edit(s) by a person, which leave the score as it was."
    if len(result.episodes) > 1:
        yield f"  {_by_season(result.episodes)}"
    if verdict.p_pass is not None:
        chance = f"{verdict.p_pass:.0%}"
        yield f"  Chance that viewers rate a feature film of this script a pass: {chance}"
    if say_kind:
        yield f"  Read as a {result.kind}."
    if result.notes:
        yield f"  Note: {' '.join(result.notes)}"


def _by_season(episodes: Sequence[Result]) -> str:
    seasons = defaultdict(list)
    for episode in episodes:
        seasons[episode.season].append(episode.verdict.passes)
    trend = ", ".join(f"{n}: {sum(passes)}/{len(passes)}" for n, passes in seasons.items() if n)
    tally = Tally.of(episode.verdict for episode in episodes)
    total = f"{tally.passes} of {tally.total} episodes pass."
    if edited := sum(episode.verdict.decided_by_edit for episode in episodes):
        total += f" A person's edits decided {edited}."
    return " ".join(filter(None, (total, trend and f"By season, {trend}.", tally.doubt)))


def _as_json(result: Result | Unreadable) -> dict[str, Any]:
    exchanges = result.verdict.exchange_rows() if isinstance(result, Result) else []
    episodes = result.episode_rows() if isinstance(result, Result) else []
    return score_row(result)._asdict() | {
        "deciding": next((row._asdict() for row in exchanges if row.deciding), None),
        "episodes": [row._asdict() for row in episodes],
    }
