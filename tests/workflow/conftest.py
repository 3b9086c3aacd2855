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
    """A copy of the project, library included, in which the real workflow runs."""

    folder: Path

    @classmethod
    def made_in(cls, folder):
        for name in ("src", "workflow", "envs", "profiles"):
            shutil.copytree(ROOT / name, folder / name)
        for name in ("Snakefile", "config.yaml"):
            shutil.copy(ROOT / name, folder)
        return cls(folder)

    def start(self, *arguments, **overrides):
        if overrides:
            (self.folder / "overrides.yaml").write_text(yaml.safe_dump(overrides))
            arguments = (*arguments, "--configfile", "overrides.yaml")
        return subprocess.Popen(
            [BIN / "snakemake", *arguments, *([] if "--cores" in arguments else ["--cores", "8"])],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(self.folder / "src")},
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

    def stale_rules(self, **overrides):
        output = self.snakemake("--dry-run", **overrides)
        return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE)) - {"all"}


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The default run, in a folder with a space in its name. Tests must not change it."""
    checkout = Checkout.made_in(tmp_path_factory.mktemp("run") / "my study")
    checkout.output = checkout.snakemake()
    return checkout


@pytest.fixture
def fresh(tmp_path):
    """A checkout in which nothing has run."""
    return Checkout.made_in(tmp_path / "fresh")


@pytest.fixture
def checkout(finished, tmp_path):
    """The finished run, put back afterwards as it was."""
    shutil.copytree(finished.folder, tmp_path / "saved")
    yield finished
    shutil.rmtree(finished.folder)
    shutil.copytree(tmp_path / "saved", finished.folder)
