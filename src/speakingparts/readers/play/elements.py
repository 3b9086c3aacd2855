"""What every form of play comes down to: headings, directions and speeches, in order."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SceneStart:
    """The start of a scene. `heading` is how to find it, such as "ACT II, SCENE 3"."""

    heading: str
    line: int


@dataclass(frozen=True, slots=True)
class Direction:
    """A stage direction. `speaker` is set if it stands within that speaker's speech."""

    text: str
    line: int
    speaker: str = ""


@dataclass(frozen=True, slots=True)
class Unacted:
    """What is printed with a play and is no part of its action, such as a list of persons."""

    text: str
    line: int


@dataclass(frozen=True, slots=True)
class SpokenText:
    """Words spoken without a break. `follows_cue` is False for a later paragraph.

    The other fields are those of a `Turn`.
    """

    speaker: str
    text: str
    line: int
    start: int | None = None
    end: int | None = None
    follows_cue: bool = True


PlayPart = SceneStart | Direction | SpokenText | Unacted
