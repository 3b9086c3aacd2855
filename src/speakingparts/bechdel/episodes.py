"""A series as a work for each episode."""

import re
from collections import defaultdict
from dataclasses import replace

from speakingparts.model import Turn, Work

_SEASON_AND_NUMBER = re.compile(
    r"(?i)(?<!\d)(\d{1,2})(?:[\W_x]{1,3}|[\W_]{0,3}ep?[a-z]*[\W_]?)\d{1,3}(?!\d)"
)


def episodes_of(series: Work) -> dict[str, Work]:
    """Split a series whose characters have their genders. An episode has those who speak in it."""
    turns: dict[str, list[Turn]] = defaultdict(list)
    for turn in series.turns:
        turns[turn.episode].append(turn)
    position: dict[int | None, int] = {c.id: i for i, c in enumerate(series.characters)}
    episodes = {}
    for episode, spoken in turns.items():
        speakers = {position[turn.speaker_id] for turn in spoken if turn.speaker_id is not None}
        cast = tuple(series.characters[index] for index in sorted(speakers))
        name = f"{series.name} {episode}".strip()
        episodes[episode] = replace(series, name=name, turns=tuple(spoken), characters=cast)
    return episodes


def season_of(episode: str) -> int | None:
    """Read the season from an episode's label, or from the name of its file.

    >>> [season_of(label) for label in ("4.12", "S02E03", "Series 01 Episode 09", "3x01", "Pilot")]
    [4, 2, 1, 3, None]
    """
    match = _SEASON_AND_NUMBER.search(episode)
    return int(match[1]) if match else None
