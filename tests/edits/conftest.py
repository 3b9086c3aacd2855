import pytest

from speakingparts import Pipeline

LOCK = """\
INT. LOCK KEEPER'S HUT - NIGHT

RUTH
Has the water come over the lower gate yet?

OKORO
Not yet, but the gauge is rising by the minute.

RUTH
Then we open the sluice before midnight.

OKORO
Yes.

EXT. TOWPATH - LATER

PETER
Did anybody remember to bring the long crank?

RUTH
Yes.

PETER
Good, because the short one snapped on Tuesday.

INT. SCHOOLROOM - YEARS EARLIER

YOUNG RUTH
One day I shall keep a lock of my very own.

PETER
You cannot even keep a pencil for a week.
"""


@pytest.fixture(scope="session")
def pipeline():
    return Pipeline()


@pytest.fixture
def script():
    return LOCK


@pytest.fixture
def read(pipeline, save):
    def read_text(text=LOCK, name="lock.fountain"):
        return pipeline.read(save(name, text))

    return read_text


@pytest.fixture
def lock(read):
    return read()


@pytest.fixture
def who():
    return lambda work, name: next(one for one in work.characters if one.name == name)
