"""Who talks to whom (thesis, 3.5)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise
from operator import attrgetter

from speakingparts.model import Place, Turn

Pair = frozenset[str]


@dataclass(frozen=True, slots=True)
class Speech:
    """All the turns that one speaker has in a row."""

    speaker: str
    turns: tuple[Turn, ...]

    @property
    def text(self) -> str:
        return " ".join([turn.text for turn in self.turns])

    @property
    def speaker_id(self) -> int | None:
        return self.turns[0].speaker_id

    @property
    def words(self) -> int:
        return sum([len(turn.text.split()) for turn in self.turns])

    @property
    def place(self) -> Place:
        return self.turns[0].place

    @property
    def line(self) -> int:
        return self.turns[0].line

    @property
    def scene(self) -> int:
        return self.turns[0].scene


def speeches_of(turns: Iterable[Turn], within_scenes: bool = False) -> list[Speech]:
    """Join each speaker's consecutive turns."""
    key = attrgetter("speaker", "scene") if within_scenes else attrgetter("speaker")
    runs = (tuple(run) for _, run in groupby(turns, key))
    return [Speech(run[0].speaker, run) for run in runs]


def conversations(
    turns: Iterable[Turn], among: frozenset[str] | None = None
) -> Iterator[tuple[Pair, tuple[Speech, ...]]]:
    """The conservative approach: yield each part of a sub-scene where two people alternate.

    With `among`, both have to be of those speakers.
    """
    for _, group in groupby(turns, key=attrgetter("scene", "sub_scene")):
        sub_scene = list(group)
        if among is not None and len(among.intersection([t.speaker for t in sub_scene])) < 2:
            continue
        neighbours = pairwise(speeches_of(sub_scene))
        for pair, run in groupby(neighbours, key=lambda two: Pair(s.speaker for s in two)):
            if all(pair) and (among is None or pair <= among):
                first, *rest = run
                yield pair, (*first, *(reply for _, reply in rest))


def scene_partners(turns: Iterable[Turn]) -> set[Pair]:
    """The liberal approach: return every two people who speak in one scene."""
    scenes = groupby(turns, key=attrgetter("scene"))
    casts = ({turn.speaker for turn in scene if turn.speaker} for _, scene in scenes)
    return {Pair(two) for cast in casts for two in combinations(cast, 2)}
