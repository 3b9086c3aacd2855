"""Who is a person, who has a name, and which cues are one person."""

import pytest
from examples import screenplay

import speakingparts
from speakingparts.characters.cue_variants import main_cues
from speakingparts.characters.personhood import is_a_name, is_a_person


@pytest.fixture
def script(save):
    def read(*lines):
        return speakingparts.read(save("a.txt", screenplay("\n".join(["INT. SHED - DAY", *lines]))))

    return read


@pytest.fixture
def nora(script):
    def find(action, cue="NORA"):
        work = script(action, f"{cue}: Hello.", "TOM: Hello.")
        return next(character for character in work.characters if character.name == "NORA")

    return find


def speakers(work):
    return [turn.speaker for turn in work.turns]


@pytest.mark.parametrize(
    "label",
    [
        *("TV", "T.V.", "RADIO", "SHIP'S COMPUTER", "FEMALE COMPUTER VOICE", "AUTOMATED VOICE"),
        *("ANNA'S ANSWERING MACHINE", "Computer 2", "USS SHIRLEY", "CROWD", "GIRLS", "WAITRESSES"),
        *("ALL BUT ANN", "ANN & BEA", "KIRA + O'BRIEN", "SUPER", "TITLE", "INSERT", "LATER"),
        *("BACK TO ANN", "GRAND CONCOURSE", "ANN'S KITCHEN"),
    ],
)
def test_machines_crowds_and_headings_are_no_people(label):
    assert not is_a_person(label)
    assert not is_a_name(label)


@pytest.mark.parametrize(
    "label",
    [
        *("NURSE 2", "GIRL #1", "GIRL TWO", "NURSE B", "PRETTY WAITRESS", "SECOND MAID", "BLONDE"),
        *("HAZEL-EYED WOMAN", "WOMAN ON TV", "TV REPORTER", "VOICE ON RADIO", "COMPUTER TECH"),
        *(
            "???",
            "FEMALE CENOBITE",
            "REDHEAD",
            "CREWWOMAN",
            "Girl Behind Counter",
            "WOMAN GIVING BIRTH",
        ),
    ],
)
def test_roles_are_people_without_a_name(label):
    assert is_a_person(label)
    assert not is_a_name(label)


@pytest.mark.parametrize(
    "label",
    ["MISS BISHOP", "MAJOR WHITE", "JOHN KING", "SNOW WHITE", "MRS. KITCHEN", "NURSE MANNING"],
)
def test_a_common_word_can_be_a_surname(label):
    assert is_a_name(label)


@pytest.mark.parametrize(
    "action",
    [
        "The ship's computer, NORA, wakes.",
        "A light blinks on the computer, NORA.",
        "NORA, the house AI, dims the lamps.",
        "NORA (the station's computer) hums.",
        "Tom talks to a computer called NORA.",
        "NORA is an old mainframe.",
        "Tom boards the NORA, a rusty trawler.",
        "The NORA lies at anchor. She lists.",
    ],
)
def test_the_action_shows_a_machine_or_a_ship(nora, action):
    found = nora(action)
    assert (found.is_person, found.named) == (False, False)


@pytest.mark.parametrize(
    "action",
    [
        "At the computer, NORA, 30, types.",
        "Closing the computer, NORA yawns.",
        "Tom shuts the computer, NORA watches.",
        "NORA, a computer expert, types.",
        "NORA, the computer on her lap, types.",
        "NORA, the ship's doctor, comes aboard.",
        "NORA is on the boat.",
    ],
)
def test_a_woman_near_a_machine_is_a_woman(nora, action):
    found = nora(action)
    assert (found.is_person, found.named) == (True, True)


def test_a_title_of_a_place_is_a_name_and_an_office_is_none():
    assert all(map(is_a_name, ["DUCHESS OF BERWICK", "Countess of Harwick", "DUKE OF MILAN"]))
    assert not any(map(is_a_name, ["DUCHESS", "QUEEN OF THE FAIRIES", "CHIEF OF POLICE"]))


@pytest.mark.parametrize("cue", ["ANGEL", "RICH", "BISHOP"])
def test_a_word_is_a_name_where_the_text_uses_it_as_one(script, cue):
    def read(someone):
        action = f"Tom shakes {someone} awake. Slowly {someone} gets up. He hands {someone} a cup."
        talk = [f"{cue}: I slept badly.", "TOM: You snored."] * 2
        return next(one for one in script(action, *talk).characters if one.name == cue)

    as_name, as_role = read(cue.title()), read(f"the {cue.lower()}")
    assert (as_name.named, as_role.named) == (True, False)
    assert as_name.p_named > 0.5 > as_role.p_named


