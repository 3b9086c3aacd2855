"""The sources of casts, in the order in which they are asked."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from speakingparts.characters.casts.credits import Credit, read_casts
from speakingparts.characters.casts.facts import (
    Film,
    FilmRecord,
    FilmSource,
    FilmSources,
    look_up_films,
    read_films,
    title_key,
)
from speakingparts.characters.casts.imdb import CinemagoerDatabase, ImdbDatasets
from speakingparts.characters.casts.tmdb import Tmdb


class Tables:
    """A films table and a cast table, either of which may be absent."""

    def __init__(self, films: Sequence[Path | str], casts: Sequence[Path | str]) -> None:
        self._films, self._casts = read_films(*films), read_casts(*casts)
        self._paths = films, casts
        self._by_title = {(title_key(f.title), f.year): f for f in self._films.values() if f.title}

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, FilmRecord]:
        found = {}
        for work, known in wanted.items():
            film = self._films.get(work) or self._by_title.get((title_key(known.title), known.year))
            cast = self._casts.get(work) or (film and self._casts.get(film.imdb_id)) or ()
            if film or cast:
                found[work] = FilmRecord(film or Film(), tuple(cast))
        has_rows = any(w in self._films or r.film != Film() for w, r in found.items())
        used = has_rows, any(r.cast for r in found.values())
        for paths, is_used in zip(self._paths, used, strict=True):
            if paths and not is_used:
                message = "%s: No row is about these works. Put each file's stem under `work`."
                logging.getLogger(__name__).warning(message, paths[0])
        return found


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
