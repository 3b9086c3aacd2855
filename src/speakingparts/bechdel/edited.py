"""A verdict that says when a person's edits decided it."""

from collections.abc import Sequence
from dataclasses import replace

from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Finding, Work
from speakingparts.model.outcomes import Outcome

_EDITS_TOLD = 3
_IN_VAIN = "An exchange that a person accepted does not count without two named women in it."


def without_edits(work: Work) -> Work | None:
    """Return the work before its edits, if it has any. What a second reader ruled since stays."""
    if work.unedited is None:
        return None
    by_models = [r for r in work.rulings if r.model and r not in work.unedited.rulings]
    return replace(work.unedited, rulings=[*work.unedited.rulings, *by_models])


def with_edits_told(verdict: Verdict, work: Work, unedited: Verdict) -> Verdict:
    """List the edits that bear on a work or an episode, and say in the reason if they decided it.

    They did if the `unedited` work has another score, or the cited exchange rests on one.
    """
    turns, names = {turn.id for turn in work.turns}, {one.name for one in work.characters}
    edits = [edit for edit in work.edits if edit.applied]
    present = [edit for edit in edits if edit.touches(turns, names)]
    cited = _under(verdict.deciding, present) if verdict.exchanges else []
    told = [verdict.reason]
    if verdict.score != unedited.score:
        # Someone who is only spoken of can decide an episode too.
        deciding = cited or _under(unedited.deciding, present) or present or edits
        told.append(
            f"A person's edits decided this, as the score is {unedited.score} without them:"
        )
        told.append(_listed(deciding))
    elif cited:
        told.append(f"This rests on a person's edits: {_listed(cited)}")
    if not verdict.passes and any(
        ruling.finding is Finding.PASSES and not ruling.model and ruling.first_turn in turns
        for ruling in work.rulings
    ):
        told.append(_IN_VAIN)
    return replace(
        verdict,
        reason=" ".join(told),
        edits=tuple(edit.description for edit in present),
        decided_by_edit=verdict.score != unedited.score or bool(cited),
        unedited_score=unedited.score,
    )


def _under(exchange: Exchange | None, edits: Sequence[Outcome]) -> list[Outcome]:
    """Return the edits about an exchange's speakers or its turns."""
    if exchange is None:
        return []
    first, last = exchange.turn_ids
    turns, speakers = set(range(first, last + 1)), set(exchange.speakers)
    return [edit for edit in edits if edit.touches(turns, speakers)]


def _listed(edits: Sequence[Outcome]) -> str:
    told = [edit.description for edit in edits[-_EDITS_TOLD:]]
    if more := len(edits) - len(told):
        told.append(f"And {more} more.")
    return " ".join(told)
