"""What mends a damaged text leaves a whole one as it is."""

import pytest
from examples import parse_text, said, screenplay

from speakingparts.language.spans import Span
from speakingparts.readers.novel.paragraphs import find_paragraphs

SCENE = """
    INT. BAKERY - DAY
    The ovens are lit.
    NAOMI: Is the rye in?
    DAN: Not yet.
    NAOMI: Then hurry.
    DAN: I am.
    NAOMI: Good.
    DAN: Tea?
"""
SAID = [tuple(line.strip().split(": ")) for line in SCENE.splitlines() if ": " in line]
INDENTS = pytest.mark.parametrize("indents", [(0, 10, 16, 22), (0, 0, 0, 0)])


@INDENTS
@pytest.mark.parametrize(
    "action",
    [
        "NAOMI ties her apron.",
        "NAOMI's apron is torn.",
        "DANI waves from the street.",
        "MRS. BELLINI comes in.",
        "A TAXI pulls up.\n\nA TAXI pulls away.",
        "THREE SUVs pull up.",
        "ZOOMing in on a bun.",
        "ROARing flames ring the bun.",
        "NAOMI: Forty, floury, never still.",
        "SIGN: Closed for lunch.\n\nMENU: Rye and tea.",
        "NAOMI    crosses to the oven.\n\nDAN    follows her.",
    ],
)
def test_action_does_not_become_a_speech(action, indents):
    assert said(parse_text(f"{screenplay(SCENE, indents)}\n{action}\n", "screenplay")) == SAID


@INDENTS
@pytest.mark.parametrize(
    "lines",
    [
        ["TAXI for one!"],
        ["It says here,", "DAN: two loaves."],
        ["Listen: one loaf.", "Remember: rye."],
        ["You little ***"],
    ],
)
def test_a_speech_stays_whole(lines, indents):
    speech = "".join(f"{' ' * indents[1]}{line}\n" for line in lines)
    text = f"{screenplay(SCENE, indents)}\n{' ' * indents[3]}NAOMI\n{speech}"
    assert said(parse_text(text, "screenplay")) == [*SAID, ("NAOMI", " ".join(lines))]


def test_a_glued_cue_is_split_where_the_script_bears_it_out():
    glued = "\nNAOMICome in.\n\nBAKERWhere is it?\n\nBAKERI see it.\n\nPORTERThen go.\n"
    assert said(parse_text(screenplay(SCENE) + glued, "screenplay"))[len(SAID) :] == [
        ("NAOMI", "Come in."),
        ("BAKER", "Where is it?"),
        ("BAKER", "I see it."),
        ("PORTER", "Then go."),
    ]


TALK = "Ann: Is the rye in?\nBea: Not yet.\nAnn: Then hurry.\nBea: I am.\n"


@pytest.mark.parametrize(
    "speech", ["The tin has a label. WARNING: keep dry.", "Well. [sighs] Listen: we are late."]
)
def test_a_colon_in_a_transcripts_speech_makes_no_speaker(speech):
    turns = said(parse_text(f"{TALK}Ann: {speech}\n", "transcript"))
    assert [speaker for speaker, _ in turns] == ["Ann", "Bea", "Ann", "Bea", "Ann"]
    assert turns[-1][1].endswith(speech[-18:])


@pytest.mark.parametrize(
    ("text", "last"),
    [(f"{TALK}Ann: Go.Bea: Tea?", "Bea"), (TALK.replace("\n", "") + "Cy: Tea?", "Cy")],
)
def test_a_transcripts_speeches_that_ran_together_are_parted(text, last):
    assert said(parse_text(text, "transcript"))[-1] == (last, "Tea?")


def test_a_chapter_that_is_only_mentioned_starts_none():
    talk = "The bank wrote again, and then it wrote once more. " * 5
    text = f"{talk}Chapter Eleven. That was all they had left.\n{talk.strip()}"
    assert [one.of(text) for one in find_paragraphs(text, Span(0, len(text)))] == text.split("\n")
