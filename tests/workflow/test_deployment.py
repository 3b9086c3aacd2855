"""The sample gives the same tables however it is installed and wherever it runs."""

import shutil
import subprocess
import sys

import pytest
from examples import ROOT, assert_same_tables

pytestmark = pytest.mark.deployment


def run(*line, cwd=None):
    subprocess.run(list(map(str, line)), cwd=cwd, check=True)


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    yield folder / "bin"
    shutil.rmtree(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package(source, venv, finished, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(venv / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run(venv / "pip", "uninstall", "--quiet", "--yes", "speakingparts")
    run(venv / "pip", "install", "--quiet", "--constraint", ROOT / "requirements.lock", package)
    run(venv / "speakingparts", "init", "study", cwd=tmp_path)
    run(venv / "speakingparts", "run", cwd=tmp_path / "study")
    assert_same_tables(tmp_path / "study/results", finished.folder / "results")


def test_conda(fresh, finished):
    assert "Activating conda environment" in fresh.snakemake("--sdm", "conda")
    assert_same_tables(fresh.folder / "results", finished.folder / "results")


def test_slurm():
    run(ROOT / "scripts/try_slurm.sh")


def test_one_core_and_snakemakes_own_report(fresh, finished):
    fresh.snakemake("--cores", "1")
    assert_same_tables(fresh.folder / "results", finished.folder / "results")
    fresh.snakemake("--report", "snakemake.html")
    assert "score_works" in (fresh.folder / "snakemake.html").read_text()
