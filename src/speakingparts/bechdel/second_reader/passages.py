"""All that a second reader is shown of a work."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from speakingparts.files.text import fold_space
from speakingparts.model import Gender, Turn, Work

# On either side. They show who is addressed, and whom a "he" stands for.
_TURNS_OF_CONTEXT = 2
# These keep a request within about 2,000 tokens, which even a small model can read.
_MOST_LETTERS = 4000
_MOST_LETTERS_OF_A_TURN = 600
_LETTERS_AROUND_A_TURN = 30


@dataclass(frozen=True, kw_only=True)
class Passage:
    """Some turns of a work, by id.

    Attributes:
        place: Where a person finds it.
        text: What is sent, as JSON. It has no title and no line numbers, so an edit elsewhere in
            the work leaves it the same, and its stored answer still holds.
        women_are_known: A person gave its speakers' genders, which a model may not dispute.
    """

    work: str
    first_turn: int
    last_turn: int
    place: str
    text: str
    women_are_known: bool = False


class Passages:
    """Cuts passages out of one work."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._position = {turn.id: position for position, turn in enumerate(work.turns)}
        self._known_women = {
            c.name for c in work.characters if c.gender_is_given and c.gender is Gender.FEMALE
        }

    def between(self, first_turn: int, last_turn: int, women: Sequence[str] = ()) -> Passage:
        """Return these turns, or the start of them if they are many. `women` are asked about."""
        turns = self._work.turns
        start = self._position[first_turn]
        shown = _as_many_as_fit(turns[start : self._position[last_turn] + 1])
        stop = start + len(shown)
        earlier = turns[max(start - _TURNS_OF_CONTEXT, 0) : start]
        parts = {
            "heading": shown[0].heading[:_MOST_LETTERS_OF_A_TURN],
            "speakers_in_question": list(women),
            "known_to_be_women": [name for name in women if name in self._known_women],
            "before": _spoken(reversed(self._context(reversed(earlier), shown[0]))),
            "passage": _spoken(shown),
            "after": _spoken(self._context(turns[stop : stop + _TURNS_OF_CONTEXT], shown[-1])),
        }
        text = json.dumps({key: part for key, part in parts.items() if part}, ensure_ascii=False)
        return Passage(
            work=self._work.name,
            first_turn=shown[0].id,
            last_turn=shown[-1].id,
            place=str(shown[0].place),
            text=text.replace("<", "\\u003c"),  # so that no server takes it for a token of its own
            women_are_known=bool(women) and self._known_women.issuperset(women),
        )

    def _context(self, outwards: Iterable[Turn], edge: Turn) -> list[Turn]:
        def may_be_shown(turn: Turn) -> bool:
            is_ruled = any(ruling.overlaps(turn.id, turn.id) for ruling in self._work.rulings)
            return turn.scene == edge.scene and not is_ruled

        return list(takewhile(may_be_shown, outwards))


def _as_many_as_fit(turns: Sequence[Turn]) -> Sequence[Turn]:
    letters = 0
    for count, turn in enumerate(turns):
        letters += min(len(turn.direction + turn.text), _MOST_LETTERS_OF_A_TURN)
        letters += _LETTERS_AROUND_A_TURN
        if letters > _MOST_LETTERS:
            return turns[:count]
    return turns


def _spoken(turns: Iterable[Turn]) -> list[list[str]]:
    return [
        [turn.speaker or "(unknown)", _shortened(fold_space(f"{turn.direction} {turn.text}"))]
        for turn in turns
    ]


def _shortened(text: str) -> str:
    return f"{text[:_MOST_LETTERS_OF_A_TURN]} …" if len(text) > _MOST_LETTERS_OF_A_TURN else text