@pytest.mark.parametrize("cue", ["SHAKE IT OFF", "ROOF CAM", "WEATHER CHANNEL", "SALE ENDS SOON"])
def test_a_sign_or_a_channel_is_no_named_woman(script, cue):
    action = f"Anna looks up at it. {cue}. She stares."
    work = script(action, f"{cue}: New every morning.", "ANNA: I hate that thing.")
    verdict = speakingparts.score_bechdel(work)
    assert (verdict.women, verdict.hangs_on) == (("ANNA",), "")


def test_a_relative_whom_the_action_names_has_a_name(script):
    work = script("Anna sits with her mum, Claire, and eats.", "MUM: More?", "ANNA: Yes.")
    assert [(c.aliases, c.named) for c in work.characters] == [(("CLAIRE",), True), ((), True)]


@pytest.mark.parametrize(
    ("speech", "gender"),
    [
        ("VOSK: (an alien lady) No.", "female"),
        ("VOSK: (a tall man with a limp) No.", "male"),
        ("VOSK: (shutting her book) No.", "female"),
        ("TARN: No. [Vosk pours himself a drink.]", "male"),
        ("VOSK: (taking her hand) No.", "unknown"),
        ("VOSK: (stepping over his feet as he snores) No.", "unknown"),
        ("VOSK: (to a woman) No.", "unknown"),
        ("VOSK: (a woman screams) No.", "unknown"),
        ("VOSK: (as the waiter drops his pen) No.", "unknown"),
    ],
)
def test_a_direction_shows_the_gender_of_whoever_it_is_about(save, speech, gender):
    text = f"TARN: Ready?\n{speech}\nTARN: Go on.\nVOSK: Later.\n"
    work = speakingparts.read(save("talk.txt", text), kind="transcript")
    assert {c.name: c.gender for c in work.characters}["VOSK"] == gender


def test_an_extension_says_what_speaks_or_only_how(nora):
    assert not nora("Rain.", cue="NORA (COMPUTER)").is_person
    assert nora("Rain.", cue="NORA (ON COMPUTER)").is_person
    assert nora("Rain.", cue="NORA (ON TV)").is_person


@pytest.mark.parametrize(
    "action",
    ["LATER NORA SWEEPS UP.", "Rain. TONIGHT NORA sweeps.", "DOWNCAST NORA SWEEPS.", "NORA NODS."],
)
def test_a_word_beside_a_name_is_no_part_of_it(nora, action):
    found = nora(action)
    assert (found.aliases, found.gender) == ((), "female")


def test_action_in_capitals_can_give_a_full_name(nora):
    assert nora("NORA OKAFOR, 40, SWEEPS UP.").aliases == ("NORA OKAFOR",)


def people(*cues, text=""):
    """Group cues that never answer each other. The first is the commonest."""
    order = [cue for one in (*[cues[0]] * 9, *cues) for cue in (one, "X")]
    main = main_cues(order, text)
    return len({main[cue] for cue in cues})


@pytest.mark.parametrize(
    "cues",
    [
        ("ANNA", "ANNA AS ROMEO", "ANNA DRIVING", "LITTLE ANNA", "WOMAN/ANNA", "ANNA V/O"),
        ("HALE", "DR. HALE", "DOCTOR HALE", "DR. TOM HALE"),
        ("MARY", "JANITOR MARY"),
        ("LT. OKAFOR", "LIEUTENANT OKAFOR"),
        ("KATHERINE", "QUEEN KATHERINE", "KATHERIEN"),
        ("BUSINESS WOMAN", "BUSINSES WOMAN"),
    ],
)
def test_one_person_under_several_cues(cues):
    assert people(*cues) == 1


