"""The shell examples that open the manual's pages, run as they are written.

test_docs.py has those that need no process of their own, and scripts/try_slurm.sh the cluster's.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import time
from urllib.request import ProxyHandler, build_opener

import yaml
from examples import BIN, ROOT, SAMPLE, rows_of

ENVIRONMENT = {
    **os.environ,
    "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
    "PYTHONDONTWRITEBYTECODE": "",
    "MAKEFLAGS": "",
}


def opening_example(page):
    return re.search(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def run_example(page, folder):
    line = ["sh", "-ec", opening_example(page)]
    done = subprocess.run(line, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


def test_review_opens_its_page_in_the_browser(save, tmp_path):
    browser = save("browser", '#!/bin/sh\necho "$1" > draft && mv draft opened\n')
    browser.chmod(0o755)
    with subprocess.Popen(
        ["sh", "-c", f"exec {opening_example('checking.md')}"],
        cwd=tmp_path,
        env=ENVIRONMENT | {"BROWSER": str(browser), "XDG_DATA_HOME": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    ) as server:
        try:
            while not (tmp_path / "opened").exists():
                assert server.poll() is None
                time.sleep(0.05)
            get = build_opener(ProxyHandler({})).open
            leads_on = get((tmp_path / "opened").read_text().strip()).read().decode()
            assert b'type="file"' in get(leads_on.split('href="')[1].partition('"')[0]).read()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_two_commands_take_a_folder_of_episodes_to_a_report(save, tmp_path):
    talk = (
        "[Galley]\nANNA: Is the pump still leaking?\nMARY: It has been since dawn.\nTOM: Oh dear.\n"
    )
    for name in ("pilot", "storm"):
        save(f"Café no. 9/{name}.txt", talk)
    run_example("corpus.md", tmp_path / "Café no. 9")
    (page,) = tmp_path.glob("*/results/report/pages/groups-*.html")
    assert "Too few speakers" in page.read_text()


def test_make_fetches_a_corpus_and_analyses_it(fresh, save):
    """A folder stands in for the hosts, and this environment for the one that `make` installs."""
    story = min(SAMPLE.glob("novels/*.txt")).read_bytes()
    mirror = save("mirror/novels/failing/story.txt", story).parents[2]
    row = f"failing-novels,novels/failing/story.txt,x,sha256:{hashlib.sha256(story).hexdigest()}"
    table = save("downloads.csv", f"corpus,path,url,checksum\n{row}\n")
    config = yaml.safe_load((ROOT / "config.yaml").read_text())
    config["fetch"] |= {"mirror": str(mirror), "downloads": str(table)}
    config["corpora"] = [{"name": "failing-novels", "kind": "novel", "path": "novels/failing"}]
    fresh.write("config.yaml", yaml.safe_dump(config))
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, fresh.folder)
    fresh.write(".venv/.installed", "").with_name("bin").symlink_to(BIN)

    run_example("reproduce.md", fresh.folder)

    (row,) = rows_of(fresh.folder / "results/bechdel/failing-novels/best/scores.csv")
    assert (row["work"], row["status"]) == ("story", "scored")
    assert (fresh.folder / "results/report/index.html").exists()
