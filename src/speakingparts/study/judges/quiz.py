"""The quiz: the lines that every judge is asked about, people's sheets, and models' replies."""

import csv
import hashlib
import logging
import os
import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import combinations
from pathlib import Path
from string import Template
from typing import Any

import pandas as pd

from speakingparts.backends.chat import ChatQuestion, ask_all
from speakingparts.backends.chat_replies import ChatReply, key_of
from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.config.schema import JudgeSettings
from speakingparts.errors import InputError
from speakingparts.files.atomic import replacing
from speakingparts.files.folders import work_name
from speakingparts.files.grids import read_grids
from speakingparts.files.tables import Column, has_columns, read_rows, write_table
from speakingparts.language.words import proper_words, words_of

_QUIZ_COLUMNS = ["id", "speaker_a", "speaker_b", "text", "speaker", "row"]
ANSWER_COLUMNS = ["judge", "kind", "id", "outcome"]
_END_OF_A_SENTENCE = re.compile(r"[.!][*]*\s|\n")
_REFUSAL = re.compile(r"(?i)\b(?:sorry|as an ai|unable|can(?:not|['’]t)|won['’]t|decline)\b")
_HEADER = ("id", "speaker_a", "speaker_b", "line", "answer")
_WIDTHS = {"A": 15, "B": 18, "C": 18, "D": 90, "E": 18}
_REPLACED_BY_A_RERUN = ("quiz.xlsx", "quiz.csv")
_COLUMNS = (Column("id"), Column("answer", ("guess", "choice", "speaker")))


def draw_quiz(
    lines: pd.DataFrame, pairs: Sequence[Sequence[str]], settings: JudgeSettings
) -> pd.DataFrame:
    """Draw as many lines by one speaker as by the other, for these pairs or else for all.

    Lines are drawn and shuffled by a hash, not by position, so that a corpus which gains an
    episode keeps nearly all of its quiz, and with it the judges' answers. An `id` comes from the
    pair and the text alone, so it gives nothing away.
    """
    by_fold = {name.casefold(): name for name in lines["speaker"].cat.categories}
    named = [[by_fold.get(name.casefold(), "") for name in pair] for pair in pairs]
    sources = lines[["work", "episode", "speaker", "text"]].to_numpy()
    lots = [_hash(settings.seed, *source) for source in sources]
    drawn = lines.assign(row=lines.index, lot=lots).sort_values("lot", kind="stable")
    known_pairs = [pair for pair in named if all(pair)]
    quizzes = []
    for first, second in known_pairs or combinations(by_fold.values(), 2):
        theirs = drawn[drawn["speaker"].isin((first, second))].drop_duplicates("text")
        fewest = theirs["speaker"].value_counts()[[first, second]].min()
        quiz = theirs.groupby("speaker").head(min(fewest, settings.lines_per_speaker))
        ids = ["q" + _hash(*sorted((first, second)), text)[:11] for text in quiz["text"]]
        quizzes.append(quiz.assign(id=ids, speaker_a=first, speaker_b=second).sort_values("id"))
    return pd.concat(quizzes, ignore_index=True)[_QUIZ_COLUMNS].astype({"speaker": str})


