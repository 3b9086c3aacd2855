"""Workers that are spawned, as on macOS, do what forked ones do. A crash is no finished run."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml
from examples import ROOT, SAMPLE, assert_same_tables, command, rows_of

SPAWN = "import multiprocessing\nmultiprocessing.set_start_method('spawn')\n"
OWN = """
import logging, multiprocessing, os, re
from pathlib import Path
from speakingparts import Reader, Turn, Work

def fit(document):
    return float(document.text.startswith("<ann>"))

def read(document, steps):
    if Path("crash").exists():
        os._exit(7)
    said = re.findall(r"<(\\w+)> (.+)", document.text)
    turns = [Turn(document.name, 1, 0, *one, line) for line, one in enumerate(said, start=1)]
    return Work(document.name, kind="chat", turns=turns)

CHAT = Reader("chat", fit, read, suffixes=(".irc",))
NO_PICKLE = Reader("chat", lambda document: fit(document), read, suffixes=(".irc",))

class Chance:
    def __call__(self, work, verdict):
        worker = multiprocessing.current_process()
        logging.getLogger("speakingparts.own").warning("Scored by %s\\x1b[2J", worker._start_method)
        return 0.25
"""
CHAT = "<ann> Is the pump still leaking?\n<mary> It is, and the seal has gone.\n" * 2
CONFIG = {"readers": ["own:CHAT"], "pipelines": {"best": {"p_pass": "own:Chance"}}}


@pytest.fixture
def spawning(tmp_path_factory):
    """A PYTHONPATH under which every process spawns its workers."""
    folder = tmp_path_factory.mktemp("spawn")
    (folder / "sitecustomize.py").write_text(SPAWN)
    return os.pathsep.join(map(str, (folder, ROOT / "src")))


def fill(folder, config):
    """Write works of several kinds, with corrections, edits, and a step and a reader of our own."""
    works = folder / "data/works"
    works.mkdir(parents=True)
    for name in ("films/scripts/mile_forty.txt", "novels/the_orchard_map.txt"):
        shutil.copy(SAMPLE / name, works)
    (works / "pump.irc").write_text(CHAT)
    edit = {"kind": "gender", "work": "mile_forty", "character": "SAM", "gender": "female"}
    edits = {"format": "speakingparts edits", "version": 1, "edits": [edit]}
    (folder / "data/edits.json").write_text(json.dumps(edits))
    (folder / "data/people.csv").write_text("character,gender\nmary,male\n")
    (folder / "own.py").write_text(OWN)
    (folder / "own.yaml").write_text(yaml.safe_dump(config))


def bechdel(folder, out, **environment):
    files = ("--edits", "data/edits.json", "--characters", "data/people.csv", "--out", out)
    line = ("bechdel", "data/works", "--config", "own.yaml", *files)
    done = command(*line, cwd=folder, env=os.environ | environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_a_command_gives_the_same_tables_and_warnings(spawning, tmp_path):
    fill(tmp_path, CONFIG)
    bechdel(tmp_path, "usual")
    assert "Scored by spawn\\x1b[2J\n" in bechdel(tmp_path, "spawned", PYTHONPATH=spawning).stderr
    assert_same_tables(tmp_path / "spawned", tmp_path / "usual", tolerance=0)


def test_a_reader_that_cannot_be_pickled_still_reads(spawning, tmp_path):
    fill(tmp_path, {"readers": ["own:NO_PICKLE"]})
    assert "in one process" in bechdel(tmp_path, "out", PYTHONPATH=spawning).stderr
    assert [row["status"] for row in rows_of(tmp_path / "out/scores.csv")] == ["scored"] * 3


def test_a_worker_that_cannot_start_is_an_error_and_blames_no_item(spawning, save):
    unguarded = (
        "from speakingparts.batch import map_apart\nmap_apart(len, ['a' * 10**6], '', print, 1)"
    )
    line, environment = [sys.executable, save("a.py", unguarded)], {"PYTHONPATH": spawning}
    done = subprocess.run(line, env=os.environ | environment, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"ended before it began to work" in done.stderr


def test_the_workflow_gives_the_same_tables(new_checkout, spawning):
    tables = {"edits": "edits.json", "characters": "people.csv"}
    films = {"name": "films", "kind": "screenplay", "path": "works/mile_forty.txt", **tables}
    usual, spawned = new_checkout(), new_checkout()
    spawned.source = spawning
    scores = "results/bechdel/films/best/scores.csv"
    for checkout in (usual, spawned):
        fill(checkout.folder, CONFIG)
        output = checkout.snakemake(scores, corpora=[films], **CONFIG)
    assert "Scored by spawn" in output and "in one process" not in output
    assert rows_of(spawned.folder / scores)[0]["status"] == "scored"
    assert_same_tables(spawned.folder / "results", usual.folder / "results", tolerance=0)


@pytest.mark.slow
def test_the_whole_sample_gives_the_same_tables(fresh, finished, spawning):
    fresh.source = spawning
    assert "in one process" not in fresh.snakemake()
    assert_same_tables(fresh.folder / "results", finished.folder / "results", tolerance=0)


def test_a_corpus_that_is_all_lost_to_crashes_fails_and_is_tried_again(fresh):
    fill(fresh.folder, CONFIG)
    config = {"corpora": [{"name": "chats", "kind": "chat", "path": "works/pump.irc"}], **CONFIG}
    scores, crash = "results/bechdel/chats/best/scores.csv", fresh.write("crash", "")

    run = fresh.start(scores, **config)
    output, _ = run.communicate()
    assert run.returncode != 0 and not (fresh.folder / scores).exists()
    assert "pump: The process that worked on it died (exit status 7). Try" in output

    crash.unlink()
    fresh.snakemake(scores, **config)
    assert rows_of(fresh.folder / scores)[0]["status"] == "scored"
