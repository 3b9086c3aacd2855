"""A series as a whole, whether it is one table or a file for each episode."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from speakingparts.bechdel.results import Result
from speakingparts.bechdel.shares import SpeakerShare
from speakingparts.bechdel.shows import Instalment, shows_among
from speakingparts.bechdel.ties import TieRow
from speakingparts.characters.corrections import Correction, is_pooled, notes_of_unmatched
from speakingparts.model import Gender

UNKNOWN_SEASON, ALL_SEASONS = "unknown", "all"


class SeriesSpeaker(NamedTuple):
    """A character's part of a season, or of them all. They speak in `episodes` of its episodes."""

    work: str
    season: str
    character: str
    gender: Gender
    episodes: int
    lines: int
    words: int
    share_of_lines: float
    share_of_words: float


class SeriesGender(NamedTuple):
    """The same for a gender. `speakers` counts each character once."""

    work: str
    season: str
    gender: Gender
    speakers: int
    lines: int
    words: int
    share_of_lines: float
    share_of_words: float


class SeriesCharacter(NamedTuple):
    """A character through all episodes, with the name and the gender of most of their words."""

    name: str
    gender: Gender


@dataclass(frozen=True)
class Series:
    """The works of one series. Files need no `name` while they are the only series."""

    name: str
    works: tuple[Result, ...]

    @cached_property
    def episodes(self) -> list[Result]:
        return [episode for work in self.works for episode in work.episodes]

    @cached_property
    def seasons(self) -> dict[str, list[Result]]:
        """The episodes of each season, in order, and last those whose season is unknown."""
        seasons = defaultdict(list)
        for one in sorted(self.episodes, key=lambda one: (one.season is None, one.season or 0)):
            seasons[UNKNOWN_SEASON if one.season is None else str(one.season)].append(one)
        return dict(seasons)

    def person(self, name: str) -> SeriesCharacter:
        return self._people[self._key(name)]

    def speakers(self, season: str = ALL_SEASONS) -> list[SeriesSpeaker]:
        """Return each character's share, most words first."""
        shares = self._shares(season)
        parts = defaultdict(list)
        for share in shares:
            parts[self.person(share.character)].append(share)
        whole = _amounts(shares)
        rows = (
            SeriesSpeaker(self.name, season, name, gender, len(own), *_part_of(whole, own))
            for (name, gender), own in parts.items()
        )
        return sorted(rows, key=lambda row: -row.words)

    def genders(self, season: str = ALL_SEASONS) -> Iterator[SeriesGender]:
        """Add up the episodes, each with the genders that its verdict rests on."""
        shares = self._shares(season)
        whole = _amounts(shares)
        for gender in Gender:
            if own := [share for share in shares if share.gender is gender]:
                speakers = {self._key(share.character) for share in own if share.character}
                yield SeriesGender(self.name, season, gender, len(speakers), *_part_of(whole, own))

    def ties(self) -> list[TieRow]:
        """Return who talks to whom in all episodes, most conversations first."""
        conversations: Counter[tuple[SeriesCharacter, ...]] = Counter()
        replies: Counter[tuple[SeriesCharacter, ...]] = Counter()
        for tie in (tie for work in self.works for tie in work.tie_rows()):
            pair = tuple(sorted({self.person(tie.character_a), self.person(tie.character_b)}))
            if len(pair) == 2:
                conversations[pair] += tie.conversations
                replies[pair] += tie.replies
        return [
            TieRow(self.name, a.name, b.name, a.gender, b.gender, count, replies[a, b])
            for (a, b), count in conversations.most_common()
        ]

    def _shares(self, season: str) -> list[SpeakerShare]:
        episodes = self.episodes if season == ALL_SEASONS else self.seasons[season]
        return [share for episode in episodes for share in episode.shares]

    def _key(self, name: str) -> str:
        """One file may write KIRA and another Kira. Within a file, the reader has settled that."""
        return name if len(self.works) == 1 else name.casefold()

    @cached_property
    def _people(self) -> dict[str, SeriesCharacter]:
        names: dict[str, Counter[str]] = defaultdict(Counter)
        genders: dict[str, Counter[Gender]] = defaultdict(Counter)
        for share in self._shares(ALL_SEASONS):
            key = self._key(share.character)
            names[key][share.character] += share.words
            if share.gender is not Gender.UNKNOWN:
                genders[key][share.gender] += share.words
        return {
            key: SeriesCharacter(
                name=max(spellings, key=spellings.__getitem__),
                gender=max(genders[key], key=genders[key].__getitem__, default=Gender.UNKNOWN),
            )
            for key, spellings in names.items()
        }


def series_among(results: Iterable[Result]) -> list[Series]:
    """Return each show among some results: a table with its episodes, or files of one cast."""
    works = sorted((result for result in results if result.episodes), key=lambda work: work.name)
    files = [Instalment(w.name, w.folder, w.cast, _is_a_table(w, len(works) == 1)) for w in works]
    shows = {name: tuple(works[i] for i in show) for name, show in shows_among(files).items()}
    if len(shows) == 1:
        shows = {name if name == show[0].name else "": show for name, show in shows.items()}
    return [Series(name, shows[name]) for name in sorted(shows)]


def unmatched_notes(results: Sequence[Result], corrections: Sequence[Correction]) -> list[str]:
    """Name the rows of a characters table that match nobody in any of a series' episodes."""
    if not corrections or not any(is_pooled(result.characters) for result in results):
        return []
    everyone = [character for result in results for character in result.characters]
    return notes_of_unmatched([row for row in corrections if not row.works], everyone)


def _is_a_table(work: Result, alone: bool) -> bool:
    return len(work.episodes) > 1 or (alone and bool(work.episodes[0].episode))


def _amounts(shares: Sequence[SpeakerShare]) -> tuple[int, int]:
    return sum(share.lines for share in shares), sum(share.words for share in shares)


def _part_of(whole: tuple[int, int], own: Sequence[SpeakerShare]) -> tuple[int, int, float, float]:
    """Return lines and words, and the shares of the whole that they are."""
    (all_lines, all_words), (lines, words) = whole, _amounts(own)
    return lines, words, lines / all_lines, words / (all_words or 1)
