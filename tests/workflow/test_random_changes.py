"""Whatever is done to a study between runs, its results are those of a run from nothing."""

import os
import random
import shutil
import signal
import time

import psutil
import pytest
import yaml
from examples import assert_same_tables, rows_of
from in_process import invoke

import speakingparts

TABLES = "results/bechdel/show/best"
TALK = "QUILL: Is the pump still leaking?\nVOSK: It has been since dawn.\nTARN: Oh dear.\nDREXLER: Hm.\n"
SHOWN = "TARN: Where is Quill? She has her tools.\nDREXLER: Vosk said she built it herself.\n"


class Study:
    """Episodes of a series. Only some show that Quill and Vosk are women, so all hang together."""

    def __init__(self, checkout, chance):
        self.checkout, self.chance = checkout, chance
        self.show = checkout.folder / "data/show"
        corpus = {"name": "show", "kind": "transcript", "path": "show", "characters": "fixes.csv"}
        self.config = {"corpora": [corpus], "name_tables": [], "rules": {"least_words": 5}}
        checkout.write("data/fixes.csv", "character,gender\nTARN,male\n")
        checkout.write("data/show/plain.txt", TALK)
        for _ in range(4):
            self.add()

    def run(self):
        self.checkout.snakemake(f"{TABLES}/scores.csv", **self.config)

    def add(self):
        self.checkout.write(self._new_name(), f"[Shed]\n{SHOWN * self.chance.randint(2, 4)}{TALK}")

    def edit(self):
        episode = self._episode()
        episode.write_text(f"[Yard]\nTARN: {self.chance.random()}\n{episode.read_text()}")

    def backdate(self):
        self.checkout.replace_with_older(self._episode(), "dawn", f"dawn {self.chance.random()}")

    def backdate_corrections(self):
        gender = rows_of(self.checkout.folder / "data/fixes.csv")[0]["gender"]
        other = "female" if gender == "male" else "male"
        self.checkout.replace_with_older("data/fixes.csv", f",{gender}\n", f",{other}\n")

    def rename(self):
        self._episode().rename(self._new_name())

    def delete(self):
        self._episode().unlink()

    def change_a_setting(self):
        self.config["rules"]["least_words"] = self.chance.randint(11, 12)

    def kill_a_run(self):
        """Kill only Snakemake, and while a job is at work. The job has to end with it."""
        self.add()
        rule = self.chance.choice(["read_works", "find_series", "score_works"])
        shutil.rmtree(logs := self.checkout.folder / "results/logs")
        run = self.checkout.start(f"{TABLES}/scores.csv", **self.config)
        while not any(logs.glob(f"{rule}/*")):
            assert run.poll() is None, run.stdout.read()
            time.sleep(0.01)
        jobs = psutil.Process(run.pid).children(recursive=True)
        os.kill(run.pid, signal.SIGKILL)
        run.communicate()  # returns once every process that shares its output has ended
        assert jobs and "Done in" not in next(logs.glob(f"{rule}/*")).read_text()

    def _episode(self):
        return self.chance.choice(sorted(self.show.glob("episode*")))

    def _new_name(self):
        return self.show / f"episode {{{self.chance.randrange(10**6)}}}.txt"


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))]
)
def test_after_random_changes_the_results_are_those_of_a_run_from_nothing(seed, new_checkout):
    chance = random.Random(seed)
    study = Study(new_checkout(), chance)
    study.run()
    changes = [study.add, study.edit, study.rename, study.delete, study.change_a_setting]
    for change in chance.sample([*changes, study.kill_a_run], k=6):
        change()
    study.run()
    # These come last and alone, or the rerun after another change would hide a miss.
    for change in chance.sample([study.backdate, study.backdate_corrections], k=2):
        change()
    study.run()

    folder, clean = study.checkout.folder, new_checkout()
    shutil.copytree(folder / "data", clean.folder / "data")
    clean.snakemake(f"{TABLES}/scores.csv", **study.config)
    assert_same_tables(folder / TABLES, clean.folder / TABLES, tolerance=0)
    assert_all_front_ends_pool_the_episodes(study)


def assert_all_front_ends_pool_the_episodes(study):
    folder = study.checkout.folder
    study.checkout.write("own.yaml", yaml.safe_dump({"rules": study.config["rules"]}))
    options = "--config", "own.yaml", "--characters", "data/fixes.csv", "--out", "out"
    invoke("bechdel", "data/show", *options, cwd=folder)
    for table in ("scores.csv", "characters.csv", "exchanges.csv"):
        assert rows_of(folder / TABLES / table) == rows_of(folder / "out" / table)

    def women(work):
        return {c.name for c in work.characters if c.gender == "female"}

    rows = rows_of(folder / TABLES / "characters.csv")
    by_workflow = {r["character"] for r in rows if (r["work"], r["gender"]) == ("plain", "female")}
    assert women(speakingparts.read(study.show / "plain.txt")) == set()
    assert by_workflow >= women(speakingparts.read_all(study.show)[-1]) == {"QUILL", "VOSK"}
