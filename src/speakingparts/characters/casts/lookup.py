"""One interface to every source of cast lists and film facts."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Protocol, TypeVar

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.facts import Film
from speakingparts.language.words import words_of

T = TypeVar("T")
_TITLE_AND_YEAR = re.compile(r"(?P<title>.+?)[\s_.-]*[(\[]?(?<!\d)(?P<year>(?:19|20)\d\d)[)\]]?")


@dataclass(frozen=True)
class FilmRecord:
    """What is known of one work's film."""

    film: Film
    cast: tuple[Credit, ...] = ()


class FilmSource(Protocol):
    """Finds films by IMDb id, or else by title and year."""

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, FilmRecord]:
        """Take what is known so far by work, and return a record for each work that is found."""


def look_up_films(works: Iterable[str], sources: Sequence[FilmSource]) -> dict[str, FilmRecord]:
    """Ask each source in turn about the works that still lack a cast. The first answer stands."""
    guessed = {work: _from_name(work) for work in works}
    found: dict[str, FilmRecord] = {}
    for source in sources:
        wanted = {
            work: _merged(found[work].film, film) if work in found else film
            for work, film in guessed.items()
            if work not in found or not found[work].cast
        }
        for work, record in source.look_up(wanted).items() if wanted else ():
            film = _merged(found[work].film, record.film) if work in found else record.film
            found[work] = FilmRecord(film, record.cast)
    return found


def title_key(title: str) -> str:
    """Return a title without case or punctuation."""
    return " ".join(words_of(title.replace("&", "and"))).replace("'", "")


def only_match(matches: Sequence[T], film: Film) -> T | None:
    """Return the one match of a title and year. Several are reported, not chosen among."""
    if len(matches) > 1:
        message = "%d films are called %s (%s). Give its imdb_id in the films table."
        logging.getLogger(__name__).warning(message, len(matches), film.title, film.year)
    return matches[0] if len(matches) == 1 else None


def _from_name(work: str) -> Film:
    """Read a file's name such as tt0123456 or Paper Kites (1999)."""
    if re.fullmatch(r"tt\d{7,8}", work):
        return Film(imdb_id=work)
    match = _TITLE_AND_YEAR.fullmatch(work)
    return (
        Film(title=match["title"].replace("_", " "), year=int(match["year"])) if match else Film()
    )


def _merged(first: Film, second: Film) -> Film:
    gaps = (f.name for f in fields(Film) if getattr(first, f.name) in (None, "", ()))
    return replace(first, **{name: getattr(second, name) for name in gaps})
