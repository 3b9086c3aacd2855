"""A work while it is being edited, so that it is put together only once."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from speakingparts.edits.people import name_in_episode, name_key
from speakingparts.language.words import is_named
from speakingparts.model import Character, Work
from speakingparts.model.anchors import AnchoredPassage, SpokenIndex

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
        self._next_id = max((character.id for character in work.characters), default=-1) + 1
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
                self.put(replace(whole, name=name, aliases=(), id=self._next_id))
                self._next_id += 1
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
        self.put(self.weighed(Character(name, named=is_named(name), id=self._next_id)))
        self._next_id += 1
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
