"""Longer trials. test_random_changes.py kills a run in every run of the tests."""

import hashlib
import os
import signal
import time

import psutil
import pytest
from examples import SAMPLE, assert_same_tables, rows_of

TABLES = "results/bechdel/sample-films/best"
TARGETS = (f"{TABLES}/scores.csv", f"{TABLES}/speakers.csv")


def wait_for(run, file):
    while not file.exists():
        assert run.poll() is None, run.stdout.read()
        time.sleep(0.01)


def survivors(folder):
    """The processes that work in a folder, after they have had a moment to end."""
    there = [p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(folder)]
    return [
        p for p in psutil.wait_procs(there, timeout=10)[1] if p.status() != psutil.STATUS_ZOMBIE
    ]


@pytest.mark.slow
def test_after_kills_at_several_points_one_core_gives_the_tables_of_a_clean_run(fresh, finished):
    for stop, sign_of_progress in (
        (signal.SIGKILL, "results/logs/read_works/sample-films.best.000.log"),
        (signal.SIGINT, "results/logs/score_works/sample-films.best.000.log"),
        (signal.SIGKILL, "results/stages/sample-films/best/000.results.parquet"),
        (signal.SIGKILL, f"{TABLES}/speakers.csv"),
    ):
        run = fresh.start(*TARGETS, "--cores", "1")
        wait_for(run, fresh.folder / sign_of_progress)
        os.killpg(run.pid, stop)
        run.communicate()
        assert run.returncode != 0
        assert survivors(fresh.folder) == []
    assert "rule summarise_works" in fresh.snakemake(*TARGETS, "--cores", "1")
    assert_same_tables(fresh.folder / TABLES, finished.folder / TABLES, tolerance=0)


@pytest.mark.slow
def test_what_fetch_brings_is_analysed_and_one_more_script_parses_one_shard(fresh, save):
    rows = ["corpus,path,url,checksum"]
    for script in SAMPLE.glob("films/scripts/*.txt"):
        content = script.read_bytes() + b"\n" * 90_000
        save(f"mirror/films/scripts/{script.name}", content)
        rows.append(
            f"films,films/scripts/{script.name},x,sha256:{hashlib.sha256(content).hexdigest()}"
        )
    table = save("list.csv", "\n".join(rows))
    config = {
        "fetch": {"downloads": str(table), "mirror": str(table.with_name("mirror"))},
        "shard_megabytes": 1,
    }
    scores = "results/bechdel/films/best/scores.csv"

    assert "20 of 20 files" in fresh.snakemake("fetch-films", **config)
    assert fresh.snakemake(scores, **config).count("rule read_works:") == 2
    assert len(rows_of(fresh.folder / scores)) == 20
    (fresh.folder / "data/films/scripts/new.txt").write_text("INT. HALL")
    assert fresh.snakemake(scores, "--dry-run", **config).count("rule read_works:") == 1


@pytest.mark.slow
def test_a_tiny_new_corpus_with_an_unreadable_script_needs_only_config(fresh):
    fresh.write("data/mine/broken.txt", "\0" * 99)
    fresh.write("data/mine/good one.txt", (SAMPLE / "films/scripts/mile_forty.txt").read_text())

    output = fresh.snakemake(corpora=[{"name": "mine", "kind": "screenplay", "path": "mine"}])

    results = fresh.folder / "results/bechdel/mine"
    assert "Unreadable (best): broken" in output
    assert [(r["status"], r["score"]) for r in rows_of(results / "published/scores.csv")] == [
        ("unreadable", ""),
        ("scored", "3"),
    ]
    assert rows_of(results / "t3_scores.csv")[0]["not_enough_data"].startswith("Needs 5 films")