@pytest.mark.parametrize(
    ("cues", "text", "count"),
    [
        (("HALE", "MR. HALE", "MRS. HALE"), "", 3),
        (("HALE", "ANNA HALE", "MARY HALE"), "", 3),
        (("ANNA", "ANNA HALE", "HALE"), "", 2),
        (("JOHN HALE", "MRS. JOHN HALE"), "", 2),
        (("HALE", "MARY HALE"), "", 1),
        (("HALE", "XANTHIPPE HALE"), "", 1),
        (("HALE", "MARY HALE"), "THOMAS HALE sits.", 2),
        (("MRS. HALE", "ANNA HALE"), "", 2),
        (("DR. HALE", "ANNA HALE"), "DR. ANNA HALE sits.", 1),
        (("MRS. OKAFOR", "MRS. OKAFUR"), "Mrs. Okafur knocks. Mrs. Okafur waits.", 2),
        (("MAN", "MAN ON TV"), "", 2),
    ],
)
def test_a_shared_surname_is_not_enough(cues, text, count):
    assert people(*cues, text=text) == count


@pytest.mark.parametrize(("times", "speaker"), [(12, "Ruth"), (2, "Ruth / Vixen")])
def test_a_usual_cue_of_two_names_is_one_person(save, times, speaker):
    text = "Ruth / Vixen: I found the key.\nTom: Where was it?\n" * times
    work = speakingparts.read(save("key.txt", f"{text}Ruth: Here.\nTom: Good.\n"))
    assert work.turns[0].speaker == speaker
    assert {one.name for one in work.characters if one.is_person} == {"Ruth", "Tom"}


def test_two_cues_run_together_are_not_a_third_person(script):
    work = script("Rain.", *["ANNA: Left.", "MARY: Right."] * 3, "ANNA MARY: Stop!")
    assert [c.name for c in work.characters if c.is_person] == ["ANNA", "MARY"]


@pytest.mark.parametrize(
    "reveal",
    [
        "WOMAN: I'm Alice.",
        "The woman is ALICE.",
        "The woman turns round. This is ALICE, 40.",
        "We see that the woman from the pier is ALICE.",
    ],
)
def test_a_description_that_is_later_named(script, reveal):
    work = script(
        *("Rain.", "WOMAN: Wait.", "TOM: Why?", reveal, "TOM: Well?", "ALICE: Sit."),
        *("EXT. ROAD - DAY", "Dust.", "WOMAN: Plums!", "TOM: No."),
    )
    assert (speakers(work)[0], speakers(work)[-2]) == ("ALICE", "WOMAN")


def test_a_role_that_answers_the_name_is_someone_else(script):
    work = script("Rain.", "ALICE: Who are you?", "WOMAN: I'm Alice.", "ALICE: So am I.")
    assert speakers(work) == ["ALICE", "WOMAN", "ALICE"]


def test_a_role_that_gives_its_name_has_one(script):
    work = script("Rain.", "WAITRESS: Hi, I'm Cindy.", "NURSE: I'm Anna's sister.")
    assert [(c.aliases, c.named) for c in work.characters] == [(("CINDY",), True), ((), False)]


TALK = """\
speaker,text
Penny,Are we there?
Tom,Ask the car.
Nora (computer),Two miles to go.
Tom,There.
Past Penny,I said so.
Tom,You did.
Penny's voice,I did.
Tom,Yes.
Penny [OC],Good.
Crowd,Hurrah!
"""


def test_a_transcript_has_people_too(save):
    work = speakingparts.read(save("talk.csv", TALK))
    found = {c.name: c.is_person for c in work.characters}
    assert found == {"Penny": True, "Tom": True, "Nora": False, "Crowd": False}
    assert work.characters[0].gender == "female"
    assert any("'Past Penny' for 'Penny'" in note for note in work.notes)


def test_the_published_method_keeps_a_transcripts_labels(save):
    work = speakingparts.Pipeline("published").read(save("talk.csv", TALK))
    assert speakers(work) == [line.partition(",")[0] for line in TALK.splitlines()[1:]]


def test_guests_of_different_episodes_are_not_merged(save):
    rows = "episode,speaker,text\n1,Erica,Hi.\n1,Tom,Hi.\n2,Erica Ford,Hi.\n2,Tom,Hi.\n"
    assert len(speakingparts.read(save("show.csv", rows)).characters) == 3


def test_a_play_has_machines_and_crowds(save):
    play = (
        "CHARACTERS\n\nNORA, a computer\nANNA, a pilot\n\nACT I\n\nSCENE 1\n\n"
        + "ANNA. Are you awake?\n\nNORA. I never sleep.\n\nALL. Nor do we!\n\n" * 3
    )
    work = speakingparts.read(save("play.txt", play), kind="play")
    assert [c.name for c in work.characters if c.is_person] == ["ANNA"]
