"""The series among the open files, each with its totals and its seasons."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from speakingparts.bechdel.exchange import listed
from speakingparts.bechdel.results import Result, Tally
from speakingparts.bechdel.seasons import Seasons
from speakingparts.bechdel.series import ALL_SEASONS, UNKNOWN_SEASON, Series, series_among
from speakingparts.characters.series import show_in
from speakingparts.model import Gender
from speakingparts.review.library import Opened
from speakingparts.review.reading import Reading

_LEADS_NAMED = 3


class Episode(NamedTuple):
    """An episode, and its file if it has one to itself."""

    title: str
    url: str
    result: Result
    opened: Opened | None = None


class Season(NamedTuple):
    """Some episodes, how many of them pass, and women's share of their words."""

    title: str
    episodes: list[Episode]
    tally: Tally
    women: float


@dataclass(frozen=True)
class Show:
    """A series: a table of episodes, or files of one cast."""

    title: str
    series: Series
    episode_of: Callable[[Result], Episode]

    @classmethod
    def of_table(cls, title: str, reading: Reading, url_of: Callable[[str], str]) -> "Show":
        def episode_of(result: Result) -> Episode:
            return Episode(f"Episode {result.episode}", url_of(result.episode), result)

        return cls(title, Series(title, (reading.result,)), episode_of)

    @property
    def whole(self) -> Season:
        return self._season("All episodes", ALL_SEASONS, self.series.episodes)

    @property
    def seasons(self) -> list[Season]:
        """There is one without a title if no season is known."""
        named = {UNKNOWN_SEASON: "Season not known" if len(self.series.seasons) > 1 else ""}
        return [
            self._season(named.get(key, f"Season {key}"), key, results)
            for key, results in self.series.seasons.items()
        ]

    def _season(self, title: str, key: str, results: list[Result]) -> Season:
        women = (
            one.share_of_words for one in self.series.genders(key) if one.gender is Gender.FEMALE
        )
        tally = Tally.of(result.verdict for result in results)
        return Season(title, list(map(self.episode_of, results)), tally, sum(women))


def shows_of_files(readings: Mapping[Opened, Reading]) -> Iterator[Show]:
    """Yield the series whose episodes are files. Unrelated transcripts make none."""
    files = {one: reading.result for one, reading in readings.items() if not reading.is_series}
    seasons = Seasons.of([one.source.path for one in files], listed={})
    results = {
        one: placed for one in files if isinstance(placed := seasons.apply(files[one]), Result)
    }
    owners = {id(episode): one for one, result in results.items() for episode in result.episodes}

    def episode_of(result: Result) -> Episode:
        opened = owners[id(result)]
        return Episode(opened.source.name, opened.url, result, opened)

    for series in series_among(results.values()):
        is_one = (one.season is not None or owners[id(one)].shared for one in series.episodes)
        if len(series.works) > 1 and any(is_one):
            yield Show(series.name or _title_of(series), series, episode_of)


def _title_of(series: Series) -> str:
    """Call it by the title in its files' names, or else by its leads."""
    titles = {show_in(work.name) for work in series.works}
    if len(titles) == 1 and (title := titles.pop()):
        return title.title()
    leads = [one.character for one in series.speakers() if one.character][:_LEADS_NAMED]
    return f"The series with {listed(leads)}" if leads else "The series"
