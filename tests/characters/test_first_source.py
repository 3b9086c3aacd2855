import pytest
from examples import work_of

from speakingparts.characters.casts.credits import Credit, find_credit
from speakingparts.characters.first_names import load_dictionary
from speakingparts.characters.gender.first_source import assign_genders
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.language.words import is_named
from speakingparts.model import Gender

F, M, U = Gender.FEMALE, Gender.MALE, Gender.UNKNOWN
CAST = [Credit("Ruth Okafor", F), Credit("Sam Okafor", M), Credit("Zsuzsanna (voice)", F)]


def gender_of(name, cast=(), **settings):
    work = work_of(f"{name}: Hello.", unnamed=[] if is_named(name) else [name])
    gendered = assign_genders(work, load_dictionary(), cast, GenderSettings(**settings))
    return gendered.characters[0].gender


def test_the_dictionary_settles_a_name_only_if_it_is_certain_enough():
    assert gender_of("CORNELIA") is F
    assert gender_of("CASEY") is U
    assert gender_of("CASEY", certainty=0.51) is M


def test_the_cast_list_is_asked_only_when_the_dictionary_is_unsure():
    assert gender_of("CASEY", [Credit("Casey Lund", F)]) is F
    assert gender_of("JOHN", [Credit("John", F)]) is M


def test_a_surname_after_a_title_is_not_looked_up_as_a_first_name():
    assert gender_of("DR. BRANDT", [Credit("Katherine Brandt", F)]) is F


def test_a_role_has_no_gender_even_if_the_cast_list_has_it():
    assert gender_of("NURSE", [Credit("Nurse", F)]) is U


@pytest.mark.parametrize(
    ("name", "credit"),
    [
        ("RUTH OKAFOR", CAST[0]),
        ("SAM", CAST[1]),
        ("OKAFOR", None),
        ("ZSUZSANA", CAST[2]),
        ("SUSANNA", None),
    ],
)
def test_credits_match_exactly_by_unique_part_or_by_spelling(name, credit):
    assert find_credit(name, CAST, 0.8) == credit


def test_a_further_table_adds_its_counts_despite_a_ragged_row(save, caplog):
    table = save("uk.csv", "Name,count.male,count.female\nQwyneth,1,99\nQwyneth,,5,0\n")
    assert load_dictionary().births("qwyneth").total == 0
    assert load_dictionary(tables=(table,)).births("Qwyneth").certainty == 0.99
    assert "Row 3" in caplog.text


@pytest.mark.parametrize("cue", ["WOMAN AT BAR", "ANN'S MOTHER", "1ST COP", "OLD LADY", "GIRLS"])
def test_roles_are_unnamed(cue):
    assert not is_named(cue)
