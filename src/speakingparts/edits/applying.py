"""Edits applied to a work."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from speakingparts.edits.carrying import Rewrite
from speakingparts.edits.effects import (
    AbsentError,
    Desk,
    Genders,
    MisfitError,
    carry_out,
    outcome_of,
)
from speakingparts.edits.people import name_key
from speakingparts.edits.scopes import Identity
from speakingparts.model import Character, Work
from speakingparts.model.anchors import Reach, Scope
from speakingparts.model.edits import Edit
from speakingparts.model.outcomes import Outcome

_MISFITS_NOTED = 5


class Fitted(NamedTuple):
    """An edit that is about a work, with the names that the work has.

    Attributes:
        edit: The edit.
        is_own: It was made on this very draft.
        yields: It was made on another draft, and gives way to what is known of this one.
        objection: Why it does not hold in this draft, if it does not.
    """

    edit: Edit
    is_own: bool = False
    yields: bool = False
    objection: str = ""


def apply_edits(work: Work, edits: Iterable[Edit], genders: Genders | None = None) -> Work:
    """Return the work with these edits, in place of any that it had.

    Its `edits` then have an `Outcome` for each edit that is about it, and its `notes` report those
    that do not fit. `Pipeline.edit` is this with the pipeline's step `gender` as `genders`, which
    is asked about the characters that an edit makes.
    """
    work = work.unedited or work
    desk = Desk(work, genders)
    outcomes = [outcome for one in edits_about(work, edits) for outcome in _outcomes(one, desk)]
    if not outcomes:
        return work
    outcomes = [
        replace(one, characters=tuple(map(desk.present_name, one.characters))) for one in outcomes
    ]
    notes = (*work.notes, *_notes(outcomes))
    return replace(desk.finished(), notes=notes, edits=outcomes, unedited=work)


def edits_about(work: Work, edits: Iterable[Edit]) -> list[Fitted]:
    """Return the edits that reach a work.

    An answer that was given on this draft beats one from another, and one that is for this
    episode alone beats what was said of the series in another.
    """
    fitted = list(_fitted(Identity(work), edits))
    own = {one.edit.question: one.edit.scope for one in fitted if one.is_own}

    def is_overruled(one: Fitted) -> bool:
        if one.is_own or (scope := own.get(one.edit.question)) is None:
            return False
        return one.yields or (scope.is_one_work and one.edit.scope.reach is Reach.SERIES)

    return [one for one in fitted if not is_overruled(one)]


def other_names(work: Work, character: Character) -> dict[str, int]:
    """Return the names that can be split off a character, with the turns that each would take."""
    cues = Counter(turn.cue for turn in work.turns if turn.speaker == character.name and turn.cue)
    spellings: dict[str, str] = {name_key(character.name): character.name}
    turns: Counter[str] = Counter()
    for name in dict.fromkeys([*cues, *character.aliases]):
        turns[spellings.setdefault(name_key(name), name)] += cues[name]
    return {name: count for name, count in turns.most_common() if name != character.name}


def _fitted(own: Identity, edits: Iterable[Edit]) -> Iterator[Fitted]:
    is_in = cache(own.is_in)

    @cache
    def rewrite_of(scope: Scope) -> Rewrite | None:
        text = scope.texts[0] if scope.texts else None
        if text and text.draft not in ("", own.draft) and own.is_draft_of(text):
            return Rewrite(text, own.work)
        return None

    for edit in (edit for edit in edits if is_in(edit.scope)):
        if (rewrite := rewrite_of(edit.scope)) is None:
            yield Fitted(edit, is_own=any(text.draft == own.draft for text in edit.scope.texts))
        elif edit.scope.reach is Reach.EVERY_DRAFT:
            yield Fitted(edit.renamed(rewrite.new_names))
        else:
            renamed = edit.renamed(rewrite.new_names)
            yield Fitted(renamed, yields=True, objection=rewrite.objection(edit))


def _outcomes(fitted: Fitted, desk: Desk) -> list[Outcome]:
    """Return none for an edit about several works, of which this one lacks the character."""
    edit = fitted.edit
    if fitted.objection:
        return [outcome_of(edit, applied=False, problem=fitted.objection)]
    try:
        return [carry_out(edit, desk)]
    except MisfitError as misfit:
        if isinstance(misfit, AbsentError) and not (edit.scope.is_one_work or fitted.yields):
            return []
        return [outcome_of(edit, applied=False, problem=str(misfit))]


def _notes(outcomes: list[Outcome]) -> list[str]:
    misfits = [outcome for outcome in outcomes if not outcome.fits]
    notes = [
        f"An edit no longer fits, and is kept: {misfit.description} {misfit.problem}"
        for misfit in misfits[:_MISFITS_NOTED]
    ]
    if len(misfits) > _MISFITS_NOTED:
        notes.append(f"So it is with {len(misfits) - _MISFITS_NOTED} more.")
    return notes
