"""An episode's season: from the user's table, or else from its name or its folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from speakingparts.bechdel.episodes import (
    SEASON_ALONE,
    names_a_season,
    season_of,
    seasons_by_folder,
)
from speakingparts.bechdel.results import Result, Results
from speakingparts.bechdel.shows import show_folders_by_work
from speakingparts.errors import InputError
from speakingparts.files.folders import work_name
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, Row, read_all_rows, unguarded
from speakingparts.model import Unreadable

SEASON = Column("season", ("season_number", "season_no", "season_num"), required=False)
EPISODE = Column("episode", ("episode_name", "episode_id"), required=False)
_BY_TABLE, _BY_FOLDER = "the table about the episodes", "the names of folders"
_NAMED_IN_A_NOTE = 3
# The name of a work and the label of an episode. Either can be empty. The label is None for a
# file that is one episode, whatever a table calls it.
EpisodeKey = tuple[str, str | None]


@dataclass(frozen=True)
class Seasons:
    """What is known of seasons beside the texts themselves.

    Attributes:
        listed: What the user's table gives.
        by_folder: By the name of the work.
        of_scripts: Whether works that are not transcripts are episodes too.
        folders: The folder of each work's show, where there are several.
    """

    listed: Mapping[EpisodeKey, int] = field(default_factory=dict)
    by_folder: Mapping[str, int] = field(default_factory=dict)
    of_scripts: bool = False
    folders: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, files: Sequence[Path], listed: Mapping[EpisodeKey, int]) -> "Seasons":
        """Take scripts for the episodes of a series if most of them plainly have a season."""
        seasons = cls(listed, seasons_by_folder(files), folders=show_folders_by_work(files))
        placed = [
            name
            for name in map(work_name, files)
            if names_a_season(name)
            or name in seasons.by_folder
            or seasons._listed_for(name, "") is not None
        ]
        return replace(seasons, of_scripts=len(placed) > max(len(files) / 2, 1))

    def apply(self, result: Result | Unreadable) -> Result | Unreadable:
        """Give a result's episodes their seasons. The table beats a name, and a name a folder."""
        if isinstance(result, Unreadable):
            return result
        episodes = result.episodes
        if self.of_scripts and not episodes:
            episodes = (replace(result, season=season_of("", result.name), scenes=()),)
        settled = tuple(map(self._settled, episodes))
        return replace(result, episodes=settled, folder=self.folders.get(result.name, ""))

    def _listed_for(self, work: str, episode: str) -> int | None:
        keys = keys_of_episode(work, episode)
        return next((self.listed[key] for key in keys if key in self.listed), None)

    def _settled(self, episode: Result) -> Result:
        if (listed := self._listed_for(episode.name, episode.episode)) is not None:
            return replace(episode, season=listed, season_from=_BY_TABLE)
        if episode.season is None and episode.name in self.by_folder:
            return replace(episode, season=self.by_folder[episode.name], season_from=_BY_FOLDER)
        return episode


def without_stray_episodes(
    results: Sequence[Result | Unreadable], files: Sequence[Path]
) -> Results:
    """Take a transcript that lies among works of other kinds, and has no season, for such a work.

    The transcripts of a few films in a folder of scripts are no series.
    """
    folders = {work_name(file): file.parent for file in files}
    scored = [result for result in results if isinstance(result, Result)]
    votes = Counter((folders.get(one.name), bool(one.episodes)) for one in scored)

    def is_stray(result: Result) -> bool:
        folder = folders.get(result.name)
        is_unplaced = all(not one.episode and one.season is None for one in result.episodes)
        return is_unplaced and votes[folder, False] > votes[folder, True]

    return Results(
        replace(one, episodes=()) if isinstance(one, Result) and is_stray(one) else one
        for one in results
    )


def read_seasons(*tables: Path | str) -> dict[EpisodeKey, int]:
    """Read `season` by `work`, by `episode` or by both. A cell without a number gives none."""
    rows = [row for row in read_all_rows(tables, (WORK, IMDB_ID, EPISODE, SEASON)) if row["season"]]
    seasons: dict[EpisodeKey, set[int]] = defaultdict(set)
    for row in rows:
        if (season := _season_number(row["season"])) is not None:
            for key in keys_of_row(row):
                seasons[key].add(season)
    # A work that the table gives several seasons is a whole series, and has none of its own.
    return {key: found.pop() for key, found in seasons.items() if len(found) == 1}


def keys_of_episode(work: str, episode: str) -> list[EpisodeKey]:
    """Return the keys under which a table may have a work or an episode, the most exact first."""
    return [(work, episode or None), ("", episode or work), (work, "")]


def keys_of_row(row: Row) -> list[EpisodeKey]:
    """Return the keys of what a row is about."""
    episode = unguarded(row["episode"])
    if row["work"] or row["imdb_id"]:
        return [(work, label) for work in work_keys(row) for label in (episode, None)]
    if not episode:
        cause = f"Row {row.number} does not say which episode it is about"
        raise InputError(row.path, cause, "Put each file's stem under `work`")
    return [("", episode)]


def _season_number(cell: str) -> int | None:
    number = SEASON_ALONE.fullmatch(cell) or re.fullmatch(r"(\d{1,4})(?:[.,]0+)?", cell)
    return int(number[1]) if number else None


def season_notes(episodes: Sequence[Result]) -> list[str]:
    """Say where the seasons came from, with an example of each source, and which are unknown."""
    if len(episodes) < 2:
        return []
    by_source = defaultdict(list)
    for episode in episodes:
        if episode.season is not None:
            own = "the labels of episodes" if episode.episode else "the names of files"
            by_source[episode.season_from or own].append(episode)
    notes = [
        f"Seasons of {len(found)} episode(s) come from {source}: "
        f"{found[-1].episode or found[-1].name} is in season {found[-1].season}."
        for source, found in by_source.items()
    ]
    if unknown := [one.episode or one.name for one in episodes if one.season is None]:
        notes.append(
            f"The season of {len(unknown)} episode(s) is unknown, such as "
            f"{', '.join(unknown[:_NAMED_IN_A_NOTE])}. Give a table of `season` and `work` or "
            "`episode`, as --metadata or as the corpus's `metadata`."
        )
    return notes
