"""How well a novel's characters and speakers were found."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from speakingparts.evaluation.metrics import precision_recall
from speakingparts.evaluation.novel_gold import Gold, read_gold
from speakingparts.files.documents import Document, Format
from speakingparts.model import Method, Turn, Work
from speakingparts.novels.names import parse_name
from speakingparts.novels.reader import parse_novel
from speakingparts.novels.settings import NovelSettings
from speakingparts.novels.spans import Span, within

Accuracy = dict[str, object]


def measure_characters(
    works: Mapping[str, Work], gold_files: Mapping[str, str], settings: NovelSettings
) -> dict[str, Accuracy]:
    """Pair found and gold characters one to one, where they have a name in common."""
    results = {}
    for name in gold_files.keys() & works.keys():
        path = Path(gold_files[name])
        gold = read_gold(path)
        work = (
            parse_novel(Document(path, Format.TEXT, gold.text), Method.PUBLISHED, settings)
            if gold.text
            else works[name]
        )
        found = [set(map(parse_name, c.names)) for c in work.characters if c.named]
        wanted = [set(map(parse_name, names)) for names in gold.characters]
        shared = np.array([bool(a & b) for a in found for b in wanted], dtype=int)
        correct = _best_pairing(shared.reshape(len(found), len(wanted)))
        results[name] = {
            **precision_recall(correct, len(found), len(wanted)),
            "named_characters": len(wanted),
            "gold": gold.source,
        }
    return results


def measure_speakers(gold_files: Mapping[str, str], settings: NovelSettings) -> dict[str, Accuracy]:
    """Attribute the quotations of each gold file's own text, and compare."""
    results = {}
    for name, file in gold_files.items():
        gold = read_gold(Path(file))
        results[name] = _speaker_accuracy(
            parse_novel(
                Document(Path(file), Format.TEXT, gold.text or ""), Method.PUBLISHED, settings
            ),
            gold,
        )
    return results


def _speaker_accuracy(work: Work, gold: Gold) -> Accuracy:
    """Pair speakers one to one for most agreement: spelling is free, splitting and merging cost.

    Precision is over the gold quotations that were given a speaker, recall over all of them.
    """
    pairs = [(_speaker_of(span, work.turns), speaker) for span, speaker in gold.quotations]
    attributed = pd.DataFrame([pair for pair in pairs if pair[0]], columns=["ours", "gold"])
    correct = _best_pairing(pd.crosstab(attributed["ours"], attributed["gold"]).to_numpy())
    return {
        **precision_recall(correct, len(attributed), len(pairs)),
        "quotations": len(pairs),
        "gold": gold.source,
    }


def _speaker_of(quotation: Span, turns: Sequence[Turn]) -> str:
    """Return the speaker who covers more than half of a quotation."""
    covered: Counter[str] = Counter()
    for turn in within(turns, *quotation):  # type: ignore[type-var]
        assert turn.start is not None and turn.end is not None
        covered[turn.speaker] += min(turn.end, quotation.end) - turn.start
    speaker, length = max(covered.items(), key=lambda item: item[1], default=("", 0))
    marks = 2
    return speaker if 2 * length > quotation.end - quotation.start - marks else ""


def _best_pairing(agreement: np.ndarray) -> int:
    return int(agreement[linear_sum_assignment(agreement, maximize=True)].sum())
