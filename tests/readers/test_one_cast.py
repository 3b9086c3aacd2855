"""One dialogue gives one cast and one verdict, as a screenplay, a play or a transcript."""

import tempfile
from pathlib import Path

from examples import screenplay
from hypothesis import given
from hypothesis import strategies as st

from speakingparts import Pipeline

PIPELINE = Pipeline()
PEOPLE = [
    "MARGARET",
    "SARAH",
    "THOMAS",
    "MRS. HALE",
    "ABBESS",
    "NURSE",
    "FIRST SOLDIER",
    "DR. VOSK",
]
VARIANTS = {"SARAH": ["YOUNG SARAH", "SARAH'S VOICE"], "MARGARET": ["MARGRAET"]}
LINES = [
    "Have you seen the key to the cellar?",
    "It hangs behind the clock, where it always does.",
    "Does your brother know that he is wanted at the mill?",
    "We must bring the hay in before the rain comes!",
]


@st.composite
def dialogues(draw):
    cast = draw(st.lists(st.sampled_from(PEOPLE), min_size=2, max_size=4, unique=True))
    cues = cast * 4
    for variant in (variant for name in cast for variant in VARIANTS.get(name, ())):
        if draw(st.booleans()):
            cues += ["JOHN", variant, "JOHN"]
    return [(cue, draw(st.sampled_from(LINES))) for cue in cues]


def laid_out(dialogue):
    speeches = "\n".join(f"{cue}: {line}" for cue, line in dialogue)
    return {
        "screenplay": screenplay(f"INT. KITCHEN - DAY\n{speeches}"),
        "play": "ACT I\n\n" + "".join(f"{cue}. {line}\n\n" for cue, line in dialogue),
        "transcript": f"[Kitchen]\n{speeches}\n",
    }


@given(dialogues())
def test_the_layout_changes_neither_the_cast_nor_the_verdict(dialogue):
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for kind, text in laid_out(dialogue).items():
            (file := Path(folder, f"{kind}.txt")).write_text(text)
            work = PIPELINE.read(file, kind)
            cast = {(c.name, c.aliases, c.named, c.is_person, c.gender) for c in work.characters}
            verdict = PIPELINE.score(work)
            found.append(
                (cast, [turn.speaker for turn in work.turns], verdict.score, verdict.hangs_on)
            )
    assert found[0] == found[1] == found[2]
    cast = {name: named for name, _, named, *_ in found[0][0]}
    assert cast.keys() <= {*PEOPLE, "JOHN"} and not cast.get("ABBESS")


def test_a_voice_in_a_transcript_makes_no_new_named_person(save):
    talk = "Anna: Is anybody there?\nHold Voice: Your call matters to us.\n" * 3
    cast = PIPELINE.read(save("call.txt", talk)).characters
    assert [(one.name, one.named) for one in cast] == [("Anna", True), ("Hold Voice", False)]
