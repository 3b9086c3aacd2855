import pytest

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.first_names import load_dictionary
from speakingparts.characters.gender.evidence import FEATURES, Weights, load_weights
from speakingparts.characters.gender.log_odds import assign_genders, weigh
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.errors import InputError
from speakingparts.model import Character, Clue, ClueKind, Gender, Work

F, M, U = Gender.FEMALE, Gender.MALE, Gender.UNKNOWN


def decided(name, *clues, cast=(), **fields):
    work = Work("w", "play", characters=[Character(name, clues=clues, **fields)])
    return assign_genders(work, load_dictionary(), cast, GenderSettings()).characters[0]


@pytest.mark.parametrize(
    ("name", "gender"),
    [
        *((name, F) for name in ("ANNA", "MARY", "Harriet", "Naomi", "Zoë", "ANNE-MARIE")),
        *((name, M) for name in ("TOM", "Harold", "JOSÉ MARÍA")),
    ],
)
def test_an_ordinary_first_name_is_enough(name, gender):
    found = decided(name)
    assert found.gender is gender and found.confidence >= 0.95


@pytest.mark.parametrize(
    ("name", "caveat"),
    [
        ("ANDREA", "both sexes"),
        ("JEAN", "both sexes"),
        ("JEAN-PIERRE", "second half"),
        ("MADISON", "may be a surname"),
        ("SERGEANT ROSE", "may be a surname"),
        ("ZULEIKA", "people called Zuleika"),
        ("LIGARIUS", "ends like a male name"),
    ],
)
def test_other_names_are_only_hints(name, caveat):
    found = decided(name)
    assert found.confidence < 0.9 and caveat in found.evidence


@pytest.mark.parametrize(
    "name",
    ["CHIEF PETTY OFFICER RUTH HALE", "Flight Lieutenant Ruth Hale", "Miller, Ruth", "SLEEPY RUTH"],
)
def test_a_first_name_is_found_behind_a_rank_or_a_surname(name):
    found = decided(name)
    assert found.gender is F and found.confidence >= 0.95


def test_a_family_name_that_comes_first_is_no_first_name():
    assert decided("Kim Do-hyun").gender is not F and decided("Park Eun-ha").gender is not M
    assert decided("Ann Lee-Smith").gender is F


@pytest.mark.parametrize("name", ["JEAN-PIERRE", "Jean-Luc", "JEAN PAUL DUVAL"])
def test_a_double_name_is_known_by_its_second_half(name):
    assert decided(name).gender is M


def test_a_first_name_that_the_text_uses_as_a_surname_is_a_hint():
    assert decided("GRACE", Clue(ClueKind.SURNAME, U, "dr")).confidence < 0.9


def test_a_surname_that_looks_like_a_role_gives_no_gender():
    assert decided("RUTH KING", named=False).gender is F
    assert decided("OLD KING", named=False).gender is M


@pytest.mark.parametrize(
    "clue",
    [
        Clue(ClueKind.SPOKEN_OF, F, "she"),
        Clue(ClueKind.SPOKEN_TITLE, F, "ms"),
        Clue(ClueKind.FULL_NAME, F, "Ruth"),
        Clue(ClueKind.CALLED, F, "mother"),
        Clue(ClueKind.SIR, F, "ma'am"),
        Clue(ClueKind.SELF, F, "woman"),
    ],
)
def test_one_plain_sign_gives_a_gender_but_no_certainty(clue):
    found = decided("VOSK", clue)
    assert found.gender is F and found.confidence < 0.95


@pytest.mark.parametrize(
    ("name", "clue", "gender"),
    [
        ("VAL", Clue(ClueKind.PRONOUN, F, "she"), F),
        ("MCKENZIE", Clue(ClueKind.SPOKEN_OF, M, "him"), M),
        ("MICHAEL", Clue(ClueKind.NOUN, F, "woman"), F),
        ("MICHAEL", Clue(ClueKind.PRONOUN, F, "she", 3), F),
        ("RUTH", Clue(ClueKind.PRONOUN, M, "his"), F),
    ],
)
def test_the_text_beats_the_name_but_one_stray_pronoun_does_not(name, clue, gender):
    assert decided(name, clue).gender is gender


def test_hints_cast_no_doubt_on_a_clear_first_name():
    hints = Clue(ClueKind.SIR, M, "sir", 3), Clue(ClueKind.CALLED_BY_NAME, M, "Marc", 2)
    assert decided("SARAH", *hints).confidence == decided("SARAH").confidence


def test_a_mother_who_has_a_name_is_still_a_woman():
    assert decided("Mum", aliases=("Zorbel",)).gender is F


def test_pronouns_outweigh_any_number_of_sirs():
    sirs = Clue(ClueKind.SIR, M, "sir", 200)
    assert decided("VOSK", sirs).confidence < 0.9
    found = decided("VOSK", sirs, Clue(ClueKind.SPOKEN_OF, F, "she", 6))
    assert found.gender is F
    assert found.evidence == "pronoun in speech: she ×6; answered with: sir ×200"


def test_that_most_characters_are_men_does_not_make_a_man_of_a_hint_at_a_woman():
    assert decided("VOSK", Clue(ClueKind.PERHAPS_CALLED, F, "miss")).gender is U


def test_a_disguise_does_not_outweigh_the_cast_list_or_the_list_of_persons():
    disguise = (Clue(ClueKind.SPOKEN_OF, M, "he", 30), Clue(ClueKind.CALLED, M, "lad", 9))
    assert decided("TOM", *disguise, cast=[Credit("Tom", F)]).gender is F
    assert decided("TOM", *disguise, Clue(ClueKind.LISTED, F, "daughter")).gender is F


def test_what_is_no_person_has_no_gender():
    found = decided("MOTHER", is_person=False, cast=[Credit("Mother", F)])
    assert (found.gender, found.confidence, found.evidence) == (U, None, "not a person")


def test_weighing_leaves_out_the_prior():
    assert weigh(Character("VOSK"), load_dictionary()) == []
    ((odds, text),) = weigh(Character("Ruth"), load_dictionary())
    assert odds > 3 and "Ruth" in text


def test_the_shipped_weights_are_those_of_this_code():
    assert tuple(load_weights().by_feature) == FEATURES


def test_weights_of_unknown_features_are_refused(tmp_path):
    Weights({"height": 1}).save(tmp_path / "w.json", fitted_on="nothing")
    with pytest.raises(InputError, match="height"):
        load_weights(tmp_path / "w.json")
