"""TMDB's web API, with the user's key. Answers are cached, and the key is never written."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.facts import Film
from speakingparts.characters.casts.lookup import FilmRecord, only_match, title_key
from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.model import Gender

KEY_VARIABLE = "TMDB_API_KEY"
_GENDERS = {1: Gender.FEMALE, 2: Gender.MALE, 3: Gender.NONBINARY}
_TIMEOUT_SECONDS = 30
_RETRIES = 4


class Tmdb:
    """The API at an address, with its answers kept as JSON in a folder."""

    def __init__(self, address: str, cache: Path) -> None:
        import requests
        from urllib3.util import Retry

        self._address, self._cache = address.rstrip("/"), cache / "tmdb-v1"
        self._session = requests.Session()
        retry = Retry(_RETRIES, backoff_factor=0.25, status_forcelist=(429, 500, 502, 503, 504))
        self._session.mount(self._address, requests.adapters.HTTPAdapter(max_retries=retry))

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, FilmRecord]:
        matches = {work: self._find(film) for work, film in wanted.items()}
        movies = {
            work: self._get(f"movie/{match['id']}", append_to_response="credits")
            for work, match in matches.items()
            if match
        }
        return {work: _record(movie) for work, movie in movies.items() if movie}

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
        try:
            return json.loads(file.read_bytes())
        except (OSError, ValueError):  # not asked yet, or cut short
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
            if response.status_code == requests.codes.unauthorized:
                raise InputError("TMDB", "The key was refused", f"Check {KEY_VARIABLE}")
            if response.status_code == requests.codes.not_found:
                return {}
            response.raise_for_status()
            return response.json()
        except requests.RequestException as error:
            # Not chained: the library's message has the address, and so the key.
            cause = f"{self._address} gave no answer ({type(error).__name__})"
            raise InputError("TMDB", cause, "Try again later; answers so far are kept") from None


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
