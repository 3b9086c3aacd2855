import os
import time
import traceback

import pytest
from examples import SAMPLE, rows_of
from local_server import serve
from typer.testing import CliRunner

from speakingparts.characters.casts.facts import look_up_films
from speakingparts.characters.casts.tmdb import Tmdb
from speakingparts.cli import app
from speakingparts.errors import InputError

KEY = "secret123"
CAST = [
    {"character": "Robin", "gender": 3, "order": 1},
    {"character": "Emma", "gender": 1, "order": 0},
]
ANSWERS = {
    "/find/tt0000001": {"movie_results": [{"id": 5}]},
    "/search/movie": {
        "results": [{"id": 6, "title": "Paper Kites II"}, {"id": 5, "title": "Paper Kites"}]
    },
    "/movie/5": {"title": "Paper Kites", "release_date": "1999-03-01", "credits": {"cast": CAST}},
}


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setenv("TMDB_API_KEY", KEY)

    class Api:
        def __init__(self):
            self.asked, self.failures = [], []

        def answer(self, request, _):
            path = request.path.partition("?")[0]
            self.asked.append(path)
            if f"api_key={KEY}" not in request.path:
                return 401, {}
            return (
                (self.failures.pop(), {})
                if self.failures
                else (200 if path in ANSWERS else 404, ANSWERS.get(path))
            )

    server = Api()
    with serve(server.answer) as server.address:
        yield server


def test_films_are_found_despite_a_rate_limit_and_asked_for_once(api, tmp_path):
    api.failures = [429]
    works = ["tt0000001", "Paper Kites (1999)", "tt0000002"]
    found = look_up_films(works, [Tmdb(api.address, tmp_path)])
    assert list(found) == works[:2]
    assert [(c.character, c.gender) for c in found[works[1]].cast] == [
        ("Emma", "female"),
        ("Robin", "non-binary"),
    ]

    api.asked.clear()
    assert look_up_films(works, [Tmdb(api.address, tmp_path)]) == found
    assert not api.asked
    assert not any(KEY in file.read_text() for file in tmp_path.rglob("*.json"))


@pytest.mark.parametrize(
    ("key", "failures", "message"),
    [
        ("", [], "No key"),
        ("other", [], "refused"),
        (KEY, [400], "HTTP 400.*tmdb_address"),
        (KEY, [503] * 9, "HTTP 503.*later"),
    ],
)
def test_errors_are_clear_and_hide_the_key(api, tmp_path, monkeypatch, key, failures, message):
    monkeypatch.setenv("TMDB_API_KEY", key)
    api.failures = failures
    with pytest.raises(InputError, match=message) as caught:
        look_up_films(["tt0000001"], [Tmdb(api.address, tmp_path)])
    assert KEY not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(("days", "requests", "files"), [(150, 0, 3), (190, 2, 2)])
def test_answers_are_kept_for_less_than_six_months(api, tmp_path, days, requests, files):
    found = look_up_films(["tt0000001", "tt0000002"], [Tmdb(api.address, tmp_path)])
    for file in tmp_path.rglob("*.json"):
        os.utime(file, (time.time() - days * 24 * 3600,) * 2)
    api.asked.clear()
    assert look_up_films(["tt0000001"], [Tmdb(api.address, tmp_path)]) == found
    assert (len(api.asked), len(list(tmp_path.rglob("*.json")))) == (requests, files)


def test_a_wrong_address_is_not_taken_for_unknown_films(api, tmp_path):
    with (
        serve(lambda request, _: request.send(404, b"<html>")) as address,
        pytest.raises(InputError, match="tmdb_address"),
    ):
        look_up_films(["tt0000001"], [Tmdb(address, tmp_path)])
    assert not list(tmp_path.rglob("*.json"))


def test_the_command_uses_the_sources_of_its_config(api, save, tmp_path):
    script = save("tt0000001.txt", (SAMPLE / "films/scripts/card_nineteen.txt").read_text())
    config = save(
        "c.yaml",
        f"cache_dir: {tmp_path}\nfilm_sources: {{tmdb: true, tmdb_address: '{api.address}'}}",
    )
    CliRunner().invoke(
        app, ["bechdel", str(script), "--config", str(config), "--out", str(tmp_path)]
    )
    assert {r["character"]: r["gender"] for r in rows_of(tmp_path / "characters.csv")}[
        "ROBIN"
    ] == "non-binary"
