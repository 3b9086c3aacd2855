import pytest

from speakingparts.bechdel.drafts import compare_drafts
from speakingparts.model import Gender

BOAT = """
EXT. MOORING - DAWN

MARGARET
That narrowboat has slipped her stern line again.

RUTH
Fetch the boathook and we will haul it in together.

MARGARET
The boathook went over the weir last winter.
"""


@pytest.fixture
def first(script):
    return script.replace("OKORO", "MARGARET")


@pytest.fixture
def compare(pipeline, read):
    def of(old, new):
        before, after = read(old), read(new)
        return compare_drafts(before, pipeline.score(before), after, pipeline.score(after))

    return of


def test_a_scene_that_is_added_gains_an_exchange_and_moves_the_shares(compare, first):
    comparison = compare(first, BOAT + "\n" + first)
    assert [exchange.place.heading for exchange in comparison.gained] == ["EXT. MOORING - DAWN"]
    assert comparison.lost == () and [one.is_reworded for one in comparison.kept] == [False]
    changes = {share.character.name: share.change for share in comparison.shares}
    assert changes["MARGARET"] > 0 > changes["PETER"]
    assert comparison.genders[Gender.FEMALE][0] < comparison.genders[Gender.FEMALE][1]


def test_an_exchange_that_is_replaced_is_lost(compare, first):
    comparison = compare(first, BOAT + "\n" + first[first.index("EXT. TOWPATH") :])
    assert (len(comparison.gained), len(comparison.lost), comparison.kept) == (1, 1, ())


def test_a_reworded_exchange_is_kept_and_may_turn(compare, first):
    second = first.replace("the water", "your husband").replace("the gauge", "his temper")
    second = second.replace("we open", "he opens")
    comparison = compare(first, second)
    assert (comparison.old.score, comparison.new.score) == (3, 2)
    assert comparison.gained == comparison.lost == ()
    assert [one.is_reworded for one in comparison.turned] == [True]


def test_a_renamed_character_is_known_by_their_lines(compare, first):
    comparison = compare(first, first.replace("PETER", "HELEN"))
    [renamed] = [share for share in comparison.shares if share.old.name != share.new.name]
    assert (renamed.old.name, renamed.new.name, renamed.change) == ("PETER", "HELEN", 0)
    assert comparison.genders[Gender.MALE][1] == 0
