import threading
from dataclasses import dataclass

import pytest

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
