"""A series as a fan site gives it: episodes by production number, with their tables beside them."""

import pytest

from speakingparts.study.survey import survey

pytestmark = pytest.mark.real_data


@pytest.mark.parametrize("folder", ["tv/ds9", "tv/ds9/episodes"])
def test_init_finds_the_episodes_their_seasons_and_their_genders(folder, data_dir):
    [found] = survey(data_dir / folder)
    assert (found.kind, len(found.files), found.path.name) == ("transcript", 173, "episodes")
    assert (found.metadata.name, found.characters.name) == ("episodes.csv", "genders.csv")
