"""What is taken for a play, and what is refused as one."""

import time

import pytest

from speakingparts import Pipeline
from speakingparts.errors import InputError
from speakingparts.files.documents import read_document
from speakingparts.readers.survey import kind_of

COLONS = "ODILE: Is it dry?\nBRAM: Not yet.\nODILE: Shall we wait?\nBRAM: We must.\n\n"
STOPS = COLONS.replace(":", ".").replace("\n", "\n\n")
CENTRED = COLONS.replace(": ", "\n").replace("?\n", "?\n\n").replace(".\n", ".\n\n")
PROSE = 'Mr. Tarn climbed the ladder. "Is it dry?" he asked.\n\nOdile. That was her name.\n\n'
PROSE += "She did not answer, for the rain had begun again on the slates.\n\n" * 20
SCREENPLAY = f"INT. LOFT - DAY\n\n{CENTRED}" * 3
OUTLINE = "".join(f"ACT {n}\nGoal: paint the loft.\nObstacle: rain.\n\n" for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("text", "is_a_play"),
    [
        (STOPS, True),
        (f"ACT I\n\n{COLONS}", True),
        (f"CHARACTERS\n\nOdile, a painter\nBram\n\n{CENTRED}", True),
        (f"Enter ODILE.\n\n{COLONS}Exit BRAM.\n\nCURTAIN\n", True),
        ("ACT I\n\nODILE. Is it dry?\n\nBRAM. Not yet.\n", True),
        (COLONS, False),
        (CENTRED, False),
        (f"Dramatis Personae\n[Bridge]\n{COLONS}", False),
        (f"TEASER\n\nFADE IN:\n\n{COLONS}ACT ONE\n\n{COLONS}", False),
        (f"ACT ONE\n\nINT. LOFT - DAY\n\n{CENTRED}", False),
        ("".join(f"SCENE {n}\n\n{CENTRED * 9}" for n in range(1, 50)), False),
        (SCREENPLAY, False),
        (PROSE, False),
        (OUTLINE, False),
        ("Monday. I painted.\n\nTuesday. It rained.\n\n" * 3, False),
        ("Q. Were you there?\n\nA. I was.\n\n" * 3, False),
    ],
    ids=range(16),
)
def test_what_is_taken_for_a_play(save, text, is_a_play):
    assert (kind_of(read_document(save("loft.txt", text))) == "play") is is_a_play


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("loft.txt", PROSE, "does not read as a play"),
        ("loft.txt", OUTLINE, "does not read as a play"),
        ("loft.txt", "", "does not read as a play|empty"),
        ("loft.txt", SCREENPLAY, "--kind screenplay"),
        ("loft.csv", "speaker,text\nOdile,Is it dry?\n", "Its format is table"),
    ],
    ids=["prose", "outline", "empty", "screenplay", "table"],
)
def test_what_is_no_play_is_refused_as_one(save, name, text, says):
    with pytest.raises(InputError, match=says):
        Pipeline().parse(save(name, text), kind="play")


@pytest.mark.parametrize("run", ["[", "(", "_", " ", "A. ", "Mr. ", "* ", "[a] ", "Exit. ", "{"])
def test_a_long_run_of_one_mark_takes_no_longer_than_its_length(save, run):
    path = save("loft.txt", f"ACT I\n\n{STOPS * 200}ODILE. So {run * 30_000}x\n\n{run * 30_000}x\n")
    started = time.process_time()
    Pipeline().parse(path, kind="play")
    assert time.process_time() - started < 5


def test_a_few_speeches_under_a_list_of_persons_are_a_play(save):
    text = (
        "CHARACTERS\nODILE, a painter\nBRAM, her son\nIVY\n\nODILE. Is it dry?\n"
        "Pause. BRAM touches the wall.\nBRAM. Not yet.\nIVY. Can I see?\nODILE. You may.\n"
    )
    work = Pipeline().parse(save("a.txt", text))
    assert [turn.text for turn in work.turns] == [
        "Is it dry?",
        "Not yet.",
        "Can I see?",
        "You may.",
    ]
