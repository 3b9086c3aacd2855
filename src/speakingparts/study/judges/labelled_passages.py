"""A second reader on labelled passages, beside our decider."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from speakingparts.bechdel.scoring import DeciderStep
from speakingparts.bechdel.second_reader.passages import Passage, Passages
from speakingparts.characters.mentions import Talk
from speakingparts.errors import NotEnoughDataError
from speakingparts.intervals import mcnemar, wilson
from speakingparts.model import Finding, Gender, Ruling, Work
from speakingparts.model.tables import Table
from speakingparts.study.metrics import precision_recall
from speakingparts.study.passages import labels
from speakingparts.study.passages.labels import held_out


@dataclass(frozen=True, kw_only=True)
class LabelledPassage:
    """A passage, whether it is labelled a pass, and whether our decider finds it one."""

    passage: Passage
    passes: bool
    ours: bool


def draw(
    rows: Iterable[labels.MarkedPassage], size: int | None, seed: int
) -> list[labels.MarkedPassage]:
    """Draw by a hash, so that a larger sample holds a smaller one and reuses its answers."""

    def lot(row: labels.MarkedPassage) -> bytes:
        place = f"{seed} {row.work} {row.first_line} {row.last_line}"
        return hashlib.sha256(place.encode()).digest()

    return sorted(rows, key=lot)[:size]


def passages_in(
    work: Work, rows: Iterable[labels.MarkedPassage], decider: DeciderStep
) -> Iterator[LabelledPassage]:
    """Cut out each row's lines as a second reader is shown an exchange, and decide it held out.

    A row is left out if its lines have no speech, or a person has ruled on it.
    """
    verdict = held_out(decider, work.name)(work, Talk(work.characters))
    passing = [exchange for exchange in verdict.exchanges if not exchange.about_men]
    passages = Passages(work)
    women = {one.name for one in work.characters if one.gender is Gender.FEMALE}
    for row in rows:
        turns = [turn for turn in work.turns if row.overlaps(turn.line, turn.line)]
        if not turns or any(one.overlaps(turns[0].id, turns[-1].id) for one in work.rulings):
            continue
        speakers = list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker in women))
        in_question = speakers if len(speakers) >= 2 else []
        yield LabelledPassage(
            passage=passages.between(turns[0].id, turns[-1].id, women=in_question),
            passes=row.label is labels.PassageLabel.PASS,
            ours=any(row.overlaps(exchange.line, exchange.last_line) for exchange in passing),
        )


def second_reader_table(
    labelled: Sequence[LabelledPassage], rulings: Sequence[Ruling | None], model: str
) -> Table:
    """Score our decider, the model, and the model with our decision where its reply is unusable."""
    if not labelled:
        return NotEnoughDataError("Needs labelled passages of works that are in the corpus.")
    truth = np.array([one.passes for one in labelled])
    ours = np.array([one.ours for one in labelled])
    usable = np.array([ruling is not None for ruling in rulings])
    theirs = np.array([bool(ruling and ruling.finding is Finding.PASSES) for ruling in rulings])
    everywhere = np.ones_like(usable)
    readers = {
        "Our decider": (ours, everywhere),
        f"{model} alone": (theirs, usable),
        f"{model}, or else our decider": (np.where(usable, theirs, ours), everywhere),
    }
    return pd.DataFrame(
        {"reader": reader} | _scores(found, decided, truth, ours == truth)
        for reader, (found, decided) in readers.items()
    )


def _scores(
    found: np.ndarray, decided: np.ndarray, truth: np.ndarray, ours_is_right: np.ndarray
) -> dict[str, Any]:
    """A passage that was not decided is not right. The p-value is of McNemar's exact test."""
    is_right = (found == truth) & decided
    mended, spoilt = int(sum(is_right & ~ours_is_right)), int(sum(~is_right & ours_is_right))
    return {
        "passages": len(truth),
        "unusable": int(sum(~decided)),
        **precision_recall(int(sum(found & truth)), int(sum(found)), int(sum(truth))),
        "accuracy": is_right.mean(),
        **wilson(int(sum(is_right)), len(truth)),
        "mended": mended,
        "spoilt": spoilt,
        "p_against_ours": mcnemar(mended, spoilt),
    }
