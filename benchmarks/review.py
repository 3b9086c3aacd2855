"""Time the review page in Chromium: from a drop to the verdict, on to the voices, and an edit.

Usage: python benchmarks/review.py DATA_DIR [FILE...]

Without files, it takes the PDFs of films/pdf and two long novels. Each FILE is under DATA_DIR.

The server is the real command, started afresh, and it has come to rest before the first
drop. Each time is on the clock, with the server's processor time after it in brackets.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

NOVELS = ("novels/thesis/emma.txt", "novels/hard/the_moonstone.txt")
EDITS = 5
IDLE_PERCENT = 3
# Sets the lead's gender, and resolves once the findings that follow have been drawn.
EDIT = """() => new Promise((resolve) => {
    const done = () => requestAnimationFrame(() => setTimeout(resolve));
    document.addEventListener("refreshed", done, { once: true });
    const select = document.querySelector("#cast select");
    select.value = select.value === "female" ? "male" : "female";
    select.dispatchEvent(new Event("change", { bubbles: true }));
})"""
TEXT_FOLLOWED = """() => {
    const { value } = document.querySelector("#cast select");
    const name = document.querySelector("#cast b").textContent;
    const label = [...document.querySelectorAll(".speaker b")].find((b) => b.textContent === name);
    return label.parentElement.classList.contains(value);
}"""


def measure(page: Page, address: str, file: Path, server: psutil.Process) -> str:
    """Open a file, wait for its voices and edit it. Return its row of the table."""

    def timed(act: Callable[[], object]) -> tuple[float, float]:
        started, used = time.perf_counter(), sum(server.cpu_times()[:2])
        act()
        return time.perf_counter() - started, sum(server.cpu_times()[:2]) - used

    def drop() -> None:
        page.get_by_label("Choose files").set_input_files(file)
        page.wait_for_selector("#verdict")

    page.goto(address)
    times = [timed(drop), timed(lambda: page.wait_for_selector(".portrait", state="attached"))]
    page.locator("#characters-tab").click()
    edits = []
    for _ in range(EDITS):
        edits.append(timed(lambda: page.evaluate(EDIT)))
        while not page.evaluate(TEXT_FOLLOWED):
            time.sleep(0.1)
    times += [statistics.median_low(edits), max(edits)]
    return " | ".join(["", file.name, *(f"{clock:.2f} ({used:.2f})" for clock, used in times), ""])


def main(data_dir: Path, names: list[str]) -> None:
    """Print a table, in seconds."""
    pdfs = [] if names else sorted((data_dir / "films/pdf").glob("*.pdf"))
    files = [*pdfs, *(data_dir / name for name in names or NOVELS)]
    program = Path(sys.executable).with_name("speakingparts")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        line = [program, "review", "--no-browser", "--port", "0", "--edits", f"{folder}/edits.json"]
        with psutil.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().split()[-1]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.set_default_timeout(300_000)
                page.goto(address)
                while server.cpu_percent(interval=1) > IDLE_PERCENT:
                    pass
                print("| File | Drop to verdict | Verdict to voices | Edit to verdict | Slowest |")
                print("|---|---|---|---|---|")
                for file in files:
                    print(measure(page, address, file, server).strip(), flush=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