def _hash(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()


class QuizOutcome(StrEnum):
    """How a question ended. It is blank if a person skipped it, or no whole reply came."""

    RIGHT = "right"
    WRONG = "wrong"
    UNCLEAR = "unclear"
    REFUSED = "refused"
    BLANK = "blank"


def outcome_of(reply: str, speaker: str, pair: tuple[str, str], line: str = "") -> QuizOutcome:
    """Mark a reply. Any word that only one of the two names has will do, in any case.

    >>> pair = ("Ada Quill", "Bo Quill")
    >>> [str(outcome_of(r, "Ada Quill", pair)) for r in ("ADA.", "It's Bo's", "Quill", "Sorry!")]
    ['right', 'wrong', 'unclear', 'refused']
    """
    names = {name: words_of(name) for name in pair}
    named = [name for name, words in names.items() if words == words_of(reply)]
    if not named:
        # A name in the quoted line is no answer.
        said = {word.removesuffix("'s") for word in words_of(reply.replace(line or "\0", " "))}
        shared = set.intersection(*map(set, names.values()))
        named = [name for name, words in names.items() if said & (set(words) - shared)]
    if len(named) == 1:
        return QuizOutcome.RIGHT if named[0] == speaker else QuizOutcome.WRONG
    return QuizOutcome.REFUSED if _REFUSAL.search(reply) else QuizOutcome.UNCLEAR


def opening_name(reply: str, names: Iterable[str]) -> str:
    """Return the reply's first sentence if that is a name alone, and more follows.

    >>> opening_name("Ada. Bo would never", ["Ada Quill"]), opening_name("Mrs. Q", ["Mrs. Q"])
    ('Ada', '')
    """
    first, *rest = _END_OF_A_SENTENCE.split(reply, maxsplit=1)
    is_a_name = any(set(words_of(first)) <= set(words_of(name)) for name in names)
    return first if rest and is_a_name and proper_words(first) else ""


def write_sheet(quiz: pd.DataFrame, path: Path) -> None:
    """Write the quiz without its answers, as CSV or as xlsx with a drop-down in each row."""
    if path.exists() and not _is_untouched(path):
        cause = "It is not a blank quiz, and the new one would replace it"
        raise InputError(path, cause, "Move it elsewhere, and run again")
    rows = [[*row, None] for row in quiz[["id", "speaker_a", "speaker_b", "text"]].to_numpy()]
    if path.suffix == ".csv":
        write_table(path, _HEADER, rows)
    else:
        _write_workbook(rows, path)


def _write_workbook(rows: list[list[str | None]], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet, wrapped = book.active, Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate([_HEADER, *rows], start=1):
        for column, text in zip(_WIDTHS, row, strict=True):
            cell = sheet[f"{column}{number}"]
            cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", text) if text else text
            cell.data_type = "s"  # never a formula
            cell.alignment = wrapped
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    for column, width in _WIDTHS.items():
        sheet.column_dimensions[column].width = width
    choice = DataValidation("list", formula1="$B2:$C2", allow_blank=True)
    choice.add(f"E2:E{max(len(rows), 1) + 1}")
    sheet.add_data_validation(choice)
    sheet.freeze_panes = "A2"
    with replacing(path) as draft:
        book.save(draft)


def rescue_answers(sheet: Path, folder: Path) -> Path | None:
    """Copy a blank sheet that someone has filled in where it lies, before a rerun replaces it.

    Raises:
        InputError: Someone has worked on the sheet, but in a way that cannot be marked.
    """
    if has_columns(sheet, _COLUMNS) and any(row["answer"] for row in read_rows(sheet, _COLUMNS)):
        content = sheet.read_bytes()
        copy = folder / f"unnamed-{hashlib.sha256(content).hexdigest()[:6]}{sheet.suffix}"
        if not os.path.lexists(copy):  # else it was made before, and may have more answers by now
            with replacing(copy) as draft:
                draft.write_bytes(content)
        return copy
    if sheet.name in _REPLACED_BY_A_RERUN and not _is_untouched(sheet):
        cause = "It has been edited, but no answers can be read from it, and a run would replace it"
        remedy = f"Move it to {folder}, with one sheet that has `id` and `answer`, or delete it"
        raise InputError(sheet, cause, remedy)
    return None


def _is_untouched(sheet: Path) -> bool:
    """Tell whether a file has only the header and the questions, so that nothing would be lost."""
    try:
        if sheet.stat().st_size == 0:
            return True
        if sheet.suffix == ".csv":
            with sheet.open(encoding="utf-8-sig", newline="") as file:
                return _is_blank_quiz(csv.reader(file))
        grids = read_grids(sheet)
        return len(grids) == 1 and _is_blank_quiz(grids[0].whole()) and not _is_marked_up(sheet)
    except (InputError, OSError, ValueError, csv.Error):  # it is not as it was written
        return False


def _is_blank_quiz(rows: Iterable[list[str]]) -> bool:
    filled = [row for row in rows if any(row)]
    line, answer = _HEADER.index("line"), _HEADER.index("answer")
    if not filled or tuple(filter(None, filled[0])) != _HEADER:
        return False
    has_both_names = all(all(row[:line]) for row in filled)
    has_answers = any(any(row[answer:]) for row in filled[1:])
    return has_both_names and not has_answers


def _is_marked_up(workbook: Path) -> bool:
    """People also answer by colouring or underlining a name, or in a comment."""
    from openpyxl import load_workbook

    return any(
        cell.comment or cell.fill.fill_type or cell.font.bold or cell.font.underline
        for sheet in load_workbook(workbook).worksheets
        for row in sheet.iter_rows(min_row=2)
        for cell in row
    )


def mark_sheets(quiz: pd.DataFrame, paths: Iterable[Path]) -> pd.DataFrame:
    """Return the outcome of every question on each sheet. A judge is called after the file."""
    answers = []
    for path in paths:
        replies = _replies(path, set(quiz["id"]))
        for item in quiz.itertuples():
            pair, reply = (item.speaker_a, item.speaker_b), replies.get(item.id)
            outcome = outcome_of(reply, item.speaker, pair) if reply else QuizOutcome.BLANK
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
            path,
            strays,
            len(replies),
        )
    return replies


def ask_llm(
    quiz: pd.DataFrame, title: str, judge: LanguageModel, settings: JudgeSettings, store: Path
) -> pd.DataFrame:
    """Return the outcome of every question. `store` is a JSON Lines file that only grows."""
    items = list(quiz.itertuples())
    questions = [_question(item, title, judge, settings) for item in items]
    names = {*quiz["speaker_a"], *quiz["speaker_b"]}
    replies = ask_all(
        questions,
        judge,
        store,
        about=f"the quiz on {title}",
        answers_before_the_cut=lambda text: bool(opening_name(text, names)),
    )
    outcomes = [
        _outcome(item, replies.get(question.key)).value
        for item, question in zip(items, questions, strict=True)
    ]
    return quiz.assign(judge=judge.name, kind="LLM", outcome=outcomes)[ANSWER_COLUMNS]


def _question(item: Any, title: str, judge: LanguageModel, settings: JudgeSettings) -> ChatQuestion:
    # Either name comes first as often as the other, because models favour one position.
    is_reversed = int(item.id[-1], 16) % 2 == 1
    first, second = sorted((item.speaker_a, item.speaker_b), reverse=is_reversed)
    system, text = (
        Template(prompt).substitute(title=title, a=first, b=second, line=item.text)
        for prompt in (settings.system_prompt, settings.question)
    )
    effort = [judge.reasoning_effort] if judge.reasoning_effort else []
    key = key_of(judge.model, judge.temperature, judge.max_tokens, system, text, *effort)
    return ChatQuestion(key=key, id=item.id, system=system, text=text)


def _outcome(item: Any, reply: ChatReply | None) -> QuizOutcome:
    if reply is None:
        return QuizOutcome.BLANK
    if reply.refused:
        return QuizOutcome.REFUSED
    pair = item.speaker_a, item.speaker_b
    answer = opening_name(reply.text, pair) or reply.text
    return outcome_of(answer, item.speaker, pair, item.text)
