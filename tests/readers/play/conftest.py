import textwrap

import pytest

from speakingparts import Pipeline


@pytest.fixture
def play(save):
    """Read an indented example, whose kind has to be detected."""

    def read(text, name="loft.txt"):
        work = Pipeline().read(save(name, textwrap.dedent(text).lstrip("\n")))
        assert work.kind == "play"
        return work

    return read
