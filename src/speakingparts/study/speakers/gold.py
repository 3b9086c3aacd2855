"""Corpora in which the speakers are labelled, and the metric that compares ours with them."""

import ast
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from scipy.optimize import linear_sum_assignment

from speakingparts.characters.corrections import Correction
from speakingparts.files.documents import read_document
from speakingparts.files.formats.manuscripts import without_markdown
from speakingparts.files.tables import Column, read_rows
from speakingparts.files.text import read_text
from speakingparts.language.spans import Span, count_before
from speakingparts.model import Gender, Turn
from speakingparts.readers.novel.book import Book, lay_out

_PEOPLE = (Column("main_name"), Column("aliases"), Column("gender"))
_QUOTATIONS = (Column("quotebytespans"), Column("speaker"), Column("quotetype"))
_WILD = (Column("file"), Column("repository"), Column("speaker"), Column("quotations"))
# Recent fiction is a tenth of the labels, and most of what people have to be read.
_WEIGHT_OF_WILD = 3
_GENDERS = {"F": Gender.FEMALE, "M": Gender.MALE}
_QUOTATION_MARKS = ('"', "'", "“", "``", "‘", "`", "”", "''", "’")
_JOINS_WORD_BEFORE = re.compile(r"[,.;:!?)”]|n['’]t$|['’](?:s|ll|d|m|re|ve)$")
# A shorter sentence after speech is taken for its tag, and stays in its paragraph.
_LEAST_TOKENS_OF_NARRATION = 9


@dataclass(frozen=True)
class Quotation:
    """One speech, in one piece or several. It is explicit if a tag names its speaker."""

    spans: tuple[Span, ...]
    speaker: str
    explicit: bool = False


@dataclass(frozen=True)
class LabelledNovel:
    """A text with its quotations, and the speakers' names and genders.

    Texts from one `source` may share an author, so they go into one fold. Training sees each
    quotation `weight` times.
    """

    name: str
    text: str
    quotations: Sequence[Quotation]
    characters: Sequence[Correction]
    source: str = ""
    weight: int = 1


class _Marks(NamedTuple):
    """Where a quotation's marks are in LitBank, each as (sentence, token)."""

    key: str
    opening: tuple[int, int]
    closing: tuple[int, int]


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
        main = {alias: person.name for person in people for alias in person.aliases}
        main |= {person.name: person.name for person in people}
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
            _Marks(
                key=row[1], opening=(int(row[2]), int(row[3])), closing=(int(row[4]), int(row[5]))
            )
            for row in rows
            if row[0] == "QUOTE"
        ]
        sentences = [line.split(" ") for line in read_text(labels.with_suffix(".txt")).splitlines()]
        text, places = _as_prose(
            sentences,
            openings={quote.opening for quote in quotes},
            closings={quote.closing for quote in quotes},
        )
        quotations = [
            Quotation((Span(places[first].end, places[last].start),), speakers[key])
            for key, first, last in quotes
            if key in speakers and first in places and last in places
        ]
        names = [
            Correction(speaker, (re.sub(r"-\d+$", "", speaker).replace("_", " "),))
            for speaker in sorted(set(speakers.values()))
        ]
        if quotations:
            yield LabelledNovel(labels.stem, text, quotations, names)


def read_wild(folder: Path) -> Iterator[LabelledNovel]:
    """Read those pieces of recent fiction in `files/` for which we have labels.

    They are model-labelled. The table holds no text: it knows a quotation by its fingerprint.
    """
    rows = read_rows(Path(__file__).with_name("wild_labels.csv"), _WILD)
    for (name, source), group in groupby(rows, lambda row: (row["file"], row["repository"])):
        if not (file := folder / "files" / name).is_file():
            continue
        people = []
        speaker_of: dict[str, str] = {}
        for row in group:
            main, *aliases = row["speaker"].split("|")
            people.append(Correction(main, tuple(aliases)))
            speaker_of |= dict.fromkeys(row["quotations"].split(), main)
        book = lay_out(without_markdown(read_document(file).text))
        quotations = [
            Quotation((span,), speaker_of[fingerprint])
            for span, fingerprint in zip(book.quotations, fingerprints(book), strict=True)
            if fingerprint in speaker_of
        ]
        yield LabelledNovel(name, book.text, quotations, people, source, _WEIGHT_OF_WILD)


