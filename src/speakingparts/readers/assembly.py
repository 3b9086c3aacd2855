"""Where every reader puts what it finds, in the order of the text, to get turns and elements."""

from collections.abc import Sequence
from typing import Any

from speakingparts.files.documents import Document
from speakingparts.model import Character, Turn, Work
from speakingparts.model.turns import ElementKind, Unspoken


class Assembly:
    """Makes the turns of a work, and numbers its scenes and the interruptions within each.

    >>> assembly = Assembly("night")
    >>> assembly.start_scene("ACT I")
    >>> assembly.say("ANN", "Soup?", line=2)
    >>> assembly.add(ElementKind.ACTION, "Enter Bo.", line=3)
    >>> assembly.interrupt()
    >>> assembly.say("BO", "Stew.", line=4)
    >>> [(turn.scene, turn.sub_scene, turn.heading) for turn in assembly.turns]
    [(1, 0, 'ACT I'), (1, 1, 'ACT I')]
    """

    def __init__(self, work: str) -> None:
        self.work = work
        self.turns: list[Turn] = []
        self.unspoken: list[Unspoken] = []
        self.scene = self.sub_scene = 0
        self.heading = ""
        self._awaits_speech = False

    def start_scene(self, heading: str, even_if_silent: bool = False) -> None:
        """Start a scene, which gets a number once someone speaks in it."""
        self.heading, self._awaits_speech = heading, not even_if_silent
        if even_if_silent:
            self.scene, self.sub_scene = self.scene + 1, 0

    def interrupt(self, times: int = 1) -> None:
        """Start a sub-scene (thesis, 3.5). The more `times`, the less likely is a reply."""
        self.sub_scene += times

    def add(
        self,
        kind: ElementKind,
        text: str,
        line: int,
        joins_previous: bool = False,
        joins_next: bool = False,
    ) -> None:
        """Add what nobody speaks."""
        place = line, len(self.turns), self.heading, None
        self.unspoken.append(Unspoken(kind, text, *place, joins_previous, joins_next))

    def say(self, speaker: str, text: str, line: int, **fields: Any) -> None:
        """Add a turn, with any further fields of `Turn`."""
        if self._awaits_speech:
            self.start_scene(self.heading, even_if_silent=True)
        place = self.work, self.scene, self.sub_scene
        self.turns.append(Turn(*place, speaker, text, line, heading=self.heading, **fields))


def work_of(
    document: Document,
    kind: str,
    turns: Sequence[Turn],
    unspoken: Sequence[Unspoken],
    characters: Sequence[Character],
    **fields: Any,
) -> Work:
    """Return the work, with its elements placed in the file, and any further fields of `Work`."""
    placed, paged = document.placed(list(turns)), document.placed_unspoken(unspoken)
    return Work(document.name, kind, turns=placed, unspoken=paged, characters=characters, **fields)
