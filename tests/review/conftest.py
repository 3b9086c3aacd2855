import threading
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect
from review_page import Person

from speakingparts import Pipeline
from speakingparts.edits.file import EditsFile
from speakingparts.review import server
from speakingparts.review.library import Library
from speakingparts.review.server import create_app

SECRET = "known-to-the-tests"


@dataclass
class Served:
    """The real server, in a thread. `restart` gives it a library that has nothing open."""

    url: str
    port: int
    state: object
    secret: str = SECRET

    def restart(self, edits):
        self.state.library = Library(Pipeline(), EditsFile(edits))

    @property
    def library(self):
        return self.state.library


@pytest.fixture(scope="module")
def one_server():
    app = create_app(library=None, secret=SECRET)
    running = server.server_of(app)
    with server.listen(0) as listener:
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        port = listener.getsockname()[1]
        yield Served(f"http://127.0.0.1:{port}/", port, app.app.state)
        running.should_exit = True
        thread.join()


@pytest.fixture
def served(one_server, tmp_path):
    one_server.restart(tmp_path / "edits.json")
    return one_server


@pytest.fixture(scope="module")
def one_tab(browser):
    expect.set_options(timeout=30_000)
    context = browser.new_context()
    yield context.new_page()
    context.close()


@pytest.fixture
def me(one_tab, served):
    """Any error in a script, any alert, and any request to another address fails the test."""
    faults = []
    watchers = {
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda alert: faults.append(alert),
        "console": lambda line: "Content Security" in line.text and faults.append(line.text),
        "request": lambda one: f":{served.port}/" in one.url or faults.append(one.url),
    }
    for event, watcher in watchers.items():
        one_tab.on(event, watcher)
    one_tab.set_viewport_size({"width": 1200, "height": 700})
    one_tab.request.get(f"{served.url}?token={served.secret}")
    yield Person(one_tab, served)
    for event, watcher in watchers.items():
        one_tab.remove_listener(event, watcher)
    assert faults == []
