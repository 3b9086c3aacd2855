import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def save(tmp_path):
    """Write a file into the test's folder and return its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("SPEAKINGPARTS_DATA_DIR"):
        pytest.skip("SPEAKINGPARTS_DATA_DIR is not set")
    return Path(os.environ["SPEAKINGPARTS_DATA_DIR"])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one process."""
    for item in items:
        shared = "finished" if "finished" in item.fixturenames else item.path.name
        item.add_marker(pytest.mark.xdist_group(shared))
        if item.get_closest_marker("deployment") and not os.environ.get("SPEAKINGPARTS_DEPLOYMENT"):
            item.add_marker(pytest.mark.skip(reason="SPEAKINGPARTS_DEPLOYMENT is not set"))
        if item.get_closest_marker("slow") and not os.environ.get("SPEAKINGPARTS_SLOW"):
            item.add_marker(pytest.mark.skip(reason="SPEAKINGPARTS_SLOW is not set"))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A tab in which any error, and any request that leaves the disk, fails the test."""
    tab, faults = browser.new_page(), []
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    for event in ("pageerror", "requestfailed", "dialog"):
        tab.on(event, lambda fault: faults.append(fault))
    tab.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    yield tab
    tab.close()
    assert faults == []
