"""Works to their films and casts."""

from speakingparts.characters.casts.facts import FilmRecord, FilmSources, look_up_films
from speakingparts.characters.casts.sources import open_sources
from speakingparts.files.store import save_objects
from speakingparts.study.jobs import Job


def run(job: Job) -> None:
    """Ask the sources. The sample's films are invented, so they are only in its own tables."""
    settings = FilmSources() if job.params.sample else job.config.film_sources
    sources = open_sources(job.input.films, job.input.cast, settings, job.config.cache)
    records = look_up_films(job.params.works, sources)
    save_objects(records.items(), tuple[str, FilmRecord], job.output[0])
