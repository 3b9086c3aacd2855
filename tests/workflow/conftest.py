import os
import re
import shutil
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

    def snakemake(self, *arguments, check=True, **overrides):
        if overrides:
            (self.folder / "overrides.yaml").write_text(yaml.safe_dump(overrides))
            arguments = (*arguments, "--configfile", "overrides.yaml")
        done = subprocess.run(
            [BIN / "snakemake", "--cores", "8", *arguments],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(self.folder / "src")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert not check or done.returncode == 0, done.stdout[-6000:]
        return done.stdout

    def stale_rules(self, **overrides):
        output = self.snakemake("--dry-run", **overrides)
        return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE)) - {"all"}


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The default run, in a folder with a space in its name. Tests must not change it."""
    folder = tmp_path_factory.mktemp("run") / "my study"
    for name in ("src", "workflow", "envs"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, folder)
    checkout = Checkout(folder)
    checkout.output = checkout.snakemake()
    return checkout


@pytest.fixture
def checkout(finished, tmp_path):
    """The finished run, put back afterwards as it was."""
    shutil.copytree(finished.folder, tmp_path / "saved")
    yield finished
    shutil.rmtree(finished.folder)
    shutil.copytree(tmp_path / "saved", finished.folder)
