"""Plays from Project Gutenberg, and their editions in TEI."""

import re
from collections import Counter, defaultdict
from itertools import groupby

import pytest

from speakingparts import Pipeline

pytestmark = pytest.mark.real_data

EARNEST = [
    "plays/text/wilde-the-importance-of-being-earnest.txt",
    "formats/plays/earnest.gutenberg.html",
]


def openings(work):
    """Return who says each speech of six words or more, by those words."""
    speeches = (
        (speaker, re.findall("[a-z]+", " ".join(turn.text for turn in turns).lower()))
        for speaker, turns in groupby(work.turns, key=lambda turn: turn.speaker)
    )
    return {tuple(words[:6]): speaker for speaker, words in speeches if len(words) >= 6}


def test_the_text_has_the_speakers_of_the_tei_edition(data_dir):
    agreed = compared = plays = 0
    for edition in sorted((data_dir / "plays/tei").glob("*.xml")):
        gold = Pipeline().parse(edition)
        assert gold.kind == "play" and len(gold.turns) > 50
        text = data_dir / "plays/text" / f"{edition.stem}.txt"
        if text.exists():
            work = Pipeline().parse(text)
            assert work.kind == "play"
            found, paired = openings(work), defaultdict(Counter)
            for words, speaker in openings(gold).items():
                if words in found:
                    paired[speaker][found[words]] += 1
            agreed += sum(max(counts.values()) for counts in paired.values())
            compared += sum(counts.total() for counts in paired.values())
            plays += 1
    assert plays == 7 and compared > 3000
    assert agreed / compared >= 0.98


@pytest.mark.parametrize("file", EARNEST)
def test_earnest_passes_on_a_scene_between_two_of_its_women(data_dir, file):
    work = Pipeline().read(data_dir / file)
    verdict = Pipeline().score(work)
    assert verdict.score == 3
    assert set(verdict.women) == {"Cecily", "Gwendolen", "Lady Bracknell", "Miss Prism"}
    assert {turn.heading for turn in work.turns} == {"FIRST ACT", "SECOND ACT", "THIRD ACT"}
