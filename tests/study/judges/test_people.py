import pandas as pd
import pytest
from examples import rows_of
from openpyxl import load_workbook

from speakingparts.config.schema import JudgeSettings
from speakingparts.errors import InputError
from speakingparts.study.judges.quiz import draw_quiz, mark_sheets, write_sheet
from speakingparts.study.judges.tables import judges_table


def test_the_quiz_is_balanced_shuffled_and_seeded(lines):
    quiz = draw_quiz(lines, [], JudgeSettings())
    assert set(quiz.groupby(["speaker_a", "speaker_b", "speaker"]).size()) == {50}
    assert quiz["speaker"][:20].nunique() == 2
    assert quiz.equals(draw_quiz(lines, [], JudgeSettings()))
    assert set(quiz["id"]) != set(draw_quiz(lines, [], JudgeSettings(seed=1))["id"])


def test_another_episode_keeps_most_of_the_quiz(lines):
    before = draw_quiz(lines[lines["episode"] != lines["episode"].iloc[0]], [], JudgeSettings())
    assert draw_quiz(lines, [], JudgeSettings())["id"].isin(before["id"]).mean() > 0.7


def test_the_workbook_is_blind_and_has_a_drop_down_and_no_formula(quiz, tmp_path):
    write_sheet(quiz.assign(text="=1+1\x1b"), tmp_path / "quiz.xlsx")
    sheet = load_workbook(tmp_path / "quiz.xlsx").active
    assert {row[1:] for row in list(sheet.values)[1:]} == {("Marta", "Oliver", "=1+1 ", None)}
    assert sheet["D2"].data_type == "s"
    assert str(sheet.data_validations.dataValidation[0].sqref) == "E2:E7"


def test_case_spaces_blanks_and_order_are_forgiven(quiz, tmp_path):
    write_sheet(quiz, tmp_path / "kim.csv")
    sheet, truth = pd.DataFrame(rows_of(tmp_path / "kim.csv")), quiz["speaker"].tolist()
    wrong = {"Marta": "Oliver", "Oliver": "Marta"}[truth[2]]
    sheet["answer"] = [f" {truth[0].upper()} ", truth[1].lower(), wrong, "", "both?", truth[5]]
    sheet[::-1].to_csv(tmp_path / "kim.csv", sep=";", index=False)
    marked = mark_sheets(quiz, [tmp_path / "kim.csv"])
    assert marked["outcome"].tolist() == ["right", "right", "wrong", "blank", "unclear", "right"]


def test_answers_to_another_quiz_and_contradictions_are_reported(quiz, save, caplog):
    mark_sheets(quiz, [save("old.csv", "id,answer\nq0,Marta\n")])
    assert "1 of its 1 answers are to lines that are not in the quiz" in caplog.text
    with pytest.raises(InputError, match="Row 3 answers 'q0' a second time"):
        mark_sheets(quiz, [save("twice.csv", "id,answer\nq0,Marta\nq0,Oliver\n")])


def test_the_table_counts_refusals_pairs_its_tests_and_marks_what_is_published(quiz):
    quiz = quiz.assign(speaker_a="Penny", speaker_b="Sheldon")
    stored = quiz[["row"]].assign(speaker_a="Sheldon", speaker_b="Penny")
    decisions = pd.concat(
        [stored.assign(method="best", right=True), stored.assign(method="published", right=False)]
    )
    answers = quiz[["id"]].assign(
        judge="one", kind="LLM", outcome=["right"] + ["refused"] * 4 + ["blank"]
    )

    table = judges_table(quiz, decisions, answers, "big-bang-theory").set_index("judge")

    assert table.loc["one", ["asked", "refused", "accuracy"]].tolist() == [5, 4, 0.2]
    assert table.loc["one", ["p_against_best", "p_against_published"]].tolist() == [2 / 2**4, 1]
    assert table.loc["GPT-4", ["source", "accuracy"]].tolist() == ["published", 0.81]
