"""What each kind of edit does. One that does not fit raises `MisfitError` and changes nothing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import singledispatch
from itertools import count
from typing import Any

from speakingparts.characters.personhood import is_a_name
from speakingparts.edits import people
from speakingparts.edits.people import name_in_episode, name_key
from speakingparts.model import Character, Ruling, Work
from speakingparts.model.anchors import AnchoredPassage, SpokenIndex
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

# Gives the characters of a work their genders.
Genders = Callable[[Work], Work]


class MisfitError(Exception):
    """An edit does not fit the work. The message says why, as a sentence."""


class AbsentError(MisfitError):
    """The work has nobody of that name, which is no fault in an episode of a series."""


class Desk:
    """The parts of a work that edits change. Turns are addressed by their position."""

    def __init__(self, work: Work, genders: Genders | None) -> None:
        self.work = work
        self.turns = list(work.turns)
        self.characters = {character.name: character for character in work.characters}
        self.rulings = list(work.rulings)
        self._genders = genders
        self._new_ids = count(max((character.id for character in work.characters), default=-1) + 1)
        self._merged_into: dict[str, str] = {}

    def character(self, name: str, exactly: bool) -> Character:
        """Return who bears a name: as their own or else, unless `exactly`, as an alias."""
        if found := self.characters.get(self.present_name(name)):
            return found
        key = name_key(name)
        bearers = [one for one in self.characters.values() if name_key(one.name) == key]
        if not bearers and not exactly:
            bearers = [c for c in self.characters.values() if key in map(name_key, c.aliases)]
        if not bearers:
            return self._of_one_episode(name, exactly)
        if len(bearers) > 1:
            raise MisfitError(f"Several characters are called {name}.")
        return bearers[0]

    def _of_one_episode(self, name: str, exactly: bool) -> Character:
        """Return whom `name_in_episode` stands for, and part them from their namesakes."""
        for episode in filter(None, dict.fromkeys(turn.episode for turn in self.turns)):
            if (bare := name.removesuffix(name_in_episode("", episode))) == name:
                continue
            whole = self.character(bare, exactly)
            spoken = [n for n, turn in enumerate(self.turns) if turn.speaker == whole.name]
            here = [n for n in spoken if self.turns[n].episode == episode]
            if here == spoken:
                return whole
            if here:
                self.put(replace(whole, name=name, aliases=(), id=next(self._new_ids)))
                for position in here:
                    self.turns[position] = replace(self.turns[position], speaker=name, cue="")
                return self.characters[name]
        raise AbsentError(f"Nobody is called {name}.")

    def present_name(self, name: str) -> str:
        """Follow a name through the merges so far."""
        while name not in self.characters and name in self._merged_into:
            name = self._merged_into[name]
        return name

    def positions(self, passage: AnchoredPassage) -> range:
        """Return where the turns of a passage are."""
        wording = SpokenIndex.of(self.work)
        if span := wording.find(passage):
            return range(span[0], span[1] + 1)
        raise MisfitError(wording.why_not_found(passage))

    def put(self, character: Character) -> None:
        self.characters[character.name] = character

    def retire(self, name: str, into: str) -> None:
        """Give all of a character's turns to another."""
        del self.characters[name]
        self._merged_into[name] = into
        for position, turn in enumerate(self.turns):
            if turn.speaker == name:
                cue, number = turn.cue or name, self.characters[into].id
                self.turns[position] = replace(turn, speaker=into, speaker_id=number, cue=cue)
        for one in list(self.characters.values()):
            if name in one.distinct_from:
                others = (into if other == name else other for other in one.distinct_from)
                self.put(replace(one, distinct_from=tuple(others)))

    def newcomer(self, name: str) -> Character:
        """Add a character, with whatever gender the name shows."""
        self.put(self.weighed(Character(name, named=is_a_name(name), id=next(self._new_ids))))
        return self.characters[name]

    def weighed(self, character: Character) -> Character:
        """Return the character with the gender that their names and clues show."""
        if self._genders is None or character.gender_is_given:
            return character
        alone = Work(self.work.name, self.work.kind, self.work.method, characters=[character])
        found = self._genders(alone).characters[0]
        return replace(
            character,
            gender=found.gender,
            confidence=found.confidence,
            evidence=found.evidence,
            gender_from=found.gender_from,
        )

    def give(self, positions: Iterable[int], speaker: str) -> None:
        """Make someone the certain speaker of these turns."""
        for position in positions:
            turn = self.turns[position]
            self.turns[position] = replace(turn, speaker=speaker, cue="", confidence=None)

    def ids(self, positions: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.turns[position].id for position in positions)

    def finished(self) -> Work:
        characters = list(self.characters.values())
        return replace(self.work, turns=self.turns, characters=characters, rulings=self.rulings)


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
    character = replace(character, appears=character.appears or edit.named)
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
