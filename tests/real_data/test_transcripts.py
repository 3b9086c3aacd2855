"""Transcripts as they were published."""

import pytest

from speakingparts import Pipeline

pytestmark = pytest.mark.real_data


def test_place_lines_are_the_scenes_of_deep_space_nine(data_dir):
    places = headings = found = 0
    for file in sorted((data_dir / "tv/ds9/episodes").iterdir())[::10]:
        work = Pipeline().parse(file)
        assert work.kind == "transcript"
        assert not {"Stardate", "Original Airdate"} & {c.name for c in work.characters}
        lines = file.read_text(encoding="utf-8", errors="replace").split("\n")
        marks = {line.strip("[] \r") for line in lines if line.startswith("[")}
        read = {turn.heading for turn in work.turns} - {""}
        places, headings, found = (
            places + len(marks),
            headings + len(read),
            found + len(marks & read),
        )
    assert found >= 0.97 * headings
    assert found >= 0.9 * places  # nobody speaks in some places


@pytest.mark.parametrize(
    ("name", "speakers", "turns"),
    [
        ("podcast_srt.srt", {"Travis", "Sarah", "Gilon"}, 10),
        ("podcast_vtt.vtt", {"Sarah", "Gillian"}, 2),
        ("podcast_json.json", {"Darth Vader", "Luke"}, 2),
    ],
)
def test_podcasts(data_dir, name, speakers, turns):
    work = Pipeline().parse(data_dir / "formats/transcripts" / name)
    assert {turn.speaker for turn in work.turns} == speakers
    assert len(work.turns) == turns
    assert all(turn.time for turn in work.turns)


def test_an_episode_has_the_same_speakers_as_text_and_in_a_table(data_dir):
    table = Pipeline().parse(data_dir / "tv/tbbt.csv")
    for number in (1, 12, 24):
        text = Pipeline().parse(data_dir / f"formats/transcripts/tbbt_season_4/4_{number}.txt")
        rows = [turn for turn in table.turns if turn.episode == f"Series 04 Episode {number:02}"]
        assert {t.speaker for t in text.turns} == {t.speaker for t in rows} - {"Like this"}
