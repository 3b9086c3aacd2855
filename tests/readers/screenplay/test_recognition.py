from pathlib import Path

import pytest
from examples import SAMPLE, parse_text, prose, said, screenplay

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.readers.survey import kind_of

TALK = "ANN: Is there any tea?\nBEA: Not a leaf.\n" * 4
STORY = (SAMPLE / "novels/the_orchard_map.txt").read_text()
OUTLINE = "INT. SHED - DAY\n\nAnn asks Bea for tea.\n\nEXT. YARD - DAY\n\nBea digs.\n\nINT. SHED - NIGHT\n\nThey make up.\n"
CAST = ["Ann", "Bea", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]


def feature(speech):
    return "".join(f"{name}: {speech}\n" for name in CAST) * 80


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (screenplay(f"INT. SHED - DAY\n{TALK}" * 3), "screenplay"),
        (screenplay("int. shed - day\nANN: Tea?"), "screenplay"),
        (f"8 EXTERIOR BOG NIGHT\n\n{TALK}" * 3, "transcript"),
        (
            f"8 EXTERIOR BOG NIGHT\n\nRain falls on the reeds, and on the hut.\n\n{TALK}" * 3,
            "screenplay",
        ),
        (screenplay(f"CLOSE ON THE POT\n{TALK}" * 5), "screenplay"),
        (
            "The camera drifts to a hut.\n\nANN: Is there any tea?\n\nBEA: Not a leaf.\n\n" * 5,
            "screenplay",
        ),
        ("ANN: Can we see the camera?\nBEA: Not yet.\n" * 5, "transcript"),
        (feature("Is there any tea left in the pot, or must\n  I make some more?"), "transcript"),
        (screenplay(TALK), "screenplay"),
        (screenplay(TALK).replace("ANN", "Ann").replace("BEA", "Mrs. Hale"), "screenplay"),
        (TALK, "transcript"),
        (feature("Is there any tea left in the pot, or must I make some more?"), "transcript"),
        (STORY, "novel"),
        (STORY + "\n\nHe typed INT. SHED, then EXT. YARD, then INT. HALL, and stopped.\n", "novel"),
        (STORY + "\n\nINT. SHED\n\nEXT. YARD\n\nINT. HALL\n\n" + STORY, "novel"),
        (prose("ANNA\n“Tea?” I asked.\n“No,” said Ruth.\nRUTH\n“Well,” I said.\n" * 3), "novel"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_the_kind_follows_from_the_layout(text, expected):
    assert kind_of(Document(Path("a.txt"), formats.TEXT, text)) == expected


@pytest.mark.parametrize(
    "text", [OUTLINE, f"LOGLINE\nTea runs out.\n\n{OUTLINE * 2}\nTONE\nDry.\n"]
)
def test_an_outline_is_refused_as_one(text):
    with pytest.raises(InputError, match="slug lines but next to no dialogue, like an outline"):
        parse_text(text, None)


def read(text):
    return parse_text(text, "screenplay")


def test_an_apostrophe_after_capitals_makes_no_cue():
    text = screenplay(f"INT. SHED\n{TALK}ANN: STOP LOOKIN' AT IT.\nHARRIET's hand shakes.")
    assert said(read(text))[8:] == [("ANN", "STOP LOOKIN' AT IT.")]


def test_directions_and_cuts_in_a_script_of_inline_cues():
    text = (
        "Ann [pouring]: Tea?  [She waits for\nhim]  It is hot.\n\nBea: (coldly) No.\n\n"
        "(Cut to the yard.)\n\nAnn and Bea: Rain!\n\nAnn: Run.\n\nBea: Where?\n"
    )
    assert [(t.heading, t.speaker, t.text) for t in read(text).turns][:4] == [
        ("", "ANN", "Tea?"),
        ("", "ANN", "It is hot."),
        ("", "BEA", "No."),
        ("Cut to the yard.", "ANN AND BEA", "Rain!"),
    ]


def test_a_speech_that_wraps_to_the_margin():
    text = "Ann:\n     Is there any\ntea left?\nBea:\n     No.\n" * 3
    assert said(read(text))[:2] == [("ANN", "Is there any tea left?"), ("BEA", "No.")]


def test_one_side_of_dual_dialogue_may_speak_nowhere_else():
    dual = f"{'PORTER':>20}{'BEA':>30}\n{'Noch Tee?':>20}{'He offers more tea.':>38}\n"
    text = screenplay(f"INT. SHED\n{TALK}") + f"\n\n{dual}"
    assert said(read(text))[8:] == [("PORTER", "Noch Tee?"), ("BEA", "He offers more tea.")]
