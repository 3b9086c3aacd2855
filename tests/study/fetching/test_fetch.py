import hashlib
import time

import pandas as pd
import pytest
from examples import ROOT, rows_of
from local_server import serve

from speakingparts.characters.casts.facts import read_films
from speakingparts.config.fetching import CORPORA, IMDB, FetchSettings
from speakingparts.errors import InputError
from speakingparts.study.fetching.corpora import fetch
from speakingparts.study.fetching.films import derive_films

CONTENT = bytes(range(256)) * 400
SHA256 = "sha256:" + hashlib.sha256(CONTENT).hexdigest()


def whole(request):
    start = int(request.headers.get("Range", "bytes=0-")[6:-1])
    request.send(206 if start else 200, CONTENT[start:])


def stall(request):
    time.sleep(0.6)


def truncate(request):
    request.send(200, CONTENT[:60_000], length=len(CONTENT))


def status(code, body=b""):
    return lambda request: request.send(code, body)


@pytest.fixture
def fetched(save, tmp_path):
    """Fetch files whose server behaves in these ways, one for each request. Return the report."""

    def run(checksum=SHA256, part="", corpora=("films",), **behaviours):
        def answer(request, _):
            run.ranges.append(request.headers.get("Range"))
            behaviours[request.path[1:]].pop(0)(request)

        with serve(answer) as address:
            rows = "".join(
                f"films,{name},{address}/{name},{checksum},{part}\n" for name in behaviours
            )
            table = save("list.csv", "corpus,path,url,checksum,bytes\n" + rows)
            fetch(
                corpora,
                run.data,
                FetchSettings(downloads=str(table), attempts=2, timeout_seconds=0.4),
            )
        return {
            row["path"]: row["status"] + row["note"] for row in rows_of(run.data / "fetched.csv")
        }

    run.ranges, run.data = [], tmp_path / "data"
    return run


@pytest.mark.parametrize(
    "fault", [stall, truncate, status(429), status(503), status(200, b"wrong")]
)
def test_a_passing_fault_is_retried(fetched, fault):
    assert fetched(a=[fault, whole]) == {"a": "fetched"}
    assert (fetched.data / "a").read_bytes() == CONTENT


def test_a_later_run_resumes_where_a_transfer_broke_off(fetched):
    assert fetched(a=[truncate, status(503)], b=[whole])["a"].startswith("lost")
    assert not (fetched.data / "a").exists()
    assert fetched(a=[whole], b=[]) == {"a": "fetched", "b": "present"}
    assert int(fetched.ranges[-1][6:-1]) > 40_000


def test_a_dead_address_or_wrong_bytes_lose_one_file_and_are_reported(fetched, caplog):
    report = fetched(a=[status(404)], b=[status(200, b"wrong")] * 2, c=[whole])
    assert report == {"a": "lostHTTP 404", "b": "lostIts checksum is wrong", "c": "fetched"}
    assert {file.name for file in fetched.data.iterdir()} == {"c", "fetched.csv"}
    assert "a: HTTP 404" in caplog.text
    assert "under copyright" in caplog.text


def test_when_nothing_comes_the_run_fails(fetched):
    with pytest.raises(InputError, match="No file could be fetched"):
        fetched(a=[status(404)])


def test_a_slice_with_a_git_checksum(fetched):
    fetched("git-blob-sha1:" + hashlib.sha1(b"blob 3\0ABC").hexdigest(), "65-68", a=[whole])
    assert (fetched.data / "a").read_bytes() == b"ABC"


def test_a_users_own_file_is_kept_and_other_corpora_are_left(fetched, save):
    save("data/a", "mine")
    assert fetched(a=[])["a"].startswith("differs")
    assert fetched(corpora=["friends"], b=[]) == {}
    assert (fetched.data / "a").read_text() == "mine"


def test_a_mirror_can_be_a_folder_or_an_address(save, tmp_path):
    table = save("list.csv", f"corpus,path,url,checksum\nfilms,x/é a,unused,{SHA256}\n")
    with serve(
        lambda request, _: whole(request) if request.path == "/m/x/%C3%A9%20a" else (404, {})
    ) as address:
        for name, mirror in {
            "a": f"{address}/m/",
            "b": save("m/x/é a", CONTENT).parents[1],
        }.items():
            fetch(
                ["films"], tmp_path / name, FetchSettings(downloads=str(table), mirror=str(mirror))
            )
            assert (tmp_path / name / "x/é a").read_bytes() == CONTENT


def test_the_films_table_comes_from_the_ratings(save, tmp_path):
    save(
        "ratings/bechdel_detailed_2021.csv",
        "title,year,rating,dubious,imdbid\nOld,1999.0,1.0,1.0,42.0\nTypo,2000,1,0,6129999014\n",
    )
    save(
        "ratings/tidytuesday_movies.csv",
        'imdb,runtime,genre,rated\ntt0000042,99 min,"Drama, War",R\n',
    )
    newer = {
        "title": ["Salt &amp; Rope"],
        "bechdel_rating": [3],
        "imdb_id": ["0000042"],
        "year": [1999],
    }
    pd.DataFrame(newer).to_parquet(tmp_path / "ratings/bechdel_ratings_2025.parquet")
    derive_films(tmp_path)
    film = read_films(tmp_path / "films/films.csv")["tt0000042"]
    assert (film.title, film.rating, film.dubious, film.runtime, film.genres) == (
        "Salt & Rope",
        3,
        True,
        99,
        ("Drama", "War"),
    )


def test_every_pinned_file_has_a_checksum_and_a_known_corpus():
    rows = rows_of(ROOT / "src/speakingparts/fetching/downloads.csv")
    assert {name for row in rows for name in row["corpus"].split(";")} == {*CORPORA, IMDB}
    assert all(row["checksum"] or row["corpus"] == IMDB for row in rows)
