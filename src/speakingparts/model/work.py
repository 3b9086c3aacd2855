"""A work: who says what, in which scene."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from speakingparts.model.characters import NO_ID, Character
from speakingparts.model.outcomes import Outcome, Ruling
from speakingparts.model.turns import Element, Turn, Unspoken

if TYPE_CHECKING:
    import pandas as pd

# What `speakingparts parse` prints of a turn.
TURN_COLUMNS = (
    "scene",
    "speaker",
    "text",
    "start",
    "end",
    "line",
    "episode",
    "confidence",
    "page",
    "heading",
    "time",
)
_TURN_TYPES = {"start": "Int64", "end": "Int64", "page": "Int64", "confidence": float}


class Kind(StrEnum):
    """The kinds of text that have a reader here. A reader of your own can name another."""

    SCREENPLAY = "screenplay"
    PLAY = "play"
    NOVEL = "novel"
    TRANSCRIPT = "transcript"


class Method(StrEnum):
    """The names of the pipeline's two presets: ours, and the papers'."""

    PUBLISHED = "published"
    BEST = "best"


@dataclass(frozen=True, slots=True)
class Work:
    """A screenplay, a novel or a series.

    It numbers its characters and turns, and adds any speaker whom `characters` lacks.

    >>> work = Work("night", "chat", turns=[Turn("night", 1, 0, "Ann", "Soup?", line=1)])
    >>> work, work.characters[0].id == work.turns[0].speaker_id
    (<Work 'night': chat, 1 turns, 1 characters>, True)

    Attributes:
        name: The stem of its file.
        kind: Which reader made it.
        method: The preset of the pipeline that read it. `score_bechdel` uses the same one.
        turns: In the order of the text.
        characters: Every speaker, and in a novel also those who are only named.
        notes: What the reader assumed or left out.
        doubt: Why the reader may have missed exchanges, if it may have. A fail is then doubtful.
        rulings: What a person or a second reader found some exchanges to be.
        edits: What became of each of a person's edits that is about this work.
        unedited: The work as it was before them, if there are any.
        unspoken: Its headings, action and narration. `elements` has them among the turns.
        checksum: Of the text that it was read from, if any. It tells one draft from another.
    """

    name: str
    kind: str
    method: Method = Method.BEST
    turns: Sequence[Turn] = ()
    characters: Sequence[Character] = ()
    notes: Sequence[str] = ()
    doubt: str = ""
    rulings: Sequence[Ruling] = ()
    edits: Sequence[Outcome] = ()
    unedited: "Work | None" = field(default=None, compare=False)
    unspoken: Sequence[Unspoken] = field(default=(), compare=False)
    checksum: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        turns = tuple(self.turns)
        characters = _numbered_characters(self.characters, turns)
        # The class is frozen, so its own fields are set the long way.
        object.__setattr__(self, "characters", characters)
        object.__setattr__(self, "turns", _numbered_turns(turns, characters))
        object.__setattr__(self, "notes", tuple(self.notes))
        object.__setattr__(self, "rulings", tuple(self.rulings))
        object.__setattr__(self, "edits", tuple(self.edits))

    @property
    def elements(self) -> list[Element]:
        """Its headings, action, narration and turns in order, with `kind`, `text` and `place`."""
        before: dict[int, list[Element]] = defaultdict(list)
        for one in self.unspoken:
            before[one.before].append(one)
        elements = [one for turn in self.turns for one in (*before.pop(turn.id, ()), turn)]
        return elements + [one for rest in before.values() for one in rest]

    @property
    def appearing(self) -> Sequence[Character]:
        """Its characters without those who are only mentioned. Whoever speaks appears."""
        if all(character.appears for character in self.characters):
            return self.characters
        speakers = {turn.speaker_id for turn in self.turns}
        return [one for one in self.characters if one.appears or one.id in speakers]

    def with_only(self, turns: Sequence[Turn], **changes: Any) -> "Work":
        """Return a part of it, such as an episode, with what stands before each of these turns."""
        ids = {turn.id for turn in turns}
        unspoken = [one for one in self.unspoken if one.before in ids]
        return replace(self, turns=turns, unspoken=unspoken, **changes)

    def to_frame(self) -> "pd.DataFrame":
        """Return a row per turn, with the columns of `speakingparts parse`."""
        return _frame_of(self.turns, TURN_COLUMNS)

    def __repr__(self) -> str:
        sizes = f"{len(self.turns):,} turns, {len(self.characters):,} characters"
        return f"<Work {self.name!r}: {self.kind}, {sizes}>"


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A file that gave no work. It has no score: it has not failed any test."""

    name: str
    reason: str


class Works(tuple[Work, ...]):
    """The works of some files. Those files that gave none are in `unreadable`."""

    unreadable: tuple[Unreadable, ...] = ()

    @classmethod
    def among(cls, read: Iterable[Work | Unreadable]) -> "Works":
        """Sort what was read from what was not."""
        outcomes = list(read)
        works = cls(work for work in outcomes if isinstance(work, Work))
        works.unreadable = tuple(work for work in outcomes if isinstance(work, Unreadable))
        return works

    def to_frame(self) -> "pd.DataFrame":
        """Return a row per turn of every work, with its `work` first."""
        return _frame_of((turn for work in self for turn in work.turns), ("work", *TURN_COLUMNS))

    def __repr__(self) -> str:
        return f"<Works: {len(self):,} read, {len(self.unreadable):,} unreadable>"


def _numbered_characters(
    listed: Iterable[Character], turns: Iterable[Turn]
) -> tuple[Character, ...]:
    characters = list(listed)
    names = {character.name for character in characters}
    speakers = dict.fromkeys(turn.speaker for turn in turns)
    characters += [Character(name) for name in speakers if name and name not in names]
    if _are_distinct_ids([character.id for character in characters]):
        return tuple(characters)
    return tuple(replace(character, id=number) for number, character in enumerate(characters))


def _numbered_turns(turns: Sequence[Turn], characters: Iterable[Character]) -> tuple[Turn, ...]:
    speaker_ids = {character.name: character.id for character in characters}
    given = [turn.id for turn in turns]
    ids = given if _are_distinct_ids(given) else range(len(turns))
    return tuple(
        _numbered(turn, number, speaker_ids.get(turn.speaker))
        for number, turn in zip(ids, turns, strict=True)
    )


def _numbered(turn: Turn, number: int, speaker_id: int | None) -> Turn:
    if turn.id == NO_ID:
        # It is in no other work yet. A copy would add a tenth to the time of reading.
        object.__setattr__(turn, "id", number)
        object.__setattr__(turn, "speaker_id", speaker_id)
    if turn.id == number and turn.speaker_id == speaker_id:
        return turn
    return replace(turn, id=number, speaker_id=speaker_id)


def _are_distinct_ids(ids: Sequence[int]) -> bool:
    distinct = set(ids)
    return NO_ID not in distinct and len(distinct) == len(ids)


def _frame_of(turns: Iterable[Turn], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    rows = [[getattr(turn, column) for column in columns] for turn in turns]
    return pd.DataFrame(rows, columns=list(columns)).astype(_TURN_TYPES)
