"""Gender on works that the shipped weights were not fitted on. docs/results.md has the figures."""

import pytest

from speakingparts.characters.casts.credits import read_casts
from speakingparts.characters.dialogue_clues import add_dialogue_clues
from speakingparts.pipeline import Pipeline
from speakingparts.study.gender import gold
from speakingparts.study.gender.fitting import by_lines, examples_of, fit, marked

pytestmark = pytest.mark.real_data


def test_a_series_whose_people_go_by_surname(data_dir):
    shares = by_lines(marked(gold.pooled(gold.series(data_dir / "tv/ds9"))))
    assert shares["right"] >= 0.955 and shares["women's right"] >= 0.9 and shares["wrong"] <= 0.015


def test_plays_as_text(data_dir):
    assert by_lines(marked(gold.plays_as_text(data_dir / "plays")))["right"] >= 0.91


@pytest.mark.slow
def test_screenplays_without_their_cast_lists(data_dir):
    """The shipped weights have seen these films, so this fits on half of a sample."""
    casts = read_casts(data_dir / "films/cast.csv")
    files = [file for file in sorted((data_dir / "films/scripts").iterdir()) if file.stem in casts]
    works = [add_dialogue_clues(Pipeline().parse(file)) for file in files[::10]]
    films = [gold.by_cast(work, casts[work.name]) for work in works]
    weights = fit(example for film in films[::2] for example in examples_of(film))
    shares = by_lines(marked(films[1::2], weights))
    assert shares["right"] >= 0.96 and shares["wrong"] <= 0.015
