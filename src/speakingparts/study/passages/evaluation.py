"""How well each decider, and a second reader, finds the passages that are labelled a pass."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from speakingparts.bechdel.conversation_rules import ByConversationRules
from speakingparts.bechdel.replies.decider import ByReplyModel
from speakingparts.bechdel.scoring import DeciderStep
from speakingparts.bechdel.second_reader.passages import Passage, Passages
from speakingparts.bechdel.verdict import Rules, Verdict
from speakingparts.characters.mentions import Talk
from speakingparts.errors import NotEnoughDataError
from speakingparts.intervals import mcnemar, wilson
from speakingparts.model import Finding, Gender, Ruling, Work
from speakingparts.model.tables import Table
from speakingparts.study.metrics import precision_recall
from speakingparts.study.passages.labels import MarkedPassage, PassageLabel, held_out

# The labels ignore whether the women have names, and follow no user's rules.
_AS_LABELLED = Rules(named_only=False)


def decide_passages(
    work: Work, talk: Talk, passages: Sequence[MarkedPassage], decider: DeciderStep
) -> list[dict[str, Any]]:
    """Tell of each passage whether a passing exchange overlaps it, and the cited one starts in it.

    The rules are always scored, and the trained decider if it is the pipeline's.
    """
    deciders: dict[str, DeciderStep] = {"conversation_rules": ByConversationRules(_AS_LABELLED)}
    if isinstance(decider, ByReplyModel):
        deciders["reply_model"] = held_out(replace(decider, rules=_AS_LABELLED), work.name)
    rows = []
    for name, decide in deciders.items() if passages else ():
        verdict = decide(work, talk)
        cited = verdict.deciding.line if verdict.deciding and verdict.passes else 0
        rows += [
            {
                "decider": name,
                "labelled_a_pass": passage.label is PassageLabel.PASS,
                "found": _is_found(passage, verdict),
                "cited": passage.overlaps(cited, cited),
            }
            for passage in passages
        ]
    return rows


def _is_found(passage: MarkedPassage, verdict: Verdict) -> bool:
    passing = (exchange for exchange in verdict.exchanges if not exchange.about_men)
    return any(passage.overlaps(one.line, one.last_line) for one in passing)


def passage_accuracy(measures: pd.DataFrame) -> Mapping[str, Table]:
    """Sum up the column `passages` of what `measure_signals` returns."""
    rows = pd.DataFrame(row for of_work in measures["passages"] for row in of_work)
    if rows.empty:
        return {"passages": NotEnoughDataError("Needs labelled passages: set `passages`.")}
    figures = [{"decider": name, **_figures(own)} for name, own in rows.groupby("decider")]
    return {"passages": pd.DataFrame(figures)}


def _figures(rows: pd.DataFrame) -> dict[str, float]:
    labelled, found = rows["labelled_a_pass"], rows["found"]
    return {
        "passages": len(rows),
        "precision": labelled[found].mean(),
        "recall": found[labelled].mean(),
        "f1": 2 * (labelled & found).sum() / max(labelled.sum() + found.sum(), 1),
        "citations": int(rows["cited"].sum()),
        "valid_citations": labelled[rows["cited"]].mean(),
    }


@dataclass(frozen=True, kw_only=True)
class LabelledPassage:
    """A passage, whether it is labelled a pass, and whether our decider finds it one."""

    passage: Passage
    passes: bool
    ours: bool


def draw(rows: Iterable[MarkedPassage], size: int | None, seed: int) -> list[MarkedPassage]:
    """Draw by a hash, so that a larger sample holds a smaller one and reuses its answers."""

    def lot(row: MarkedPassage) -> bytes:
        place = f"{seed} {row.work} {row.first_line} {row.last_line}"
        return hashlib.sha256(place.encode()).digest()

    return sorted(rows, key=lot)[:size]


def passages_in(
    work: Work, rows: Iterable[MarkedPassage], decider: DeciderStep
) -> Iterator[LabelledPassage]:
    """Cut out each row's lines as a second reader is shown an exchange, and decide it held out.

    A row is left out if its lines have no speech, or a person has ruled on it.
    """
    verdict = held_out(decider, work.name)(work, Talk(work.characters))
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
            passes=row.label is PassageLabel.PASS,
            ours=_is_found(row, verdict),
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
