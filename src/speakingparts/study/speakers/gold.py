"""Corpora in which people have labelled who speaks: PDNC and LitBank."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from speakingparts.characters.corrections import Correction
from speakingparts.files.tables import Column, read_rows
from speakingparts.files.text import read_text
from speakingparts.model import Gender
from speakingparts.readers.novel.spans import Span

_PEOPLE = (Column("main_name"), Column("aliases"), Column("gender"))
_QUOTATIONS = (Column("quotebytespans"), Column("speaker"), Column("quotetype"))
_GENDERS = {"F": Gender.FEMALE, "M": Gender.MALE}
_OPENING, _CLOSING = ("“", "``", "‘", "`"), ("”", "''", "’")


@dataclass(frozen=True)
class Quotation:
    """One speech, in one piece or several. It is explicit if a tag names its speaker."""

    spans: tuple[Span, ...]
    speaker: str
    explicit: bool = False


@dataclass(frozen=True)
class LabelledNovel:
    """A text with its quotations, and the speakers' names and genders."""

    name: str
    text: str
    quotations: Sequence[Quotation]
    characters: Sequence[Correction]


def read_pdnc(folder: Path) -> Iterator[LabelledNovel]:
    """Read each novel of the Project Dialogism Novel Corpus."""
    for novel in sorted(file.parent for file in folder.glob("*/quotation_info.csv")):
        people = [
            Correction(
                row["main_name"],
                tuple(sorted(ast.literal_eval(row["aliases"]))),
                _GENDERS.get(row["gender"]),
            )
            for row in read_rows(novel / "character_info.csv", _PEOPLE)
        ]
        main = {alias: p.name for p in people for alias in p.aliases} | {
            p.name: p.name for p in people
        }
        quotations = [
            Quotation(
                tuple(Span(*span) for span in ast.literal_eval(row["quotebytespans"])),
                main.get(row["speaker"], row["speaker"]),
                row["quotetype"] == "Explicit",
            )
            for row in read_rows(novel / "quotation_info.csv", _QUOTATIONS)
        ]
        yield LabelledNovel(novel.name, read_text(novel / "novel_text.txt"), quotations, people)


def read_litbank(folder: Path) -> Iterator[LabelledNovel]:
    """Read LitBank's excerpts that have quotations."""
    for labels in sorted(folder.glob("quotations/tsv/*.ann")):
        rows = [line.split("\t") for line in read_text(labels).splitlines()]
        speakers = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
        quotes = [
            (row[1], (int(row[2]), int(row[3])), (int(row[4]), int(row[5])))
            for row in rows
            if row[0] == "QUOTE"
        ]
        sentences = [line.split(" ") for line in read_text(labels.with_suffix(".txt")).splitlines()]
        text, places = _as_prose(sentences, {q[1] for q in quotes}, {q[2] for q in quotes})
        quotations = [
            Quotation((Span(places[first].end, places[last].start),), speakers[key])
            for key, first, last in quotes
            if key in speakers and first in places and last in places
        ]
        names = [
            Correction(s, (re.sub(r"-\d+$", "", s).replace("_", " "),))
            for s in sorted(set(speakers.values()))
        ]
        if quotations:
            yield LabelledNovel(labels.stem, text, quotations, names)


def _as_prose(
    sentences: Sequence[Sequence[str]],
    openings: set[tuple[int, int]],
    closings: set[tuple[int, int]],
) -> tuple[str, dict[tuple[int, int], Span]]:
    """Undo the tokenising. LitBank has no paragraphs, so speech that opens a sentence opens one."""
    text, places, spoke = "", {}, False
    for row, words in enumerate(sentences):
        inside = sum(p < (row, 0) for p in openings) > sum(p < (row, 0) for p in closings)
        after_speech = (row - 1, len(sentences[row - 1]) - 1) in closings
        if not inside and (
            (row, 0) in openings
            or (spoke and (not after_speech or words[0][:1].isupper()) and len(words) > 8)
        ):
            text, spoke = text + "\n\n", False
        for column, word in enumerate(words):
            is_mark = word in ('"', "'", *_OPENING, *_CLOSING)
            word = (
                "“"
                if is_mark and (row, column) in openings
                else "”"
                if is_mark and (row, column) in closings
                else word
            )
            spoke = spoke or (row, column) in openings
            tight = text[-1:] in ("", "\n", "“", "(") or re.match(
                r"[,.;:!?)”]|n['’]t$|['’](?:s|ll|d|m|re|ve)$", word
            )
            text += "" if tight else " "
            places[row, column] = Span(len(text), len(text) + len(word))
            text += word
    return text, places
