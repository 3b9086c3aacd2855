"""The sources of casts, in the order in which they are asked."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from speakingparts.characters.casts.cinemagoer import CinemagoerDatabase
from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.imdb_datasets import ImdbDatasets
from speakingparts.characters.casts.lookup import FilmSource, look_up_films
from speakingparts.characters.casts.settings import FilmSources
from speakingparts.characters.casts.tables import Tables
from speakingparts.characters.casts.tmdb import Tmdb


def open_sources(
    films: Sequence[Path | str], casts: Sequence[Path | str], settings: FilmSources, cache: Path
) -> list[FilmSource]:
    """Return the user's tables, then TMDB, whose casts are whole, then IMDb's principal casts."""
    sources: list[FilmSource] = [Tables(films, casts)]
    if settings.tmdb:
        sources.append(Tmdb(settings.tmdb_address, cache))
    if settings.imdb_datasets:
        sources.append(ImdbDatasets(Path(settings.imdb_datasets)))
    if settings.cinemagoer:
        sources.append(CinemagoerDatabase(Path(settings.cinemagoer)))
    return sources


class Casts:
    """Each work's credits, looked up once. Credits that are given by work are all there is."""

    def __init__(
        self,
        cast: Path | str | Mapping[str, Sequence[Credit]] | None,
        films: Path | str | None,
        settings: FilmSources,
        cache: Path,
    ) -> None:
        self._is_complete = isinstance(cast, Mapping)
        self._known = dict(cast) if isinstance(cast, Mapping) else {}
        self._cast_tables = [cast] if isinstance(cast, Path | str) else []
        self._film_tables = [films] if films else []
        self._settings, self._cache = settings, cache

    def of(self, work: str) -> Sequence[Credit]:
        self.look_up([work])
        return self._known.get(work, ())

    def look_up(self, works: Iterable[str]) -> None:
        """Ask about many works at once, which takes one pass over a table or a database."""
        wanted = [work for work in works if work not in self._known]
        if self._is_complete or not wanted:
            return
        sources = open_sources(self._film_tables, self._cast_tables, self._settings, self._cache)
        records = look_up_films(wanted, sources)
        self._known |= {work: records[work].cast if work in records else () for work in wanted}
