"""How well a novel's characters and speakers were found."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from scipy.optimize import linear_sum_assignment

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.markup import parse_xml
from speakingparts.files.text import fold_space, read_bytes, read_text
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span
from speakingparts.language.words import is_named, parse_name
from speakingparts.model import Work
from speakingparts.pipeline import Pipeline
from speakingparts.readers.novel import reader as novel
from speakingparts.study.metrics import precision_recall
from speakingparts.study.speakers.gold import Quotation, mark


@dataclass(frozen=True)
class Gold:
    """What one source knows of a novel.

    Attributes:
        source: Whose labels these are, and how they differ from the thesis's.
        characters: The names of each named character.
        text: The source's own edition, if its labels are tied to one.
        quotations: Places in `text`, each with its speaker.
    """

    source: str
    characters: list[set[str]]
    text: str | None = None
    quotations: tuple[Quotation, ...] = ()


def read_gold(path: Path) -> Gold:
    """Read QuoteLi's XML, or Vala et al.'s alias list (CSV) or mentions (TSV)."""
    match path.suffix.lower():
        case ".xml":
            return _read_quoteli(path)
        case ".csv":
            rows = [row for row in _rows(path, ",") if len(row) > 1]
            return Gold("Vala et al.'s alias list", _named((row[0], row[1]) for row in rows))
        case ".tsv":
            rows = [row for row in _rows(path, "\t") if len(row) > 1]
            people = ((row[1], row[0]) for row in rows if _is_name(row[1]) and not row[1].isupper())
            return Gold("Vala et al.'s mentions", _named(people))
    raise InputError(path, "Its form of labels is not known", "Give a .xml, .csv or .tsv file")


def _rows(path: Path, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(read_text(path), newline=""), delimiter=delimiter))[1:]


def _is_name(mention: str) -> bool:
    """Tell a name from the pronouns and descriptions that these lists also hold."""
    words = [word for word in mention.partition("(")[0].split() if word not in WORDS["particles"]]
    capitalised = bool(words) and all(word[0].isupper() for word in words)
    return (
        capitalised
        and words[0].lower() not in WORDS["not_names_in_prose"]
        and is_named(" ".join(words))
    )


def _named(mentions: Iterable[tuple[str, str]]) -> list[set[str]]:
    names = defaultdict(set)
    for character, mention in mentions:
        if _is_name(mention):
            names[fold_space(character)].add(fold_space(mention))
    return list(names.values())


def _read_quoteli(path: Path) -> Gold:
    root = parse_xml(path, read_bytes(path))
    pieces: list[str] = []
    quotations = []
    length = 0

    def walk(element: ElementTree.Element, quoted: bool) -> None:
        nonlocal length
        start = length
        pieces.append(element.text or "")
        length += len(pieces[-1])
        for child in element:
            walk(child, quoted or element.tag == "quote")
            pieces.append(child.tail or "")
            length += len(pieces[-1])
        if element.tag == "quote" and not quoted and element.get("speaker", "none") != "none":
            inside_marks = Span(start + 1, length - 1)
            quotations.append(Quotation((inside_marks,), element.attrib["speaker"]))

    for text in root.iter("text"):
        walk(text, quoted=False)
    aliases = (
        (character.attrib["name"], alias)
        for character in root.iter("character")
        for alias in character.get("aliases", "").split(";")
    )
    return Gold("QuoteLi, on its own text", _named(aliases), "".join(pieces), tuple(quotations))


Accuracy = dict[str, object]


def parse_text(path: Path, text: str, pipeline: Pipeline) -> Work:
    """Read the text that a file of labels holds, as a novel."""
    return novel.read(Document(path, formats.TEXT, text), pipeline.reading_steps)


@dataclass(frozen=True)
class GoldTexts:
    """Files of labels, and a pipeline's reading of the texts in them. Each is read once."""

    pipeline: Pipeline
    _read: dict[Path, tuple[Gold, Work | None]] = field(default_factory=dict)

    def __call__(self, file: Path | str) -> tuple[Gold, Work | None]:
        path = Path(file)
        if path not in self._read:
            gold = read_gold(path)
            work = parse_text(path, gold.text, self.pipeline) if gold.text else None
            self._read[path] = gold, work
        return self._read[path]


def measure_characters(
    works: Mapping[str, Work], gold_files: Mapping[str, str], read: GoldTexts
) -> dict[str, Accuracy]:
    """Pair found and gold characters one to one, where they have a name in common."""
    results = {}
    for name in gold_files.keys() & works.keys():
        gold, own_edition = read(gold_files[name])
        work = own_edition or works[name]
        found = [set(map(parse_name, c.names)) for c in work.characters if c.named]
        wanted = [set(map(parse_name, names)) for names in gold.characters]
        shared = np.array([bool(a & b) for a in found for b in wanted], dtype=int)
        shared = shared.reshape(len(found), len(wanted))
        correct = int(shared[linear_sum_assignment(shared, maximize=True)].sum())
        results[name] = {
            **precision_recall(correct, len(found), len(wanted)),
            "named_characters": len(wanted),
            "gold": gold.source,
        }
    return results


def measure_speakers(gold_files: Mapping[str, str], read: GoldTexts) -> dict[str, Accuracy]:
    """Attribute the quotations of each gold file's own text, and compare."""
    readings = {name: read(file) for name, file in gold_files.items()}
    return {name: speaker_accuracy(work, gold) for name, (gold, work) in readings.items() if work}


def speaker_accuracy(work: Work, gold: Gold) -> Accuracy:
    """Precision is over the gold quotations that were given a speaker, recall over all of them."""
    marks = mark(gold.quotations, work.turns)
    counts = int(marks["correct"].sum()), int(marks["ours"].count()), len(marks)
    return {**precision_recall(*counts), "quotations": len(marks), "gold": gold.source}
