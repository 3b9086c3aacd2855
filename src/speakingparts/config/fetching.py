"""Settings for downloads."""

from pydantic import PositiveFloat, PositiveInt

from speakingparts.settings import Settings

# What `fetch` brings. IMDb's datasets come only when they are asked for.
CORPORA = ("big-bang-theory", "friends", "films", "novels", "failing-novels")
IMDB = "imdb"


class FetchSettings(Settings):
    """`config.yaml` explains each."""

    mirror: str | None = None
    downloads: str | None = None
    attempts: PositiveInt = 5
    timeout_seconds: PositiveFloat = 30
