import pytest
from examples import parse_text, said
from saved_forms import TEXT_FORMS

import speakingparts
from speakingparts.files.formats import FOUNTAIN

TALK = [("ANN", "Tea?"), ("BEA", "No.")]


def read(text, kind=None):
    return parse_text(text, kind, FOUNTAIN)


@pytest.mark.parametrize(
    "text",
    [
        "FADE IN:\nA shed.\n\nANN\nTea?\n\nBEA\nNo.\n\nFADE OUT.\nTHE END",
        "CUT TO:\nINT. SHED\nANN\nTea?\n\nSUPER: 1984\nRain.\n\nBANG!\nA door.\n\nBEA\nNo.",
        "# One\nANN\nTea?\n## Two\n= They differ.\nBEA\nNo.",
        "ANN\n~Tea?\n\n~A song on the radio\n\nBEA\n~No.",
        "ANN\n[[louder,\n  \nperhaps]]\nTea?\n\n/* CY\nCut.\n\nDI\nCut. */\n\nBEA\nNo.",
        "ANN\nTea?\n  \nBEA\nNo.\n  \n",
        "# Characters\n\nANN\nA baker.\n\n# Act 1\n\nANN\nTea?\n\nBEA\nNo.",
        "# Persons of the Play\n\nANN\nA baker.\n\n# Act 1\n\nANN\nTea?\n\nBEA\nNo.",
    ],
)
def test_only_speech_is_speech(text):
    assert said(read(text)) == TALK


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("first", "second"), [("Tea [[or", "No]] more."), ("Clear a/*", "Why?")])
def test_a_mark_that_is_not_closed_in_time_is_text(first, second, end):
    text = f"ANN\n{first}\n\nBEA\n{second}\n".replace("\n", end)
    assert said(read(text)) == [("ANN", first), ("BEA", second)]


PLAY = "Title: Tea\n\n# Act One\n\n## Scene 1\n\nANN\nTea?\n\n## The yard\n\nBEA\nNo.\n\n# Act Two\n\nANN\nWell.\n"


def test_acts_and_scenes_without_slug_lines_are_a_play():
    work = read(PLAY)
    assert work.kind == "play"
    assert [(turn.scene, turn.heading) for turn in work.turns] == [
        (1, "Act One, Scene 1"),
        (2, "Act One, The yard"),
        (3, "Act Two"),
    ]


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_a_play_as_people_save_it(save, form):
    work = speakingparts.read(save("tea.fountain", TEXT_FORMS[form](PLAY)))
    assert (work.kind, said(work)) == ("play", [*TALK, ("ANN", "Well.")])


def test_centred_and_bare_acts_and_scenes():
    work = read(">ACT I<\n\nSCENE 1\nANN\nTea?\n\nSCENE 2\n\nBEA\nNo.")
    assert [turn.heading for turn in work.turns] == ["ACT I, SCENE 1", "ACT I, SCENE 2"]


@pytest.mark.parametrize(
    ("slug", "heading"), [("INT. SHED - DAY #12A#", "INT. SHED - DAY"), (".THE SHED", "THE SHED")]
)
def test_with_slug_lines_it_is_a_screenplay_unless_a_play_is_asked_for(slug, heading):
    text = f"# Act One\n\n= They meet.\n\n{slug}\n\nANN\nTea?\n"
    work = read(text)
    assert (work.kind, work.turns[0].scene, work.turns[0].heading) == ("screenplay", 1, heading)
    assert (read(text, "play").kind, said(read(text, "play"))) == ("play", TALK[:1])