def fingerprints(book: Book) -> Iterator[str]:
    """Hash each quotation's letters, and the end of the one before to tell each "Yes" apart."""
    letters = [re.sub("[^a-z]", "", span.of(book.text).lower()) for span in book.quotations]
    for before, own in pairwise(["", *letters]):
        yield f"{zlib.crc32((before[-20:] + own).encode()):08x}"[:6]


def _as_prose(
    sentences: Sequence[Sequence[str]],
    openings: set[tuple[int, int]],
    closings: set[tuple[int, int]],
) -> tuple[str, dict[tuple[int, int], Span]]:
    """Undo the tokenising. LitBank has no paragraphs, so speech that opens a sentence opens one."""
    text, places, spoke = "", {}, False
    for row, words in enumerate(sentences):
        start = (row, 0)
        is_quoted = sum(at < start for at in openings) > sum(at < start for at in closings)
        after_speech = (row - 1, len(sentences[row - 1]) - 1) in closings
        starts_afresh = not after_speech or words[0][:1].isupper()
        leaves_speech = spoke and starts_afresh and len(words) >= _LEAST_TOKENS_OF_NARRATION
        if not is_quoted and (start in openings or leaves_speech):
            text, spoke = text + "\n\n", False
        for column, word in enumerate(words):
            if word in _QUOTATION_MARKS and (row, column) in openings:
                word = "“"
            elif word in _QUOTATION_MARKS and (row, column) in closings:
                word = "”"
            spoke = spoke or (row, column) in openings
            if text[-1:] not in ("", "\n", "“", "(") and not _JOINS_WORD_BEFORE.match(word):
                text += " "
            places[row, column] = Span(len(text), len(text) + len(word))
            text += word
    return text, places


def mark(quotations: Sequence[Quotation], turns: Sequence[Turn]) -> pd.DataFrame:
    """Return `gold, explicit, ours, confidence, correct` for each labelled quotation.

    A quotation takes the speaker who covers more than half of it, and is wrong without one. Our
    speakers are paired one to one with the labelled ones for the most agreement, so spelling is
    free, but splitting or merging characters costs.
    """
    spans = [Span(turn.start or 0, turn.end or 0) for turn in turns]
    rows = pd.DataFrame(
        [(q.speaker, q.explicit, *_covering(q, spans, turns)) for q in quotations],
        columns=["gold", "explicit", "ours", "confidence"],
    )
    counts = pd.crosstab(rows["ours"], rows["gold"])
    ours, gold = linear_sum_assignment(counts.to_numpy(), maximize=True)
    paired = dict(zip(counts.index[ours], counts.columns[gold], strict=True))
    return rows.assign(correct=rows["ours"].map(paired) == rows["gold"])


def _covering(
    quotation: Quotation, spans: Sequence[Span], turns: Sequence[Turn]
) -> tuple[str | None, float | None]:
    covered: Counter[str] = Counter()
    confidence = {}
    for piece in quotation.spans:
        for index in range(
            max(count_before(spans, piece.start) - 1, 0), count_before(spans, piece.end)
        ):
            overlap = min(spans[index].end, piece.end) - max(spans[index].start, piece.start)
            if overlap > 0 and turns[index].speaker:
                covered[turns[index].speaker] += overlap
                confidence[turns[index].speaker] = turns[index].confidence
    speaker, length = max(covered.items(), key=lambda item: item[1], default=("", 0))
    is_most = 2 * length > sum(piece.end - piece.start for piece in quotation.spans)
    return (speaker, confidence[speaker]) if is_most else (None, None)
