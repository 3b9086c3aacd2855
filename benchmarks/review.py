"""Time the review page in Chromium: from a drop to the verdict, and from an edit to the new one.

Usage: python benchmarks/review.py DATA_DIR [FILE...]

Without files, it takes the PDFs of films/pdf and two long novels. Each FILE is under DATA_DIR.

The server is the real command, started afresh, and it has come to rest before the first
drop. Times are on the clock, with the server's processor time beside them.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

NOVELS = ("novels/thesis/emma.txt", "novels/hard/the_moonstone.txt")
EDITS = 5
IDLE_PERCENT = 3
# Sets the lead's gender, and resolves once the findings that follow have been drawn.
EDIT = """() => new Promise((resolve) => {
    const start = performance.now();
    const stop = () => resolve(performance.now() - start);
    const done = () => requestAnimationFrame(() => setTimeout(stop));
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


def processor_seconds(server: psutil.Process) -> float:
    """Return what the server has used so far."""
    return sum(server.cpu_times()[:2])


def measure(page: Page, address: str, file: Path, server: psutil.Process) -> str:
    """Open a file and edit it, and return its row of the table."""
    page.goto(address)
    started, used = time.perf_counter(), processor_seconds(server)
    page.get_by_label("Choose files").set_input_files(file)
    page.wait_for_selector("#verdict")
    drop, drop_used = time.perf_counter() - started, processor_seconds(server) - used
    page.wait_for_load_state()
    page.get_by_role("tab", name="Characters").click()
    edits, used = [], processor_seconds(server)
    for _ in range(EDITS):
        edits.append(page.evaluate(EDIT) / 1000)
        while not page.evaluate(TEXT_FOLLOWED):
            time.sleep(0.1)
    edit_used = (processor_seconds(server) - used) / EDITS
    return (
        f"| {file.name} | {drop:.2f} | {drop_used:.2f} "
        f"| {statistics.median(edits):.2f} | {max(edits):.2f} | {edit_used:.2f} |"
    )


def main(data_dir: Path, names: list[str]) -> None:
    """Print a table, in seconds. An edit's processor time includes the text, which comes later."""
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
                print(
                    "| File | Drop to verdict | Processor | Edit to verdict | Slowest | Processor |"
                )
                print("|---|---|---|---|---|---|")
                for file in files:
                    print(measure(page, address, file, server), flush=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
