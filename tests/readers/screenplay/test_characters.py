import pytest
from examples import screenplay

import speakingparts
from speakingparts.characters.cue_variants import main_cues


def merged(first, second):
    main = main_cues([first, "X"] * 9 + [second])
    return main[first] == main[second]


@pytest.mark.parametrize(
    "variant",
    ["YOUNG SARAH", "SARAH'S VOICE", "VOICE OF SARAH", "SARAH ON TV", "SARHA", "SARAH LUND"],
)
def test_variants_of_a_cue_are_one_character(variant):
    assert merged("SARAH", variant)


@pytest.mark.parametrize(
    "cues",
    [
        ("MR. HALE", "MRS. HALE"),
        ("HALE", "MRS. HALE"),
        ("JOHN", "JOAN"),
        ("GUARD #1", "GUARD #2"),
        ("SARAH", "SARAH'S MOTHER"),
        ("TOM", "TOM JR"),
        ("WOMAN", "YOUNG WOMAN"),
    ],
)
def test_different_people_stay_apart(cues):
    assert not merged(*cues)


def test_cues_that_talk_to_each_other_stay_apart():
    assert len(set(main_cues(["SARAH", "YOUNG SARAH"] * 3).values())) == 2


@pytest.fixture
def character(save):
    def find(cue, action="Rain.", cast=None):
        script = save("a.txt", screenplay(f"INT. SHED - DAY\n{action}\n{cue}: Hello.\nTOM: Hello."))
        table = cast and save("cast.csv", f"work,character,gender\na,{cast}\n")
        return speakingparts.read(script, cast=table).characters[0]

    return find


@pytest.mark.parametrize(
    ("cue", "action", "gender", "evidence"),
    [
        ("MRS. JOHN HALE", "Rain.", "female", "called MRS"),
        ("TOM'S MOTHER", "Rain.", "female", "called MOTHER"),
        ("RUTH", "Rain.", "female", "people called Ruth"),
        ("OKAFOR", "Okafor shuts her book. She yawns.", "female", "she ×1"),
        ("OKAFOR", "OKAFOR, a tall woman of fifty, waits.", "female", "noun: woman"),
        ("OKAFOR", "RUTH OKAFOR waits.", "female", "people called Ruth"),
        ("OKAFOR", "Tom waves at Okafor. He grins.", "unknown", "no evidence"),
        (
            "ALEX",
            "Alex shuts her book. She yawns. She stands. Alex finds her coat. She bows. She runs. Alex ties her boot. She sings. She sits. Alex lifts her cup.",
            "female",
            "pronoun",
        ),
    ],
)
def test_gender_with_its_evidence(character, cue, action, gender, evidence):
    found = character(cue, action)
    assert found.gender == gender
    assert evidence in found.evidence


def test_a_cast_list_outweighs_a_name_and_can_say_non_binary(character):
    assert character("ALEX", cast="Alex Romero,F").gender == "female"
    assert character("DR. SATO", cast="Kim Sato,non-binary").gender == "non-binary"
    assert character("SATO", cast="Sato's Wife,F").gender == "unknown"


def test_more_evidence_gives_more_confidence(character):
    assert (
        0.7
        <= character("OKAFOR", "Okafor shuts her book.").confidence
        < character("MRS. OKAFOR").confidence
    )


@pytest.mark.parametrize(
    ("cue", "action", "named"),
    [
        ("NURSE", "Rain.", False),
        ("FALCONER", "A FALCONER waits. The Falconer whistles.", False),
        ("FALCONER", "FALCONER waits.", True),
        ("SARAH COOK", "Rain.", True),
        ("ANN AND BEA", "Rain.", False),
    ],
)
def test_names_are_told_from_roles(character, cue, action, named):
    assert character(cue, action).named is named
