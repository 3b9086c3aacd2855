import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from speakingparts import Turn, Work
from speakingparts.edits.applying import apply_edits
from speakingparts.edits.carrying import carried_over
from speakingparts.edits.scopes import scope_of
from speakingparts.model.anchors import AnchoredPassage, SpokenIndex
from speakingparts.model.edits import GiveLine, Merge, RuleOn, SetGender

GARAGE = """\
INT. GARAGE - DAY

OKORO
That gearbox will not last until the weekend.

RUTH
Order another from the breaker in town, then.

OKORO
Yes.
"""


def said(*lines, name="talk", speakers=("ANN", "BEA")):
    turns = [Turn(name, 1, 0, speakers[i % len(speakers)], text, i) for i, text in enumerate(lines)]
    return Work(name, "chat", turns=turns)


def found(old, position, new):
    return SpokenIndex.of(said(*new)).find(AnchoredPassage.of(said(*old), position, position))


@given(
    st.lists(st.sampled_from(["Yes.", "No.", "...", "Yes, no.", "Is it so very late?"]), min_size=1)
)
def test_every_turn_is_found_in_its_own_text_however_often_it_is_said(lines):
    assert [found(lines, i, lines) for i in range(len(lines))] == [
        (i, i) for i in range(len(lines))
    ]


LATE, COLD, BED = "Is it very late by your watch?", "Are you cold in that coat?", "Go to bed, then."
FIRE = "I shall light the fire for us."


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (["A new first line.", LATE, "Yes.", BED, COLD, "Yes.", FIRE], (5, 5)),
        ([COLD, "Yes.", FIRE, LATE, "Yes.", BED], (1, 1)),
        ([LATE, "Yes.", BED, COLD, "YES!", "Then put on another."], (4, 4)),
        ([LATE, "Yes.", BED], None),
        ([LATE, "Yes.", BED, COLD, "Yes, a little.", FIRE], None),
    ],
    ids=["shifted", "moved", "answer rewritten", "cut", "rewritten"],
)
def test_a_short_line_is_known_by_its_neighbours(new, expected):
    assert found([LATE, "Yes.", BED, COLD, "Yes.", FIRE], 4, new) == expected


def test_a_refrain_that_lost_one_of_its_copies_is_not_guessed_at():
    refrain = [LATE, "Yes.", FIRE]
    assert found(refrain * 2, 4, [BED, *refrain * 2]) == (5, 5)
    assert found(refrain * 2, 4, refrain) is None


def test_a_long_line_is_found_anywhere_and_however_it_is_divided():
    new = [BED, "Is it very late", "by your watch?", FIRE]
    assert found([COLD, LATE, "Yes."], 1, new) == (1, 2)


def test_edits_carry_over_to_another_name_format_and_wrapping(pipeline, lock, read, who):
    edits = [
        SetGender.of(lock, who(lock, "OKORO"), "female"),
        GiveLine.of(lock, lock.turns[5], "OKORO"),
        RuleOn.of(lock, (0, 3), "about a man"),
    ]
    lines = ["INT. KITCHEN - DAY", "", f"{'':20}PETER", f"{'':10}A scene that is new.", ""]
    for turn in lock.turns:
        lines += [
            f"{'':20}{turn.speaker}",
            textwrap.indent(textwrap.fill(turn.text, 20), " " * 10),
            "",
        ]
    draft = pipeline.edit(read("\r\n".join(lines), "final (2).txt"), edits)
    assert [outcome.fits for outcome in draft.edits] == [True, True, True]
    assert draft.turns[6].speaker == "OKORO"
    assert [(ruling.first_turn, ruling.last_turn) for ruling in draft.rulings] == [(1, 4)]


def test_an_exchange_whose_words_changed_is_reported(pipeline, lock, read, script):
    edit = RuleOn.of(lock, (0, 3), "passes")
    draft = pipeline.edit(read(script.replace("we open", "your brother opens")), [edit])
    assert draft.rulings == () and not draft.edits[0].applied
    assert draft.notes[-1].startswith("An edit no longer fits, and is kept: The exchange “Has the")


@pytest.mark.parametrize("name", ["garage.fountain", "lock.fountain"])
def test_another_script_with_the_same_people_shares_no_edit(pipeline, lock, read, who, name):
    edit = SetGender.of(lock, who(lock, "OKORO"), "female")
    other = pipeline.edit(read(GARAGE, name), [edit])
    assert who(other, "OKORO").gender == "unknown"
    assert other.edits == ()


def test_edits_can_be_carried_to_a_draft_that_is_wholly_rewritten(pipeline, lock, read, who):
    edits, rewritten = (
        [SetGender.of(lock, who(lock, "OKORO"), "female")],
        read(GARAGE, "v2.fountain"),
    )
    edits += carried_over(edits, lock, rewritten)
    assert who(pipeline.edit(rewritten, edits), "OKORO").gender == "female"
    assert carried_over(edits, lock, rewritten) == []


def episode(number, *guests):
    lines = [f"Line {line} of episode {number}." for line in range(12)]
    return said(*lines, name=f"e{number}", speakers=("OKORO", "VASHKA", *guests))


def test_an_answer_about_a_character_holds_in_all_episodes_even_later_ones(who):
    first, second, later = episode(1, "SAM"), episode(2), episode(3, "SAM")
    film = said(LATE, COLD, name="film", speakers=("SAM", "JO"))
    scope = scope_of(first, "series", [first, second, film])
    edits = [SetGender.of(first, who(first, "SAM"), "female", scope)]
    genders = [who(apply_edits(work, edits), "SAM").gender for work in (first, later, film)]
    assert genders == ["female", "female", "unknown"]
    assert apply_edits(second, edits).notes == ()


def test_a_merge_renames_in_an_episode_that_has_only_one_of_the_names(who):
    first, second = episode(1, "SAM", "THE PILOT"), episode(2, "THE PILOT")
    merge = Merge.of(
        first, who(first, "THE PILOT"), who(first, "SAM"), scope_of(first, "series", [second])
    )
    assert apply_edits(second, [merge]).turns[2].speaker == "SAM"
