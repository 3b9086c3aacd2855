import textwrap

import pytest
from examples import SAMPLE, parse_text, said, screenplay
from hypothesis import given
from hypothesis import strategies as st

import speakingparts
from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.readers.screenplay.parsers import by_neighbours, label_whole_lines

SCRIPT = """
    INT. SHED - DAY
    Ann oils a hinge while the rain comes in through the roof.
    ANN: Hold this. (beat) Higher.
    BEA (O.S.): I am.
    CLOSE ON THE DOOR
    It falls off.
    ANN (CONT'D): Lower, then.
    CUT TO:
    EXT. YARD - DAY
    BEA: Tea?
"""
SAID = [
    ("ANN", "Hold this."),
    ("ANN", "Higher."),
    ("BEA", "I am."),
    ("ANN", "Lower, then."),
    ("BEA", "Tea?"),
]
STANDARD = screenplay(SCRIPT)
LAYOUTS = {
    "standard": STANDARD,
    "flush left": screenplay(SCRIPT, (0, 0, 0, 0)),
    "only cues indented": screenplay(SCRIPT, (10, 10, 25, 25)),
    "tabs": screenplay(SCRIPT, (0, 8, 16, 24)).replace(" " * 8, "\t"),
    "CRLF": STANDARD.replace("\n", "\r\n"),
    "no blank lines": STANDARD.replace("\n\n", "\n"),
    "scene numbers": STANDARD.replace("INT. SHED - DAY", "12A  INT. SHED - DAY      12A"),
    "revision stars": STANDARD.replace("I am.", "I am.        *").replace("BEA\n", "BEA     *\n"),
    "web remnants": f"<!--\nif (window!= top)\n// -->\n{STANDARD}\nShed\nWriters : Someone\nGenres : Drama\n",
}


@pytest.fixture
def read(save):
    return lambda text: speakingparts.read(save("script.txt", text), "screenplay")


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_gives_the_same_turns(read, text):
    work = read(text)
    assert said(work) == SAID
    assert [turn.scene for turn in work.turns] == [1, 1, 1, 1, 2]
    assert all(text[turn.start : turn.end] == turn.text for turn in work.turns)


def test_a_layout_may_drift(read):
    text = "\n".join(
        screenplay(SCRIPT, indents) for indents in [(15, 25, 30, 37), (0, 8, 12, 18), (5, 5, 9, 20)]
    )
    assert said(read(text)) == SAID * 3


def test_lost_line_breaks_are_restored(read):
    text = (screenplay(SCRIPT, (15, 25, 30, 37)) * 6).replace("\n", "")
    assert said(read(text)) == SAID * 6


def test_names_with_a_colon(read):
    text = "(A shed.)\n\nANN: Hold this\n     for me.\nBEA: I am.\nSUPER: Noon\n\nANN:  Good.\nBEA: Tea?\n"
    assert said(read(text)) == [
        ("ANN", "Hold this for me."),
        ("BEA", "I am."),
        ("ANN", "Good."),
        ("BEA", "Tea?"),
    ]


def test_accented_and_mixed_case_cues(read):
    text = STANDARD.replace("ANN", "McCOY").replace("BEA", "ZOË")
    assert {speaker for speaker, _ in said(read(text))} == {"MCCOY", "ZOË"}


def test_a_name_that_is_also_a_camera_word(read):
    assert {
        speaker
        for speaker, _ in said(read(STANDARD.replace("ANN", "DAWN").replace("BEA", "DOLLY")))
    } == {"DAWN", "DOLLY"}


def test_a_cue_that_lost_the_space_after_it(read):
    assert said(read(STANDARD + "\nDR. HALECome in.\n"))[-1] == ("DR. HALE", "Come in.")


@pytest.mark.parametrize("repeated_cue", ["", " " * 22 + "BEA (CONT'D)\n"])
def test_a_page_break_does_not_end_a_speech(read, repeated_cue):
    page_break = f"{' ' * 10}Or would you\n{' ' * 22}(MORE)\n\n{' ' * 60}2.\nCONTINUED:\n\n"
    work = read(f"{STANDARD}{page_break}{repeated_cue}{' ' * 10}like coffee?\n")
    assert said(work)[-2:] == [("BEA", "Tea? Or would you"), ("BEA", "like coffee?")]
    assert work.turns[-1].sub_scene == work.turns[-2].sub_scene


def test_dual_dialogue(read):
    dual = """
               ANN                          BEA
        I told you that               You never said
        it would.                     a word.
    """
    work = read(STANDARD + textwrap.indent(textwrap.dedent(dual), "    "))
    spoken = {name: " ".join(t for s, t in said(work)[5:] if s == name) for name in ("ANN", "BEA")}
    assert spoken == {"ANN": "I told you that it would.", "BEA": "You never said a word."}


def test_action_that_runs_straight_on_from_a_speech(read):
    scene = "INT. SHED - DAY\nANN\nHold this for me, will you?\nBea takes the hinge.\nBEA\nI have it. Go on, then.\n"
    assert set(said(read(scene * 4))) == {
        ("ANN", "Hold this for me, will you?"),
        ("BEA", "I have it. Go on, then."),
    }


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLE / "novels/the_orchard_map.txt").read_text(),
        "MINUTES\nWe met.\n\nBUDGET\nIt is gone.\n",
    ],
)
def test_prose_is_unreadable_and_not_a_fail(read, text):
    with pytest.raises(InputError, match="does not read as a screenplay"):
        read(text)


PIECES = st.sampled_from(
    [
        *STANDARD.splitlines(),
        "ANN:",
        "ANN: Hi",
        "(",
        "*",
        "ANN     BEA",
        "'S",
        "1",
        "\t.",
        "A (",
        "_",
    ]
)


@given(
    st.lists(PIECES | st.text(max_size=9), max_size=25),
    st.sampled_from([formats.TEXT, formats.FOUNTAIN]),
)
def test_nothing_crashes_and_spans_point_at_their_text(pieces, form):
    document = Document(SAMPLE / "x.txt", form, "\n".join(pieces))
    assert all(label in "SNCDM" for _, label, _ in label_whole_lines(document, by_neighbours))
    try:
        turns = parse_text(document.text, "screenplay", form).turns
    except InputError:
        return
    assert all(document.text[t.start : t.end].split() == t.text.split() for t in turns)


def test_iris_is_a_woman_and_iris_out_a_transition():
    script = screenplay(
        "INT. SHED - DAY\nIRIS: Is it dry?\nMARY: Not yet.\nIRIS OUT.\nIRIS: Oh dear."
    )
    assert [turn.speaker for turn in parse_text(script, "screenplay").turns] == [
        "IRIS",
        "MARY",
        "IRIS",
    ]
