import pytest
from examples import said, work_of

from speakingparts.characters.corrections import apply_corrections, read_corrections
from speakingparts.errors import InputError
from speakingparts.model import Gender

WORK = work_of("ALEX: One.\nSTRANGER: Two.\nBO: Three.", men=["ALEX", "BO"], unnamed=["STRANGER"])


def corrected(save, table):
    return apply_corrections(WORK, read_corrections(save("characters.csv", table)))


def test_aliases_merge_speakers_and_the_gender_is_overridden(save):
    work = corrected(save, "character,aliases,gender\nAlex,Stranger,F\n")
    assert said(work) == [("Alex", "One."), ("Alex", "Two."), ("BO", "Three.")]
    assert [(c.name, c.gender) for c in work.characters] == [("Alex", "female"), ("BO", "male")]


def test_an_empty_cell_changes_nothing_and_other_works_rows_are_ignored(save):
    work = corrected(save, "work,character,gender,named\nexample,STRANGER,,yes\nother,BO,F,\n")
    assert [(c.named, c.gender) for c in work.characters[1:]] == [
        (True, Gender.UNKNOWN),
        (True, Gender.MALE),
    ]


def test_a_name_that_matches_nobody_is_noted(save):
    assert "Alexa" in corrected(save, "character,gender\nAlexa,F\n").notes[0]


def test_an_unknown_gender_is_refused(save):
    with pytest.raises(InputError, match="Row 2 has 'fem'"):
        corrected(save, "character,gender\nAlex,fem\n")
