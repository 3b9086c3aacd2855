import hashlib
from contextlib import suppress

import pandas as pd
import pytest
from examples import ROOT, rows_of
from local_server import serve

from speakingparts.backends import retries
from speakingparts.characters.casts.facts import read_films
from speakingparts.config.schema import CORPORA, IMDB, FetchSettings
from speakingparts.errors import InputError
from speakingparts.files.manifest import MANIFEST, Written, read_manifest, write_manifest
from speakingparts.study.fetching.corpora import derive_films, fetch

CONTENT = bytes(range(256)) * 400
SHA256 = "sha256:" + hashlib.sha256(CONTENT).hexdigest()


def whole(request):
    start = int(request.headers.get("Range", "bytes=0-")[6:-1])
    request.send(206 if start else 200, CONTENT[start:])


def stall(request):
    request.rfile.read(1)  # until the client gives up


def truncate(request):
    request.send(200, CONTENT[:60_000], length=len(CONTENT))


def status(code, body=b"", headers=None):
    return lambda request: request.send(code, body, headers=headers)


@pytest.fixture
def fetched(save, tmp_path, monkeypatch):
    """Fetch files whose server behaves in these ways, one for each request. Return the report."""
    monkeypatch.setattr(retries, "_FIRST_WAIT_SECONDS", 0)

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
    assert {file.name for file in fetched.data.iterdir()} == {"c", "fetched.csv", MANIFEST}
    assert "a: HTTP 404" in caplog.text
    assert "under copyright" in caplog.text


def test_when_nothing_comes_the_run_fails(fetched):
    with pytest.raises(InputError, match="No file could be fetched"):
        fetched(a=[status(404)])


@pytest.mark.parametrize(
    ("block", "requests", "advice"),
    [
        (status(429, headers={"Retry-After": "600"}), 1, r"blocked us .* in 10 minutes, at \d\d:"),
        (status(403, headers={"Retry-After": "60"}), 1, "blocked us .* in 1 minute,"),
        (status(429, headers={}), 2, "blocked us .* in 30 minutes"),
        (status(403, headers={}), 4, "blocked us .* in 30 minutes"),
        (status(503), 8, "out of order .* Try again"),
        (status(200, b"<!DOCTYPE html>Sign in"), 8, "Check the network"),
    ],
)
def test_a_host_that_turns_us_away_stops_the_run_soon_and_the_next_goes_on(
    fetched, block, requests, advice
):
    with pytest.raises(InputError, match=advice):
        fetched(a=[whole], **{name: [block] * 2 for name in "bcdefgh"})
    assert len(fetched.ranges) == 1 + requests
    assert [row["status"] for row in rows_of(fetched.data / "fetched.csv")] == [
        "fetched",
        *["lost"] * 7,
    ]
    assert fetched(a=[], b=[whole]) == {"a": "present", "b": "fetched"}


@pytest.mark.parametrize("code", [403, 429])
def test_a_block_at_the_last_file_fails_too_and_nothing_is_derived_from_half(fetched, save, code):
    save(
        "data/ratings/bechdel_detailed_2021.csv",
        "title,year,rating,dubious,imdbid\nA,1999,1,0,42\n",
    )
    with pytest.raises(InputError, match="blocked us"):
        fetched(a=[whole], b=[status(code, headers={})] * 2)
    assert not (fetched.data / "films/films.csv").exists()


def test_a_slice_with_a_git_checksum(fetched):
    fetched("git-blob-sha1:" + hashlib.sha1(b"blob 3\0ABC").hexdigest(), "65-68", a=[whole])
    assert (fetched.data / "a").read_bytes() == b"ABC"


def test_a_users_own_file_is_kept_and_other_corpora_are_left(fetched, save):
    save("data/a", "mine")
    assert fetched(a=[])["a"].startswith("differs")
    assert fetched(corpora=["friends"], b=[]) == {}
    assert (fetched.data / "a").read_text() == "mine"


@pytest.mark.parametrize(
    "content", ["title,seen\nHarbour,yes\n", "path,status,note\na,lost,ask Kim for a copy\n", ""]
)
def test_a_users_file_with_the_reports_name_stops_the_run_before_any_download(
    fetched, save, content
):
    own = save("data/fetched.csv", content)
    with pytest.raises(InputError, match=r"fetched\.csv: There is no record.*Move it"):
        fetched(a=[whole])
    assert own.read_text() == content
    assert list(fetched.data.iterdir()) == [own]


def test_an_edited_report_is_not_replaced(fetched):
    fetched(a=[whole], b=[whole])
    report = fetched.data / "fetched.csv"
    edited = report.read_text().replace("b,fetched,\n", "")
    report.write_text(edited)
    with pytest.raises(InputError, match=r"fetched\.csv: It has been edited"):
        fetched(a=[])
    assert report.read_text() == edited
    report.unlink()
    assert fetched(a=[]) == {"a": "present"}


def test_what_other_commands_recorded_in_the_folder_stays_recorded(fetched):
    write_manifest(fetched.data, {"scores.csv": Written("bechdel", ("0",))})
    fetched(a=[whole])
    assert set(read_manifest(fetched.data)) == {"scores.csv", "fetched.csv"}


@pytest.mark.parametrize("name", ["a", "fetched.csv"])
def test_a_file_that_is_saved_during_a_download_is_kept(fetched, save, name):
    def meanwhile(request):
        save(f"data/{name}", "mine")
        whole(request)

    with suppress(InputError):
        fetched(a=[meanwhile], b=[whole])
    assert (fetched.data / "b").exists()
    assert (fetched.data / name).read_text() == "mine"


def test_a_broken_link_a_folder_and_another_programs_partial_file_are_kept(fetched, save):
    save("data/b/notes.txt", "mine")
    partial = save("data/.c.partial", "mine")
    (fetched.data / "a").symlink_to("unmounted/a")
    report = fetched(a=[], b=[], c=[whole])
    assert [outcome[:7] for outcome in report.values()] == ["differs", "differs", "fetched"]
    assert (fetched.data / "a").is_symlink()
    assert partial.read_text() == "mine"


@pytest.mark.parametrize("name", ["films/films.csv", "novels/thesis/expected.csv"])
def test_a_derived_table_is_written_only_where_there_is_nothing(fetched, save, name):
    save(
        "data/ratings/bechdel_detailed_2021.csv",
        "title,year,rating,dubious,imdbid\nOld,1999,1,0,42\n",
    )
    save("data/novels/thesis/emma.txt", "A story.")
    table, corpora = fetched.data / name, ("films", "novels")
    fetched(corpora=corpora)
    assert rows_of(table)

    table.write_text("mine")
    fetched(corpora=corpora)
    assert table.read_text() == "mine"

    table.unlink()
    table.symlink_to("unmounted.csv")
    fetched(corpora=corpora)
    assert table.is_symlink()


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
    rows = rows_of(ROOT / "src/speakingparts/study/fetching/downloads.csv")
    assert {name for row in rows for name in row["corpus"].split(";")} == {*CORPORA, IMDB}
    assert all(row["checksum"] or row["corpus"] == IMDB for row in rows)
