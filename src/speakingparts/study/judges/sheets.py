"""People take the quiz in a spreadsheet."""

import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from speakingparts.errors import InputError
from speakingparts.files.atomic import replacing
from speakingparts.files.folders import work_name
from speakingparts.files.tables import Column, has_columns, read_rows, write_table
from speakingparts.study.judges.replies import ANSWER_COLUMNS, Outcome, outcome_of

_HEADER = ("id", "speaker_a", "speaker_b", "line", "answer")
_WIDTHS = {"A": 15, "B": 18, "C": 18, "D": 90, "E": 18}
_COLUMNS = (Column("id"), Column("answer", ("guess", "choice", "speaker")))


def write_sheet(quiz: pd.DataFrame, path: Path) -> None:
    """Write the quiz without its answers, as CSV or as xlsx with a drop-down in each row."""
    rows = [[*row, None] for row in quiz[["id", "speaker_a", "speaker_b", "text"]].to_numpy()]
    if path.suffix == ".csv":
        write_table(path, _HEADER, rows)
        return
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.active
    for number, row in enumerate([_HEADER, *rows], start=1):
        for column, text in zip(_WIDTHS, row, strict=True):
            cell = sheet[f"{column}{number}"]
            cell.value = text and ILLEGAL_CHARACTERS_RE.sub(" ", text)
            cell.data_type = "s"  # never a formula
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.font = Font(bold=number == 1)
    for column, width in _WIDTHS.items():
        sheet.column_dimensions[column].width = width
    choice = DataValidation("list", formula1="$B2:$C2", allow_blank=True)
    choice.add(f"E2:E{max(len(rows), 1) + 1}")
    sheet.add_data_validation(choice)
    sheet.freeze_panes = "A2"
    with replacing(path) as draft:
        book.save(draft)


def rescue_answers(sheet: Path, folder: Path) -> Path | None:
    """Copy a blank sheet that someone has filled in where it lies, before a rerun replaces it."""
    if not has_columns(sheet, _COLUMNS) or not _has_answers(sheet):
        return None
    content = sheet.read_bytes()
    copy = folder / f"unnamed-{hashlib.sha256(content).hexdigest()[:6]}{sheet.suffix}"
    with replacing(copy) as draft:
        draft.write_bytes(content)
    return copy


def _has_answers(sheet: Path) -> bool:
    return any(row["answer"] for row in read_rows(sheet, _COLUMNS))


def mark_sheets(quiz: pd.DataFrame, paths: Iterable[Path]) -> pd.DataFrame:
    """Return the outcome of every question on each sheet. A judge is called after the file."""
    answers = []
    for path in paths:
        replies = _replies(path, set(quiz["id"]))
        for item in quiz.itertuples():
            pair, reply = (item.speaker_a, item.speaker_b), replies.get(item.id)
            outcome = outcome_of(reply, item.speaker, pair) if reply else Outcome.BLANK
            answers.append((work_name(path), "human", item.id, outcome.value))
    return pd.DataFrame(answers, columns=ANSWER_COLUMNS)


def _replies(path: Path, ids: set[str]) -> dict[str, str]:
    rows = [row for row in read_rows(path, _COLUMNS) if row["answer"]]
    replies: dict[str, str] = {}
    for row in rows:
        earlier = replies.setdefault(row["id"].lower(), row["answer"])
        if earlier.casefold() != row["answer"].casefold():
            cause = f"Row {row.number} answers {row['id']!r} a second time, and differently"
            raise InputError(path, cause, "Keep one row for each id")
    if strays := len(replies.keys() - ids):
        logging.getLogger(__name__).warning(
            "%s: %d of its %d answers are to lines that are not in the quiz, and are left out. "
            "To score them, restore the corpus and the judges' settings that it was made with.",
            *(path, strays, len(replies)),
        )
    return replies
