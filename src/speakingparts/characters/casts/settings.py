"""Which sources of cast lists and film facts to ask."""

from speakingparts.settings import Settings


class FilmSources(Settings):
    """Sources beyond the user's own tables, all off by default. `config.yaml` explains each."""

    imdb_datasets: str | None = None
    cinemagoer: str | None = None
    tmdb: bool = False
    tmdb_address: str = "https://api.themoviedb.org/3"

    @property
    def databases(self) -> list[str]:
        """Those of the sources that are files or folders."""
        return [path for path in (self.imdb_datasets, self.cinemagoer) if path]
