import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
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
