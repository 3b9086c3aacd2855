"""A study gives the same tables however the package is installed and wherever its jobs run."""

import os
import re
import shutil
import site
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pandas as pd
import pytest
import yaml
from examples import ROOT, assert_same_tables, rows_of

PLAY = "ACT I\n\nSCENE 1. A shed.\n\n" + "ANNA. Is the pump still leaking?\n\nMARY. It has been since dawn.\n\n" * 20  # fmt: skip
CORPORA = [{"name": "plays", "kind": "play", "path": "plays", "voices_of": ["pump"]}]
TABLES = "results/bechdel/plays/best"
# Nothing may lead Python to the checkout.
ENVIRONMENT = {**os.environ, "PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}


def run(*line, cwd=None):
    subprocess.run(list(map(str, line)), cwd=cwd, env=ENVIRONMENT, check=True)


def with_a_play(folder):
    (folder / "data/plays").mkdir(parents=True)
    (folder / "data/plays/pump.txt").write_text(PLAY)
    return folder


def installed(package, folder):
    """Install the package alone, in an environment that borrows this one's libraries."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--quiet", "--no-deps", "--no-compile", package)  # fmt: skip
    (own,) = folder.glob("lib/*/site-packages")
    (own / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    return folder / "bin/speakingparts"


@pytest.fixture(scope="module", params=["wheel", pytest.param("git", marks=pytest.mark.deployment)])
def program(request, tmp_path_factory):
    folder, package = tmp_path_factory.mktemp(request.param), f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)  # fmt: skip
        (package,) = folder.glob("*.whl")
    return installed(package, folder / "venv")


def test_an_installed_package_has_every_file_of_ours(program):
    def files(folder):
        found = (file.relative_to(folder) for file in folder.rglob("[!.]*") if file.is_file())
        return {file for file in found if "__pycache__" not in file.parts}

    (package,) = program.parents[1].glob("lib/*/site-packages/speakingparts")
    bundled = {Path("bundled/workflow", file) for file in files(ROOT / "workflow")}
    assert files(ROOT / "src/speakingparts") | bundled <= files(package)


def test_an_installed_package_scores_a_file_and_runs_a_study(program, tmp_path):
    run(program, "init", "study", cwd=tmp_path)
    study, lines = with_a_play(tmp_path / "study"), "results/stages/plays-pump/lines.parquet"
    config = yaml.safe_load((study / "config.yaml").read_text()) | {"corpora": CORPORA}
    (study / "config.yaml").write_text(yaml.safe_dump(config))
    run(program, "run", f"{TABLES}/scores.csv", lines, cwd=study)
    run(program, "bechdel", "data/plays/pump.txt", "--out", "out", cwd=study)

    (row,) = rows_of(study / TABLES / "scores.csv")
    assert (row["kind"], row["score"]) == ("play", "3")
    assert rows_of(study / "out/scores.csv") == [row]
    assert rows_of(study / TABLES / "exchanges.csv")[0]["heading"] == "ACT I, SCENE 1"
    assert len(pd.read_parquet(study / lines)) == 40


def test_an_installed_package_serves_the_review_page(program, tmp_path):
    line = [program, "review", "--no-browser", "--port", "0", "--edits", "edits.json"]
    with subprocess.Popen(line, cwd=tmp_path, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:  # fmt: skip
        try:
            address = server.stdout.readline().split()[-1]
            get = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
            files = re.findall(r'(?:href|src)="(/[^"]+\.(?:css|js))', get(address).read().decode())
            assert {Path(file).suffix for file in files} == {".css", ".js"}
            assert all(get(urljoin(address, file)).read() for file in files)
        finally:
            server.kill()


@pytest.mark.deployment
def test_conda(new_checkout):
    assert shutil.which("conda"), "It needs conda on the path"
    local, in_conda = new_checkout(), new_checkout()
    for checkout, options in ((local, ()), (in_conda, ("--sdm", "conda"))):
        with_a_play(checkout.folder)
        output = checkout.snakemake(f"{TABLES}/scores.csv", *options, corpora=CORPORA)
    assert "Activating conda environment" in output
    assert_same_tables(in_conda.folder / "results", local.folder / "results")


@pytest.mark.deployment
def test_slurm():
    subprocess.run([ROOT / "scripts/try_slurm.sh"], check=True)


@pytest.mark.slow
def test_one_core_and_snakemakes_own_report(fresh, finished):
    fresh.snakemake("--cores", "1")
    assert_same_tables(fresh.folder / "results", finished.folder / "results")
    fresh.snakemake("--report", "snakemake.html")
    assert "score_works" in (fresh.folder / "snakemake.html").read_text()
