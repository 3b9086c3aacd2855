"""Who the cues stand for."""

import pytest

from speakingparts.readers.play.persons import read_persons


def speeches(*cues):
    return "".join(f"{cue}. Have you seen my brush?\n\n" for cue in cues)


def by_name(work):
    return {character.name: character for character in work.characters}


def test_abbreviations_are_written_out_from_the_list_and_the_entrances(play):
    cues = ["_Mrs. Ta._", "_Mr. Ta._", "_Cor._", "_Corn._", "_1 Cit._", "_Sec. Cit._", "_Bram._", "_Lys._", "_Serv._"]  # fmt: skip
    work = play(
        "PERSONS\n\nMR. TARN\nMRS. EDITH TARN\nCORINNA\nCORNELIUS\nBRAM\nBRAMWELL\n\n"
        "ACT I\n\n_Enter_ LYSANDRA _and two_ Citizens.\n\n"
        + "".join(f"{cue} Have you seen my brush?\n\n" for cue in cues * 2)
    )
    assert [turn.speaker for turn in work.turns[:9]] == [
        *("Mrs. Tarn", "Mr. Tarn", "Corinna", "Cornelius", "First Citizen", "Second Citizen"),
        *("Bram", "Lysandra", "Servant"),
    ]
    assert by_name(work)["Mrs. Tarn"].aliases == ("MRS. EDITH TARN",)
    assert not by_name(work)["First Citizen"].named


def test_an_abbreviation_of_two_names_is_whoever_entered_last(play):
    work = play(
        "PERSONS\n\nMARTHA\nMARCUS\nIDA\n\nSCENE I\n\n[Enter Martha.]\n\n"
        + speeches("Mar", "Ida")
        + "SCENE II\n\n[Enter Marcus.]\n\n"
        + speeches("Mar", "Ida")
    )
    assert [turn.speaker for turn in work.turns] == ["Martha", "Ida", "Marcus", "Ida"]


def test_a_short_role_may_be_an_abbreviation(play):
    work = play("PERSONS\n\nMANFRED\nSONIA\n\nACT I\n\n" + speeches("Man", "Son", "Sonia") * 3)
    assert [turn.speaker for turn in work.turns[:3]] == ["Manfred", "Son", "Sonia"]


def test_an_abbreviation_may_lack_its_accent(play):
    work = play("PERSONS\n\nÉLODIE\nBRAM\n\nACT I\n\n" + speeches("ELO", "BRAM") * 2)
    assert work.turns[0].speaker == "ÉLODIE"


def test_a_short_name_that_people_use_is_no_abbreviation(play):
    work = play("PERSONS\n\nANNABEL\nIDA\n\nACT I\n\n" + "ANN. Is it dry?\n\nIDA. No, Ann.\n\n" * 2)
    assert work.turns[0].speaker == "ANN"


@pytest.mark.parametrize(
    ("entry", "gender"),
    [
        ("TARN, his daughter.", "female"),
        ("TARN, _wife to the Duke_.", "female"),
        ("TARN (Mrs. Quill's nephew)", "male"),
        ("TARN, servant to the Queen.", None),
        ("TARN, the widow's lodger.", None),
        ("TARN, in love with a shepherdess.", None),
        ("TARN, a country wench.", "female"),
        ("TARN, a boy.........Miss Quill", "male"),
        ("Lady Edith Tarn", "female"),
        ("TARN (f, 30s)", "female"),
        ("TARN, clerk to M. Quill", None),
        ("LYUBA PETROVNA TARN, a landowner", "female"),
    ],
)
def test_a_description_shows_its_own_persons_gender(entry, gender):
    (person,) = read_persons([entry])
    assert [clue.gender for clue in person.clues] == ([gender] if gender else [])


def test_the_list_gives_full_names_and_outweighs_a_first_name(play):
    work = play(
        "THE PERSONS OF THE PLAY\n\nHon. Edith Tarn\nHilary Quill, her son\nMrs. Quill\n"
        "Agnes Roe, their nurse\n\nACT I\n\n"
        + speeches("EDITH", "QUILL", "MRS. QUILL", "NURSE")
        * 2
    )
    assert [(c.aliases, c.gender, c.named) for c in work.characters] == [
        (("Edith Tarn",), "female", True),
        (("Hilary Quill",), "male", True),
        ((), "female", True),
        (("Agnes Roe",), "female", True),
    ]


def test_roles_and_joint_cues_are_not_named(play):
    roles = ["NURSE", "FIRST CITIZEN", "ALL", "BOTH", "GENTLEWOMAN", "THE STRANGER", "IDA AND BRAM"]
    work = play(speeches("IDA", "MISTRESS PAGE", *roles) * 2)
    assert [c.name for c in work.characters if c.named] == ["IDA", "MISTRESS PAGE"]


def test_one_speaker_under_several_cues(play):
    work = play(
        "CHARACTERS\n\nMATILDA, Queen of the Isles.\nBRAM\n\nACT I\n\n"
        + speeches("MATILDA", "BRAM") * 10
        + speeches("QUEEN", "SIR BRAM", "MATLIDA", "BRAM'S VOICE")
    )
    assert list(by_name(work)) == ["MATILDA", "BRAM"]


def test_cues_that_answer_each_other_are_two_people(play):
    assert len(play(speeches("DR. TARN", "TARN") * 2).characters) == 2


def test_pronouns_in_directions_count_unless_they_are_anothers(play):
    work = play(
        "TARN. [Taking her hand.] Will you? [He kneels.]\n\nQUILL. [She laughs.] I?\n\n" * 3
    )
    assert [character.gender for character in work.characters] == ["male", "female"]
