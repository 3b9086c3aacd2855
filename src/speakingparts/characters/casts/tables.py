"""Films and credits in the user's own tables."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from speakingparts.characters.casts.credits import read_casts
from speakingparts.characters.casts.facts import Film, read_films
from speakingparts.characters.casts.lookup import FilmRecord, title_key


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
        used = any(r.film != Film() for r in found.values()), any(r.cast for r in found.values())
        for paths, is_used in zip(self._paths, used, strict=True):
            if paths and not is_used:
                message = "%s: No row is about these works. Put each file's stem under `work`."
                logging.getLogger(__name__).warning(message, paths[0])
        return found
