import pytest
from examples import SAMPLE

import speakingparts
from speakingparts.config.schema import JudgeSettings
from speakingparts.study.judges.quiz import draw_quiz
from speakingparts.voices.lines import select_lines


@pytest.fixture(scope="session")
def lines():
    return select_lines([speakingparts.read(SAMPLE / "tv/night_ferry.csv")])


@pytest.fixture
def quiz(lines):
    return draw_quiz(lines, [("Marta", "Oliver")], JudgeSettings(lines_per_speaker=3))
