"""Which sources of cast lists and film facts to ask."""

from speakingparts.settings import Settings


class FilmSources(Settings):
    """Sources beyond the user's own tables, all off by default. `config.yaml` explains each."""

    imdb_datasets: str | None = None
    cinemagoer: str | None = None
    tmdb: bool = False
    tmdb_address: str = "https://api.themoviedb.org/3"
