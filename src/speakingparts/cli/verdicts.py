"""Verdicts on standard output, for people and for programs."""

import textwrap
from collections import defaultdict
from typing import Any

from speakingparts.bechdel.rows import EpisodeRow, Rows
from speakingparts.bechdel.verdict import PASS
from speakingparts.cli.options import print_json, say

_SPEECHES_SHOWN = 6
_WIDTH = 100


def print_verdicts(rows: Rows, say_kind: bool) -> None:
    """Print each verdict with the start of its deciding exchange."""
    deciding = {row.work: row.text for row in rows.exchanges if row.deciding}
    episodes = _episodes(rows)
    for row in rows.scores:
        outcome = f"{'passes' if row.score == PASS else 'fails'}, {row.score} of 3"
        say(f"{row.work}: {'unreadable' if row.score is None else outcome}. {row.reason}")
        for speech in deciding.get(row.work, "").split("\n")[:_SPEECHES_SHOWN]:
            if speech:
                say("    " + textwrap.shorten(speech, _WIDTH, placeholder=" …"))
        if len(episodes[row.work]) > 1:
            say(f"  {_by_season(episodes[row.work])}")
        if row.p_pass is not None:
            say(
                f"  Chance that viewers rate a feature film of this script a pass: {row.p_pass:.0%}"
            )
        if row.kind and say_kind:
            say(f"  Read as a {row.kind}.")
        if row.notes:
            say(f"  Note: {row.notes}")


def print_as_json(rows: Rows) -> None:
    """Print a list with each work's row of `scores.csv`, its `deciding` exchange and `episodes`."""
    deciding = {row.work: row._asdict() for row in rows.exchanges if row.deciding}
    episodes = _episodes(rows)
    works: list[dict[str, Any]] = [
        row._asdict()
        | {
            "deciding": deciding.get(row.work),
            "episodes": [e._asdict() for e in episodes[row.work]],
        }
        for row in rows.scores
    ]
    print_json(works)


def _episodes(rows: Rows) -> dict[str, list[EpisodeRow]]:
    episodes = defaultdict(list)
    for row in rows.episodes:
        episodes[row.work].append(row)
    return episodes


def _by_season(episodes: list[EpisodeRow]) -> str:
    seasons = defaultdict(list)
    for row in episodes:
        seasons[row.season].append(row.score == PASS)
    trend = ", ".join(f"{n}: {sum(passes)}/{len(passes)}" for n, passes in seasons.items() if n)
    total = f"{sum(map(sum, seasons.values()))} of {len(episodes)} episodes pass."
    return f"{total} By season, {trend}." if trend else total
