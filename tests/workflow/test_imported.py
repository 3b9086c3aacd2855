"""One hard study: imported by another Snakefile, with a reader of its own, odd names and faults."""

import re
import sys

import pytest
import yaml
from examples import ROOT, rows_of

TALK = "<Anna> Is the pump still leaking?\n<Mary> It is.\n"
NAMES = ["pump", "{corpus} {0}", "<results>", '-it\'s "Zoë"', "$HOME; `x` *"]
FAULTY_STEPS = """
import os


def trip(work, stage):
    if work.name == f"bug in {stage}":
        raise KeyError("oops")
    if work.name == f"crash in {stage}":
        os._exit(3)


def clues(work):
    trip(work, "reading")
    return work


def p_pass(work, verdict):
    trip(work, "scoring")
"""
FAULTS = [f"{fault} in {stage}" for fault in ("bug", "crash") for stage in ("reading", "scoring")]


def importing(study, config):
    """Write the Snakefile of docs/clusters.md into a folder beside the workflow, and go there."""
    page = (ROOT / "docs/clusters.md").read_text()
    snakefile = re.search(r"```snakemake\n(.*?)```", page, re.DOTALL)[1]
    study.write("theirs/Snakefile", snakefile.replace("path/to/speakingparts", ".."))
    study.write("theirs/config.yaml", yaml.safe_dump({"speakingparts": config}))
    study.folder /= "theirs"
    return study


@pytest.fixture(scope="module")
def study(new_checkout):
    page = (ROOT / "docs/python.md").read_text()
    reader = next(b for b in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "Reader(" in b)
    config = next(b for b in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL) if "readers" in b)
    config = yaml.safe_load(config) | {
        "data_dir": "my {data}",
        "pipelines": {"best": {"clues": "faulty:clues", "p_pass": "faulty:p_pass"}},
    }
    config["corpora"][0]["characters"] = "{fixes}.csv"
    study = importing(new_checkout(), config)
    study.write("chat_logs.py", reader)
    study.write("faulty.py", FAULTY_STEPS)
    study.write("my {data}/{fixes}.csv", "work,character,gender\npump,Mary,male\n")
    for name in [*NAMES, *FAULTS]:
        study.write(f"my {{data}}/chats/{name}.irc", TALK)
    if sys.platform == "linux":  # macOS allows only UTF-8
        study.write("my {data}/chats/caf\udce9.irc", TALK)
    study.output = study.snakemake("sp_report")
    study.scores = {
        row["work"].removeprefix("'"): row
        for row in rows_of(study.folder / "parts/results/bechdel/chats/best/scores.csv")
    }
    return study


def test_the_manuals_reader_and_module_give_a_report_under_the_prefix(study):
    assert study.scores["pump"]["kind"] == "chat"
    assert (study.folder / "parts/results/report/pages/bechdel-chats.work.pump.html").exists()
    assert not (study.folder / "results").exists()
    assert "Unreadable (best): bug in reading" in study.output


def test_any_name_will_do(study):
    assert [study.scores[name]["score"] for name in NAMES] == ["0", "3", "3", "3", "3"]
    assert sys.platform != "linux" or study.scores["caf?"]["score"] == "3"


@pytest.mark.parametrize("name", FAULTS)
def test_a_bug_or_a_crash_costs_one_file_of_a_shard(study, name):
    row = study.scores[name]
    assert (row["status"], row["score"]) == ("unreadable", "")
    assert ("KeyError: 'oops'" if "bug" in name else "died (exit status 3)") in row["reason"]


def test_a_touch_reruns_nothing(study):
    for file in (study.folder / "my {data}").rglob("*"):
        file.touch()
    assert study.stale_jobs("sp_report", "--max-checksum-file-size", "1") == set()


def test_every_job_of_the_sample_takes_the_prefix_and_asks_for_memory_and_time(fresh):
    planned = importing(fresh, {}).snakemake("sp_all", "--dry-run")
    jobs = re.findall(r"^(?:local)?rule (?!sp_all:)", planned, re.MULTILINE)
    assert len(jobs) > 25
    assert len(re.findall(r"resources: (?=.*mem_mb=).*runtime=", planned)) == len(jobs)
    assert not re.search(r"[ ,]results/", planned)
