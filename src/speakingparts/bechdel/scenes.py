"""A work's scenes, and who speaks in each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from speakingparts.model import Character, Gender, Turn, Work

_NOBODY = Character("")


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    """A scene in which somebody speaks.

    Attributes:
        number: The `scene` of its turns.
        episode: Empty unless the work is a series.
        line: Of its first turn, as are `page`, `heading` and `time`.
        last_line: Of its last turn.
        speakers: By id, as they first speak. None stands for speech by nobody.
        lines: The speeches of each of the `speakers`.
        words: The words of each.
    """

    number: int
    episode: str = ""
    line: int
    last_line: int
    page: int | None = None
    heading: str = ""
    time: str = ""
    speakers: tuple[int | None, ...]
    lines: tuple[int, ...]
    words: tuple[int, ...]


class SceneRow(NamedTuple):
    """A scene. `women` and `men` count those who speak in it."""

    work: str
    episode: str
    scene: int
    heading: str
    line: int
    last_line: int
    page: int | None
    time: str
    speakers: str
    women: int
    men: int
    lines: int
    words: int


class AppearanceRow(NamedTuple):
    """A character in a scene. Speech by nobody has no name."""

    work: str
    episode: str
    scene: int
    character: str
    gender: Gender
    lines: int
    words: int


def scenes_of(work: Work) -> tuple[Scene, ...]:
    """Return the scenes in the order of the text."""
    runs = groupby(work.turns, attrgetter("episode", "scene"))
    return tuple(_scene(list(turns)) for _, turns in runs)


def _scene(turns: Sequence[Turn]) -> Scene:
    lines = Counter(speaker for speaker, _ in groupby(turn.speaker_id for turn in turns))
    words = dict.fromkeys(lines, 0)
    for turn in turns:
        words[turn.speaker_id] += len(turn.text.split())
    first = turns[0]
    return Scene(
        number=first.scene,
        episode=first.episode,
        line=first.line,
        last_line=turns[-1].line,
        page=first.page,
        heading=first.heading,
        time=first.time,
        speakers=tuple(lines),
        lines=tuple(lines.values()),
        words=tuple(words.values()),
    )


def scene_rows(
    work: str, scenes: Sequence[Scene], characters: Sequence[Character]
) -> Iterator[SceneRow]:
    """Yield the rows of the table `scenes`."""
    by_id = {character.id: character for character in characters}
    for scene in scenes:
        cast = [by_id[speaker] for speaker in scene.speakers if speaker is not None]
        genders = [character.gender for character in cast]
        yield SceneRow(
            work=work,
            episode=scene.episode,
            scene=scene.number,
            heading=scene.heading,
            line=scene.line,
            last_line=scene.last_line,
            page=scene.page,
            time=scene.time,
            speakers=";".join([character.name for character in cast]),
            women=genders.count(Gender.FEMALE),
            men=genders.count(Gender.MALE),
            lines=sum(scene.lines),
            words=sum(scene.words),
        )


def appearance_rows(
    work: str, scenes: Sequence[Scene], characters: Sequence[Character]
) -> Iterator[AppearanceRow]:
    """Yield the rows of the table `characters_by_scene`."""
    by_id: dict[int | None, Character] = {character.id: character for character in characters}
    for scene in scenes:
        for speaker, lines, words in zip(scene.speakers, scene.lines, scene.words, strict=True):
            who = by_id.get(speaker, _NOBODY)
            yield AppearanceRow(
                work, scene.episode, scene.number, who.name, who.gender, lines, words
            )
