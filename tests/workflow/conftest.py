import os
import re
import shutil
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml
from examples import BIN, ROOT


@dataclass
class Checkout:
    """A copy of the workflow, in which it really runs. `source` is where the library is."""

    folder: Path
    source: Path = ROOT / "src"

    @classmethod
    def made_in(cls, folder):
        for name in ("workflow", "envs", "profiles"):
            shutil.copytree(ROOT / name, folder / name)
        for name in ("Snakefile", "config.yaml"):
            shutil.copy(ROOT / name, folder)
        return cls(folder)

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def replace_with_older(self, name, old, new):
        """Change a file's text, and give it the date that it had, as `cp -p` and `unzip` may."""
        file = self.folder / name
        before, text = file.stat(), file.read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def start(self, *arguments, **overrides):
        if overrides:
            self.write("overrides.yaml", yaml.safe_dump(overrides))
            arguments = (*arguments, "--configfile", "overrides.yaml")
        return subprocess.Popen(
            [BIN / "snakemake", *arguments, *([] if "--cores" in arguments else ["--cores", "2"])],
            cwd=self.folder,
            # Without bytecode, each job would compile again whatever pip has not.
            env={**os.environ, "PYTHONPATH": str(self.source), "PYTHONDONTWRITEBYTECODE": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
        )

    def snakemake(self, *arguments, check=True, **overrides):
        run = self.start(*arguments, **overrides)
        output, _ = run.communicate()
        assert not check or run.returncode == 0, output[-6000:]
        return output

    def stale_jobs(self, *targets, **overrides):
        """The jobs that a run would start, by their logs, such as `read_works/films.best.000`."""
        output = self.snakemake(*targets, "--dry-run", **overrides)
        return set(re.findall(r"^ +log: .*results/logs/(.*)\.log$", output, re.MULTILINE))

    def stale_rules(self, *targets, **overrides):
        return {job.partition("/")[0] for job in self.stale_jobs(*targets, **overrides)}


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The default run, in a folder with a space in its name. Tests must not change it."""
    checkout = Checkout.made_in(tmp_path_factory.mktemp("run") / "my study")
    checkout.output = checkout.snakemake("--cores", "8")
    return checkout


@pytest.fixture(scope="session")
def new_checkout(tmp_path_factory):
    """Makes a checkout in which nothing has run."""
    return lambda: Checkout.made_in(tmp_path_factory.mktemp("fresh"))


@pytest.fixture
def fresh(new_checkout):
    return new_checkout()


@pytest.fixture
def checkout(finished, tmp_path):
    """The finished run, put back afterwards as it was."""
    shutil.copytree(finished.folder, tmp_path / "saved")
    yield Checkout(finished.folder)
    shutil.rmtree(finished.folder)
    shutil.move(tmp_path / "saved", finished.folder)
