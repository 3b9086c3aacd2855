"""A server on loopback stands in for both of GitHub's hosts. git makes the archive, as there."""

import hashlib
import random
import subprocess
from urllib.parse import quote, unquote

import pytest
from examples import ROOT, rows_of
from local_server import serve

from speakingparts.backends import retries
from speakingparts.config.schema import FetchSettings
from speakingparts.errors import InputError
from speakingparts.study.fetching import download
from speakingparts.study.fetching.corpora import fetch
from speakingparts.study.fetching.download import Download

COMMIT = "0123456789" * 4
FILES = {f"scripts/Tale, Né {n:02}.txt": random.Random(n).randbytes(4000) for n in range(24)}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Files 0 and 1 are not in it as they were pinned."""
    folder = tmp_path_factory.mktemp("repository")
    (folder / "scripts").mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    (folder / "scripts/Tale, Né 00.txt").write_text("Changed.")
    (folder / "scripts/Tale, Né 01.txt").unlink()
    (folder / "README").write_text("Not wanted.")

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=folder)

    git("init", "-q")
    git("add", ".")
    return git("archive", "--format=tar.gz", f"--prefix=tales-{COMMIT}/", git("write-tree").strip())


@pytest.fixture
def fetched(save, tmp_path, monkeypatch):
    """Fetch the files, with these answers for their archive. Return the raw files asked for."""

    def run(*answers):
        left, raw_files = list(answers), []

        def answer(request, _):
            if request.path == f"/ann/tales/archive/{COMMIT}.tar.gz":
                return left.pop(0)(request)
            raw_files.append(unquote(request.path.removeprefix(f"/raw/ann/tales/{COMMIT}/")))
            return request.send(200, FILES[raw_files[-1]])

        with serve(answer) as address:
            monkeypatch.setattr(retries, "_FIRST_WAIT_SECONDS", 0)
            monkeypatch.setattr(download, "_ARCHIVES", f"{address}/")
            monkeypatch.setattr(download, "_RAW_FILES", f"{address}/raw/")
            rows = "".join(
                f"films,{n}.txt,{address}/raw/ann/tales/{COMMIT}/{quote(name)},sha256:{hashlib.sha256(content).hexdigest()}\n"
                for n, (name, content) in enumerate(FILES.items())
            )
            table = save("list.csv", "corpus,path,url,checksum\n" + rows)
            fetch(["films"], run.data, FetchSettings(downloads=str(table), attempts=2))
        assert not left
        return raw_files

    run.data = tmp_path / "data"
    return run


def contents(folder):
    return [file.read_bytes() for file in sorted(folder.glob("*.txt"), key=lambda f: int(f.stem))]


def test_one_archive_brings_all_that_it_has_right_and_the_rest_come_alone(fetched, archive, save):
    save("data/23.txt", "mine")
    assert fetched(lambda request: request.send(200, archive)) == list(FILES)[:2]
    assert contents(fetched.data) == [*list(FILES.values())[:23], b"mine"]
    statuses = [row["status"] for row in rows_of(fetched.data / "fetched.csv")]
    assert statuses == [*["fetched"] * 23, "differs"]
    assert not list(fetched.data.rglob("README"))
    assert fetched() == []


@pytest.mark.parametrize("declared", [None, 10**6])
def test_what_came_before_an_archive_broke_off_is_kept_through_a_block(fetched, archive, declared):
    with pytest.raises(InputError, match="blocked us"):
        fetched(
            lambda request: request.send(200, archive[:60_000], length=declared),
            lambda request: request.send(429, b"", headers={"Retry-After": "1800"}),
        )
    kept = contents(fetched.data)
    assert len(kept) > 5
    assert len(fetched()) == len(FILES) - len(kept)
    assert contents(fetched.data) == list(FILES.values())


@pytest.mark.parametrize(("status", "tries"), [(404, 1), (200, 2)])
def test_without_the_archive_each_file_comes_alone(fetched, status, tries):
    assert fetched(*[lambda request: request.send(status, b"<html>")] * tries) == list(FILES)


def test_the_pinned_files_take_under_fifty_requests():
    rows = rows_of(ROOT / "src/speakingparts/study/fetching/downloads.csv")
    items = [Download(row["corpus"], row["path"], row["url"], row["checksum"]) for row in rows]
    found = download.archives_of(items)
    assert len(found) + len(items) - sum(map(len, found.values())) < 50
