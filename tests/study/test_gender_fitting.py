from examples import work_of

from speakingparts.characters.dialogue_clues import add_dialogue_clues
from speakingparts.model import Gender
from speakingparts.study.gender.fitting import by_lines, calibration, examples_of, fit, marked
from speakingparts.study.gender.gold import GoldWork

F, M = Gender.FEMALE, Gender.MALE
WORK = add_dialogue_clues(
    work_of("""
        TARN: Vosk says she is ready.
        VOSK: Orl says he is not.
        ORL: True.
        VOSK: Hm.
    """)
)


def test_a_clue_that_holds_gains_weight_and_one_that_fails_has_none():
    holds, fails = GoldWork(WORK, {"VOSK": F, "ORL": M}), GoldWork(WORK, {"VOSK": M, "ORL": F})
    assert fit(examples_of(holds) * 20).by_feature["pronoun in speech: margin"] > 1
    assert fit(examples_of(fails) * 20).by_feature["pronoun in speech: margin"] == 0


def test_accuracy_is_by_lines_and_unknown_is_not_wrong():
    marks = marked([GoldWork(WORK, {"TARN": F, "VOSK": F, "ORL": F})])
    assert by_lines(marks) == {"lines": 4, "right": 0.5, "wrong": 0.25, "women's right": 0.5}
    assert calibration(marks)["characters"].sum() == 2
