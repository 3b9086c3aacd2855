"""A series as a work for each episode."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from speakingparts.files.folders import work_name
from speakingparts.model import Turn, Work

_SEASON_AND_NUMBER = re.compile(
    r"(?i)(?<!\d)(\d{1,2})(?:[\W_x]{1,3}|[\W_]{0,3}ep?[a-z]*[\W_]?)\d{1,3}(?!\d)"
)
_NAMED_SEASON = re.compile(r"(?i)(?<![a-z])season[\W_]?(\d{1,4})(?!\d|-\d)")
_PLAINLY_AN_EPISODE = re.compile(r"(?i)(?<![a-z\d])(?:s\d\d?[\W_]?e\d|\d\d?x\d\d(?!\d))")
SEASON_ALONE = re.compile(r"(?i)(?:season|series|s)[\W_]*(\d{1,4})")
# A table's `season` and `episode` are joined by a full stop, also where the episode is a title.
_SEASON_AND_TITLE = re.compile(r"(?i)s?(\d{1,4})\.\S")
_DATE = re.compile(r"(?<!\d)(?:\d{4}[\W_]\d\d?[\W_]\d\d?|\d\d?[\W_]\d\d?[\W_]\d{4})(?![\dp])")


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
        episodes[episode] = series.with_only(spoken, name=name, characters=cast)
    return episodes


def season_of(episode: str, work: str = "") -> int | None:
    """Read the season from an episode's label, or else from the name of its file.

    >>> [season_of(label) for label in ("4.12", "S02E03", "Series 01 Episode 09", "3x01", "Pilot")]
    [4, 2, 1, 3, None]
    >>> season_of("2.Pilot"), season_of("7", "Season 5"), season_of("", "2021-03-04")
    (2, 5, None)
    """
    label, name = _DATE.sub("", episode), _DATE.sub("", work)
    match = (
        _NAMED_SEASON.search(label)
        or _SEASON_AND_TITLE.match(label)
        or _SEASON_AND_NUMBER.search(label)
        or _NAMED_SEASON.search(name)
    )
    if not match and not episode:
        match = _SEASON_AND_NUMBER.search(name)
    return int(match[1]) if match else None


def names_a_season(work: str) -> bool:
    """Tell whether a file's name is plainly an episode's, and no film's with a number in it.

    >>> [names_a_season(name) for name in ("pilot.S01E01", "3x01", "apollo_13_2")]
    [True, True, False]
    """
    return bool(_PLAINLY_AN_EPISODE.search(work) or _NAMED_SEASON.search(work))


def seasons_by_folder(files: Iterable[Path]) -> dict[str, int]:
    """Return the season of each work that lies in a folder which is named for one.

    >>> seasons_by_folder([Path("show/Season 2/Pilot.txt"), Path("show/2/Other.txt")])
    {'Pilot': 2}
    """
    named = ((file, SEASON_ALONE.fullmatch(file.parent.name)) for file in files)
    return {work_name(file): int(match[1]) for file, match in named if match}
