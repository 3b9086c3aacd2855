"""What each kind of edit does. One that does not fit raises `MisfitError` and changes nothing."""

from contextlib import suppress
from dataclasses import replace
from functools import singledispatch
from typing import Any

from speakingparts.edits import people
from speakingparts.edits.desk import AbsentError, Desk, MisfitError
from speakingparts.edits.people import name_key
from speakingparts.model import Character, Ruling
from speakingparts.model.edits import (
    Edit,
    GiveLine,
    KeepApart,
    Merge,
    RuleOn,
    SetGender,
    SetNamed,
    Split,
)
from speakingparts.model.outcomes import Outcome


@singledispatch
def carry_out(edit: Edit, desk: Desk) -> Outcome:
    """Change the work on the desk."""
    raise TypeError(f"Expected one of the kinds of edit in model.edits, but got {edit!r}.")


@carry_out.register
def _set_gender(edit: SetGender, desk: Desk) -> Outcome:
    character = desk.character(edit.character, edit.exact_names)
    desk.put(people.with_gender(character, edit.gender))
    return outcome_of(edit, characters=(character.name,))


@carry_out.register
def _set_named(edit: SetNamed, desk: Desk) -> Outcome:
    character = desk.character(edit.character, edit.exact_names)
    is_person = character.is_person or edit.named
    desk.put(replace(character, named=edit.named, named_is_given=True, is_person=is_person))
    return outcome_of(edit, characters=(character.name,))


@carry_out.register
def _merge(edit: Merge, desk: Desk) -> Outcome:
    other = desk.character(edit.character, edit.exact_names)
    try:
        main = desk.character(edit.into, edit.exact_names)
    except AbsentError:
        if edit.scope.is_one_work:
            raise
        # An episode that has only the other name still has to call the person by this one.
        main = desk.newcomer(edit.into)
    if main is not other:
        desk.put(people.merged(main, other))
        desk.retire(other.name, into=main.name)
    return outcome_of(edit, characters=(main.name,))


@carry_out.register
def _keep_apart(edit: KeepApart, desk: Desk) -> Outcome:
    first, second = (desk.character(n, edit.exact_names) for n in (edit.character, edit.other))
    if first is second:
        raise MisfitError("They are one character here, who would have to be split.")
    _part(desk, first, second)
    return outcome_of(edit, characters=(first.name, second.name))


@carry_out.register
def _split(edit: Split, desk: Desk) -> Outcome:
    source, key = desk.character(edit.character, edit.exact_names), name_key(edit.name)
    if not key or key == name_key(source.name):
        raise MisfitError("The second person needs a name of their own.")
    cued = [
        position
        for position, turn in enumerate(desk.turns)
        if turn.speaker == source.name and turn.cue and name_key(turn.cue) == key
    ]
    found = []
    for passage in edit.passages:
        with suppress(MisfitError):
            found.append(desk.positions(passage))
    second = next((c for c in desk.characters.values() if name_key(c.name) == key), None)
    remaining = people.without_name(source, edit.name)
    if edit.passages and not found:
        raise MisfitError("Its lines have changed or are gone.")
    if not (cued or found or second) and remaining is source:
        raise AbsentError(f"{source.name} is never called {edit.name}.")

    second = second or desk.newcomer(edit.name)
    _part(desk, source if remaining is source else desk.weighed(remaining), second)
    positions = sorted({*cued, *(position for run in found for position in run)})
    desk.give(positions, second.name)
    lost = len(edit.passages) - len(found)
    problem = f"{lost} of its {len(edit.passages)} lines have changed or are gone." if lost else ""
    return outcome_of(edit, characters=(second.name,), turns=desk.ids(positions), problem=problem)


@carry_out.register
def _give_line(edit: GiveLine, desk: Desk) -> Outcome:
    positions, speaker = desk.positions(edit.passage), ""
    if edit.speaker:
        try:
            speaker = desk.character(edit.speaker, edit.exact_names).name
        except AbsentError:
            if not edit.is_new:
                raise
            speaker = desk.newcomer(edit.speaker).name
    desk.give(positions, speaker)
    return outcome_of(edit, turns=desk.ids(positions))


@carry_out.register
def _rule_on(edit: RuleOn, desk: Desk) -> Outcome:
    ids = desk.ids(desk.positions(edit.passage))
    ruling = Ruling(first_turn=ids[0], last_turn=ids[-1], finding=edit.finding, reason=edit.reason)
    desk.rulings = [*(one for one in desk.rulings if not one.overlaps(ids[0], ids[-1])), ruling]
    return outcome_of(edit, turns=ids)


def outcome_of(edit: Edit, **effects: Any) -> Outcome:
    """Return an edit's outcome, with any further fields of it."""
    undo_step, where = edit.undo_step or edit.id, str(edit.scope)
    return Outcome(
        id=edit.id, description=edit.description, undo_step=undo_step, holds_in=where, **effects
    )


def _part(desk: Desk, first: Character, second: Character) -> None:
    for one, other in ((first, second), (second, first)):
        others = dict.fromkeys([*one.distinct_from, other.name])
        desk.put(replace(one, distinct_from=tuple(others)))
