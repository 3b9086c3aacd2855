"""From settings to the sources, in the order in which they are asked."""

from collections.abc import Sequence
from pathlib import Path

from speakingparts.characters.casts.cinemagoer import CinemagoerDatabase
from speakingparts.characters.casts.imdb_datasets import ImdbDatasets
from speakingparts.characters.casts.lookup import FilmSource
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
