"""What the directions between speeches show of a speaker's gender."""

import pytest

import speakingparts
from speakingparts.model import Gender

TEXT = "{direction}\nOkafor: Soup?\nTarn: Please.\nOkafor: Bread?\nTarn: No.\n"
TABLE = 'speaker,text\n{label},"{direction}"\nOkafor,Soup?\nTarn,Please.\nOkafor,Bread?\n'


def passes(path):
    pipeline = speakingparts.Pipeline()
    return pipeline.score(pipeline.read(path)).passes


def okafor_in(path):
    return next(one for one in speakingparts.read(path).characters if one.name == "Okafor")


@pytest.mark.parametrize(
    "direction",
    [
        "[Okafor shuts her book. She yawns.]",
        "(Okafor shuts her book. She yawns.)",
        "[Scene: The galley. Okafor shuts her book. She yawns.]",
    ],
)
def test_a_pronoun_in_a_direction_gives_a_gender(save, direction):
    okafor = okafor_in(save("a.txt", TEXT.format(direction=direction)))
    assert okafor.gender is Gender.FEMALE
    assert "pronoun: her ×1, she ×1" in okafor.evidence


@pytest.mark.parametrize("label", ["Scene", "Stage Directions"])
def test_a_table_has_directions_too(save, label):
    table = TABLE.format(label=label, direction="Okafor shuts her book. She yawns.")
    assert okafor_in(save("a.csv", table)).gender is Gender.FEMALE


@pytest.mark.parametrize(
    "direction",
    [
        "[Okafor reaches for her but she bites him.]",
        "[In come the witch, Okafor and the rest.]",
        "[Okafor hands Tarn the ladle as she leaves.]",
    ],
)
def test_a_direction_that_may_be_about_another_gives_none(save, direction):
    assert okafor_in(save("a.txt", TEXT.format(direction=direction))).gender is Gender.UNKNOWN


def test_a_man_with_a_womans_name_makes_no_pass(save):
    talk = "Ruth: Is the kiln hot?\nHazel: The glaze needs another hour in the fire.\n" * 3
    action = "[Hazel wipes his hands. He sits, and he pours himself a drink.]\n"
    assert passes(save("bare.txt", talk))
    assert not passes(save("told.txt", action * 3 + talk))
