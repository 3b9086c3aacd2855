"""How well each decider finds the passages that are labelled a pass, and what it cites."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from speakingparts.bechdel.conversation_rules import ByConversationRules
from speakingparts.bechdel.replies.decider import ByReplyModel
from speakingparts.bechdel.scoring import DeciderStep
from speakingparts.bechdel.verdict import Rules
from speakingparts.characters.mentions import Talk
from speakingparts.errors import NotEnoughDataError
from speakingparts.model import Work
from speakingparts.model.tables import Table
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
        passing = [exchange for exchange in verdict.exchanges if not exchange.about_men]
        cited = verdict.deciding.line if verdict.deciding and verdict.passes else 0
        rows += [
            {
                "decider": name,
                "labelled_a_pass": passage.label is PassageLabel.PASS,
                "found": any(passage.overlaps(one.line, one.last_line) for one in passing),
                "cited": passage.overlaps(cited, cited),
            }
            for passage in passages
        ]
    return rows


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
