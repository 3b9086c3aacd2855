"""Edits find their place in real scripts, from one file format to another."""

import pytest

import speakingparts
from speakingparts.bechdel.drafts import compare_drafts
from speakingparts.edits.scopes import Identity, scope_of
from speakingparts.model.anchors import Scope, SpokenIndex

pytestmark = pytest.mark.real_data


@pytest.mark.parametrize(
    ("ending", "least"), [(".fdx", 1), (".pdf", 0.99), ("_second_layout.pdf", 0.8)]
)
def test_a_line_is_found_in_another_format_and_never_in_the_wrong_place(data_dir, ending, least):
    folder = data_dir / "formats/screenplays"
    old, new = (speakingparts.read(folder / f"big_fish{end}") for end in (".fountain", ending))
    source, target = SpokenIndex.of(old), SpokenIndex.of(new)
    spans = {i: target.find(source.passage((i, i))) for i in range(len(old.turns))}
    found = {i: span[0] for i, span in spans.items() if span}
    assert Identity(new).is_in(Scope.of(old)) and len(found) >= least * len(spans)
    assert list(found.values()) == sorted(set(found.values()))
    verdicts = [speakingparts.score_bechdel(work) for work in (old, new)]
    comparison = compare_drafts(old, verdicts[0], new, verdicts[1])
    assert len(comparison.kept) > len(comparison.gained) + len(comparison.lost)


def test_a_series_covers_its_later_episodes_and_an_episode_no_other(data_dir):
    episodes = speakingparts.read_all(data_dir / "formats/transcripts/tbbt_season_4")
    series, alone = scope_of(episodes[0], "series"), Scope.of(episodes[0])
    assert all(Identity(episode).is_in(series) for episode in episodes)
    assert [one.name for one in episodes if Identity(one).is_in(alone)] == [episodes[0].name]
