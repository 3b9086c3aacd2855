"""How well a novel's characters and speakers were found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from speakingparts.characters.names.parts import parse_name
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.model import Work
from speakingparts.pipeline import Pipeline
from speakingparts.readers.novel.reader import NOVEL
from speakingparts.study.metrics import precision_recall
from speakingparts.study.novels.gold import Gold, read_gold
from speakingparts.study.speakers.accuracy import mark

Accuracy = dict[str, object]


def parse_text(path: Path, text: str, pipeline: Pipeline) -> Work:
    """Read the text that a file of labels holds, as a novel."""
    return NOVEL.read(Document(path, formats.TEXT, text), pipeline.reading_steps)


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
