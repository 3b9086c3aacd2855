"""Take docs/review.png, on a script of the sample. It needs `chromium` on the path.

Usage: python scripts/screenshot_review.py
"""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
SCRIPT = ROOT / "workflow/sample/films/scripts/mile_forty.txt"
COLOURS = 128  # keeps the file small


def screenshot(address: str) -> bytes:
    """Open the script as a person would, and return the page as a PNG."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 760})
        page.goto(address)
        page.get_by_label("Choose files").set_input_files(SCRIPT)
        page.wait_for_selector(".here")
        return page.screenshot()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = Path(sys.executable).with_name("speakingparts")
        line = [program, "review", "--no-browser", "--port", "0", "--edits", f"{folder}/edits.json"]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            try:
                image = Image.open(io.BytesIO(screenshot(server.stdout.readline().split()[-1])))
            finally:
                server.terminate()
    image.convert("RGB").quantize(COLOURS).save(ROOT / "docs/review.png", optimize=True)
