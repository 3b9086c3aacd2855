from pathlib import Path

import pytest
from examples import SAMPLE, parse_text, prose, said, screenplay

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.readers.screenplay.fit import fit

TALK = "ANN: Is there any tea?\nBEA: Not a leaf.\n" * 4
STORY = (SAMPLE / "novels/the_orchard_map.txt").read_text()
OUTLINE = "INT. SHED - DAY\n\nAnn asks Bea for tea.\n\nEXT. YARD - DAY\n\nBea digs.\n\nINT. SHED - NIGHT\n\nThey make up.\n"
CAST = ["Ann", "Bea", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]


def fit_of(text):
    return fit(Document(Path("a.txt"), formats.TEXT, text))


def feature(speech):
    return "".join(f"{name}: {speech}\n" for name in CAST) * 80


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (screenplay(f"INT. SHED - DAY\n{TALK}" * 3), 0.9),
        (screenplay("int. shed - day\nANN: Tea?"), 0.9),
        (f"8 EXTERIOR BOG NIGHT\n\n{TALK}" * 3, 0.9),
        (screenplay(f"CLOSE ON THE POT\n{TALK}" * 5), 0.9),
        (feature("Is there any tea left in the pot, or must\n  I make some more?"), 0.9),
        (screenplay(TALK), 0.7),
        (screenplay(TALK).replace("ANN", "Ann").replace("BEA", "Mrs. Hale"), 0.7),
        (TALK, 0),
        (feature("Is there any tea left in the pot, or must I make some more?"), 0),
        (STORY, 0),
        (STORY + "\n\nHe typed INT. SHED, then EXT. YARD, then INT. HALL, and stopped.\n", 0),
        (STORY + "\n\nINT. SHED\n\nEXT. YARD\n\nINT. HALL\n\n" + STORY, 0),
        (prose("ANNA\n“Tea?” I asked.\n“No,” said Ruth.\nRUTH\n“Well,” I said.\n" * 3), 0),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_fit(text, expected):
    assert fit_of(text) == expected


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
