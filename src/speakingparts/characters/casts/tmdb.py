"""TMDB's web API, with the user's key. Answers are cached a while, and the key is never written."""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.facts import Film, FilmRecord, only_match, title_key
from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.model import Gender

KEY_VARIABLE = "TMDB_API_KEY"
_GENDERS = {1: Gender.FEMALE, 2: Gender.MALE, 3: Gender.NONBINARY}
CACHE_FOLDER = "tmdb-v1"
_TIMEOUT_SECONDS = 30
_RETRIES = 4
# TMDB's terms allow six months.
_SECONDS_KEPT = 180 * 24 * 3600
_LATER = "Try again later; answers so far are kept"
_WRONG_ADDRESS = "Check film_sources.tmdb_address, and any proxy"


class Tmdb:
    """The API at an address, with its answers kept as JSON in a folder."""

    def __init__(self, address: str, cache: Path) -> None:
        import requests
        from urllib3.util import Retry

        self._address, self._cache = address.rstrip("/"), cache / CACHE_FOLDER
        self._session = requests.Session()
        retry = Retry(
            _RETRIES,
            backoff_factor=0.25,
            status_forcelist=(429, 500, 502, 503, 504),
            raise_on_status=False,
        )
        self._session.mount(self._address, requests.adapters.HTTPAdapter(max_retries=retry))

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, FilmRecord]:
        self._forget_old_answers()
        matches = {work: self._find(film) for work, film in wanted.items()}
        movies = {
            work: self._get(f"movie/{match['id']}", append_to_response="credits")
            for work, match in matches.items()
            if match
        }
        return {work: _record(movie) for work, movie in movies.items() if movie}

    def _forget_old_answers(self) -> None:
        for file in self._cache.glob("*.json"):
            with suppress(OSError):  # another run may be doing the same
                if has_expired(file):
                    file.unlink()

    def _find(self, film: Film) -> dict[str, Any] | None:
        if film.imdb_id:
            answer = self._get(f"find/{film.imdb_id}", external_source="imdb_id")
            return next(iter(answer.get("movie_results", ())), None)
        if not film.title or not film.year:
            return None
        answer = self._get("search/movie", query=film.title, primary_release_year=str(film.year))
        results = answer.get("results", ())
        return only_match(
            [r for r in results if title_key(r["title"]) == title_key(film.title)], film
        )

    def _get(self, path: str, **query: str) -> dict[str, Any]:
        name = hashlib.sha256(json.dumps([path, query], sort_keys=True).encode()).hexdigest()[:32]
        file = self._cache / f"{name}.json"
        with suppress(OSError, ValueError):  # not asked yet, or cut short
            if not has_expired(file):
                return json.loads(file.read_bytes())
        answer = self._request(path, query)
        write_text(file, json.dumps(answer))
        return answer

    def _request(self, path: str, query: dict[str, str]) -> dict[str, Any]:
        import requests

        if not (key := os.environ.get(KEY_VARIABLE, "").strip()):
            raise InputError(
                "TMDB", "No key is set", f"Put your API key or token in {KEY_VARIABLE}"
            )
        is_token = "." in key
        try:
            response = self._session.get(
                f"{self._address}/{path}",
                params=query if is_token else {**query, "api_key": key},
                headers={"Authorization": f"Bearer {key}"} if is_token else {},
                timeout=_TIMEOUT_SECONDS,
            )
        except requests.RequestException as error:
            # Not chained: the library's message has the address, and so the key.
            cause = f"{self._address} gave no answer ({type(error).__name__})"
            remedy = "Check the network and film_sources.tmdb_address; answers so far are kept"
            raise InputError("TMDB", cause, remedy) from None
        return self._answer_in(response)

    def _answer_in(self, response: Any) -> dict[str, Any]:
        status = response.status_code
        if status == HTTPStatus.UNAUTHORIZED:
            raise InputError("TMDB", "The key was refused", f"Check {KEY_VARIABLE}")
        with suppress(ValueError):  # what is not JSON is not from the API, even "not found"
            answer = response.json()
            if status == HTTPStatus.NOT_FOUND:
                return {}
            if response.ok and isinstance(answer, dict):
                return answer
        is_busy = (
            status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
        )
        cause = f"{self._address} gave no answer that can be used (HTTP {status})"
        raise InputError("TMDB", cause, _LATER if is_busy else _WRONG_ADDRESS)


def has_expired(file: Path) -> bool:
    """Tell whether a file that holds answers may no longer be used."""
    return time.time() - file.stat().st_mtime > _SECONDS_KEPT


def _record(movie: dict[str, Any]) -> FilmRecord:
    year = (movie.get("release_date") or "")[:4]
    film = Film(
        imdb_id=movie.get("imdb_id") or "",
        title=movie.get("title", ""),
        year=int(year) if year else None,
        runtime=movie.get("runtime") or None,
        genres=tuple(genre["name"] for genre in movie.get("genres", ())),
    )
    cast = sorted(movie.get("credits", {}).get("cast", ()), key=lambda part: part.get("order", 0))
    credits = tuple(
        Credit(part["character"], gender=_GENDERS.get(part.get("gender"), Gender.UNKNOWN))
        for part in cast
        if part.get("character")
    )
    return FilmRecord(film, credits)
