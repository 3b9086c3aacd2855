"""A rerun replaces the blank sheet, so whatever a person did to it is copied or stops the run."""

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from speakingparts.errors import InputError
from speakingparts.study.judges.quiz import rescue_answers, write_sheet


@pytest.fixture
def sheet(quiz, tmp_path):
    write_sheet(quiz, tmp_path / "quiz.xlsx")
    return tmp_path / "quiz.xlsx"


def edit(sheet, cell, **changes):
    book = load_workbook(sheet)
    for name, value in changes.items():
        setattr(book.active[cell], name, value)
    book.save(sheet)


@pytest.mark.parametrize("name", ["quiz.csv", "quiz.xlsx"])
@pytest.mark.parametrize("line", ["Soup?", '=1; "so",\tthen | é\r\nno\rmore', " ", "\x1b"])
def test_a_blank_sheet_is_left_to_be_replaced(quiz, tmp_path, name, line):
    for questions in (quiz.assign(text=line), quiz[:0], quiz):
        write_sheet(questions, tmp_path / name)
        assert rescue_answers(tmp_path / name, tmp_path / "answers") is None


def test_answers_are_copied_and_later_work_on_the_copy_is_kept(sheet, tmp_path):
    edit(sheet, "E2", value="Marta")
    copy = rescue_answers(sheet, tmp_path / "answers")
    assert copy.read_bytes() == sheet.read_bytes()
    edit(copy, "E3", value="Oliver")
    assert rescue_answers(sheet, tmp_path / "answers") == copy
    assert load_workbook(copy).active["E3"].value == "Oliver"


@pytest.mark.parametrize(
    ("cell", "changes"),
    [
        ("F2", {"value": "Marta"}),
        ("E1", {"value": "Kim's answers"}),
        ("B2", {"value": None}),
        ("B2", {"fill": PatternFill("solid", "FFFF00")}),
        ("D2", {"comment": Comment("Marta, surely", "Kim")}),
    ],
)
def test_work_that_cannot_be_marked_stops_the_run(sheet, tmp_path, cell, changes):
    edit(sheet, cell, **changes)
    with pytest.raises(InputError, match=r"quiz\.xlsx: It has been edited.*Move it to"):
        rescue_answers(sheet, tmp_path / "answers")


def test_answers_on_a_second_sheet_stop_the_run(sheet, tmp_path):
    book = load_workbook(sheet)
    book.copy_worksheet(book.active)["E2"] = "Marta"
    book.save(sheet)
    with pytest.raises(InputError, match="It has been edited"):
        rescue_answers(sheet, tmp_path / "answers")


def test_a_csv_with_its_answers_under_another_heading_stops_the_run(save, tmp_path):
    sheet = save("quiz.csv", "id;speaker_a;speaker_b;line;Kim\nq1;Marta;Oliver;Soup?;Marta\n")
    with pytest.raises(InputError, match="It has been edited"):
        rescue_answers(sheet, tmp_path / "answers")


def test_a_file_that_no_rerun_replaces_is_left_alone(save, tmp_path):
    assert rescue_answers(save("quiz.txt", "Ask Kim."), tmp_path / "answers") is None


def test_a_blank_sheet_is_never_written_over_answers(sheet, quiz):
    edit(sheet, "E2", value="Marta")
    with pytest.raises(InputError, match="It is not a blank quiz"):
        write_sheet(quiz, sheet)
    assert load_workbook(sheet).active["E2"].value == "Marta"
