"""Films and credits in the user's own tables, and in the ones that a look-up writes."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from speakingparts.files.tables import write_table
from speakingparts.characters.casts.facts import Film, read_films
from speakingparts.characters.casts.lookup import Record, title_key
from speakingparts.characters.casts.credits import read_casts


class Tables:
    """A films table and a cast table, either of which may be absent."""

    def __init__(self, films: Sequence[Path | str], casts: Sequence[Path | str]) -> None:
        self._films, self._casts = read_films(*films), read_casts(*casts)
        self._paths = films, casts
        self._by_title = {(title_key(f.title), f.year): f for f in self._films.values() if f.title}

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, Record]:
        found = {}
        for work, known in wanted.items():
            film = self._films.get(work) or self._by_title.get((title_key(known.title), known.year))
            cast = self._casts.get(work) or (film and self._casts.get(film.imdb_id)) or ()
            if film or cast:
                found[work] = Record(film or Film(), tuple(cast))
        used = any(r.film != Film() for r in found.values()), any(r.cast for r in found.values())
        for paths, is_used in zip(self._paths, used, strict=True):
            if paths and not is_used:
                message = "%s: No row is about these works. Put each file's stem under `work`."
                logging.getLogger(__name__).warning(message, paths[0])
        return found


def write_records(records: Mapping[str, Record], films: Path, cast: Path) -> None:
    """Write the two tables, keyed by work."""
    header = ("title", "year", "runtime_min", "genres", "mpaa", "rating", "dubious", "in_agarwal")
    write_table(
        films,
        ("work", *header),
        (
            (
                work,
                f.title,
                f.year,
                f.runtime,
                "|".join(f.genres),
                f.certificate,
                f.rating,
                f.dubious,
                f.in_agarwal,
            )
            for work, f in ((work, record.film) for work, record in records.items())
        ),
    )
    credits = ((work, c.character, c.gender) for work, r in records.items() for c in r.cast)
    write_table(cast, ("work", "character", "gender"), credits)
