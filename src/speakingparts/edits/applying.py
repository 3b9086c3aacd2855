"""Edits applied to a work."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from speakingparts.edits.desk import AbsentError, Desk, Genders, MisfitError
from speakingparts.edits.effects import carry_out, outcome_of
from speakingparts.edits.people import name_key
from speakingparts.edits.scopes import covers
from speakingparts.model import Character, Work
from speakingparts.model.edits import Edit
from speakingparts.model.outcomes import Outcome

_ANOTHER_TEXT = "It was made for another text of this name."
_MISFITS_NOTED = 5


def apply_edits(work: Work, edits: Iterable[Edit], genders: Genders | None = None) -> Work:
    """Return the work with these edits, in place of any that it had.

    Its `edits` then have an `Outcome` for each edit that is about it, and its `notes` report those
    that do not fit. `Pipeline.edit` is this with the pipeline's step `gender` as `genders`, which
    is asked about the characters that an edit makes.
    """
    work = work.unedited or work
    is_covered = cache(lambda scope: covers(scope, work))
    desk, outcomes = Desk(work, genders), []
    for edit in edits:
        if is_covered(edit.scope):
            outcomes += _outcomes(edit, desk)
        elif edit.scope.is_one_work and edit.scope.texts[0].is_namesake(work):
            outcomes.append(outcome_of(edit, applied=False, problem=_ANOTHER_TEXT))
    if not outcomes:
        return work
    outcomes = [
        replace(one, characters=tuple(map(desk.present_name, one.characters))) for one in outcomes
    ]
    notes = (*work.notes, *_notes(outcomes))
    return replace(desk.finished(), notes=notes, edits=outcomes, unedited=work)


def other_names(work: Work, character: Character) -> dict[str, int]:
    """Return the names that can be split off a character, with the turns that each would take."""
    cues = Counter(turn.cue for turn in work.turns if turn.speaker == character.name and turn.cue)
    spellings: dict[str, str] = {name_key(character.name): character.name}
    turns: Counter[str] = Counter()
    for name in dict.fromkeys([*cues, *character.aliases]):
        turns[spellings.setdefault(name_key(name), name)] += cues[name]
    return {name: count for name, count in turns.most_common() if name != character.name}


def _outcomes(edit: Edit, desk: Desk) -> list[Outcome]:
    """Return none for an edit about several works, of which this one lacks the character."""
    try:
        return [carry_out(edit, desk)]
    except MisfitError as misfit:
        if isinstance(misfit, AbsentError) and not edit.scope.is_one_work:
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
