import pytest
from examples import said, screenplay

from speakingparts import Pipeline
from speakingparts.errors import InputError
from speakingparts.files.lines import lines_of
from speakingparts.readers.screenplay.indentation import (
    ScreenplaySettings,
    has_logical_order,
    has_regular_indentation,
    label_lines,
)
from speakingparts.readers.screenplay.shapes import Label

SETTINGS = ScreenplaySettings()
SCRIPT = """
    INT. SHED - DAY
    Ann oils a hinge.
    ANN: Hold this. (beat) Higher.
    BEA (O.S.): I am.
    The door falls off.
    ANN (CONT'D): Lower, then.
    THE YARD
    BEA: Tea?
"""


def labels_of(text):
    return "".join(label_lines(lines_of(text), SETTINGS))


@pytest.mark.parametrize("indents", [(0, 10, 16, 22), (15, 25, 30, 37)])
def test_lines_are_labelled_by_the_rank_of_their_indentation(indents):
    assert labels_of(screenplay(SCRIPT, indents)) == "SNCDMDCDNCDSCD"


def test_cues_are_found_in_a_script_without_parentheticals_or_with_transitions():
    text = screenplay("INT. A\nANN: Hi.\nBEA: Ho.") + " " * 55 + "CUT TO:\n"
    assert labels_of(text) == "SCDCDM"


@pytest.mark.parametrize("footer", ["", "Back to the list of scripts\n"])
def test_a_stray_line_is_no_level_of_indentation(footer):
    title = " " * 40 + "THE SHED\n"
    flat, flush = (screenplay(SCRIPT, (10, 10, 10, cue)) * 30 + footer for cue in (10, 25))
    assert "C" not in labels_of(title + flat)
    assert labels_of(title + flush).startswith("MSDCDDDCD")


def test_turns_know_their_speaker_scene_and_place(save):
    text = screenplay(SCRIPT).replace("\n", "\r\n")
    work = Pipeline("published").parse(save("shed.txt", text))
    assert [speaker for speaker, _ in said(work)] == ["ANN", "ANN", "BEA", "ANN", "BEA"]
    assert [(t.scene, t.sub_scene) for t in work.turns] == [(1, 1)] * 3 + [(1, 2), (2, 0)]
    assert all(text[turn.start : turn.end] == turn.text for turn in work.turns)
    assert text.split("\n")[work.turns[0].line - 1].strip() == "Hold this."


def test_a_script_in_which_this_parser_finds_little_is_not_called_an_outline(save):
    text = screenplay(SCRIPT) + "The pump leaks on, and nobody minds it.\n" * 400
    with pytest.raises(InputError, match="Next to no dialogue was found: the published parser"):
        Pipeline("published").parse(save("sparse.txt", text), "screenplay")


def test_a_script_without_indentation_is_unreadable(save):
    with pytest.raises(InputError, match="No dialogue"):
        Pipeline("published").parse(save("flat.txt", screenplay(SCRIPT, (0, 0, 0, 0))))


def test_the_first_sanity_check_wants_few_indentations():
    regular = screenplay(SCRIPT)
    ragged = "".join(" " * (i % 9) + line for i, line in enumerate(regular.splitlines(True) * 3))
    assert has_regular_indentation(lines_of(regular), SETTINGS)
    assert not has_regular_indentation(lines_of(ragged), SETTINGS)


@pytest.mark.parametrize(
    ("labels", "logical"),
    [("SNCMDCD", True), ("SND", False), ("SCN", False), ("SCD" * 19 + "SD", True), ("CSCD", True)],
)
def test_the_second_sanity_check_wants_a_logical_order_after_the_title_page(labels, logical):
    assert has_logical_order([Label(label) for label in labels], SETTINGS) is logical
