"""Labelled lines to turns, and to the text between them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from speakingparts.characters.labels import directions_in
from speakingparts.files.text import fold_space
from speakingparts.model import Turn
from speakingparts.model.turns import turns_from_columns
from speakingparts.readers.screenplay.headings import heading_of
from speakingparts.readers.screenplay.lines import (
    ACTION,
    CUE,
    DIALOGUE,
    SLUG,
    Label,
    Labelled,
    Line,
)
from speakingparts.readers.screenplay.shapes import SLUG_SHAPE, shape_of

# Where fewer headings than this look like slug lines, the script has its own way to head a scene.
_LEAST_PROPER_SLUGS = 0.25
# A stretch of dialogue: its scene, sub-scene, speaker, cue, direction and lines.
_Spoken = tuple[int, int, str, str, str, list[Line]]


@dataclass(frozen=True)
class Script:
    """A work's labelled lines.

    Attributes:
        name: The name of the work.
        labelled: Its lines that are not blank.
        source: The decoded file, if their offsets point into it.
        is_marked: Whether the labels are the writer's own, and not a parser's.
    """

    name: str
    labelled: Labelled
    source: str | None
    is_marked: bool = False

    def cues(self) -> list[str]:
        return [line.text for line, label in self.labelled if label is CUE]


@dataclass
class Contents:
    """A script's turns, its paragraphs of action, and each parenthetical with its speaker."""

    turns: list[Turn] = field(default_factory=list)
    action: list[str] = field(default_factory=list)
    directions: list[tuple[str, str]] = field(default_factory=list)


def gather(
    script: Script, speaker_of: Mapping[str, str], written: Mapping[str, str] | None = None
) -> Contents:
    """Give each stretch of dialogue to the cue above it. Action starts a new sub-scene (3.5).

    `speaker_of` has the character for the text of each cue, and `written` the name in it.
    """
    contents = Contents()
    scene, sub_scene, speaker, cue = 0, 0, "", ""
    direction = ""
    runs = _runs(script.labelled, script.source)
    headings = _headings([run for label, run in runs if label is SLUG], script.is_marked)
    spoken: list[_Spoken] = []
    for label, run in runs:
        if label is DIALOGUE:
            if speaker:
                spoken.append((scene, sub_scene, speaker, cue, direction, run))
        elif label is CUE:
            if speaker_of.get(run[-1].text):
                cue = run[-1].text
                speaker, direction = speaker_of[cue], directions_in(cue)
        elif label is ACTION:
            sub_scene, speaker = sub_scene + 1, ""
            contents.action.append(_text_of(run))
        elif label is SLUG:
            scene, sub_scene, speaker = scene + 1, 0, ""
        elif run[0].text[0] == "(":
            parenthetical = _text_of(run)
            contents.directions.append((speaker, parenthetical))
            direction = f"{directions_in(cue)} {fold_space(parenthetical)}".lstrip()
    if spoken:
        contents.turns = _turns_of(script, spoken, headings, written or {})
    return contents


def _turns_of(
    script: Script, spoken: Sequence[_Spoken], headings: Sequence[str], written: Mapping[str, str]
) -> list[Turn]:
    scenes, sub_scenes, speakers, cues, directions, runs = zip(*spoken, strict=True)
    columns: dict[str, Iterable[Any]] = {
        "work": repeat(script.name),
        "scene": scenes,
        "sub_scene": sub_scenes,
        "speaker": speakers,
        "text": map(fold_space, map(_text_of, runs)),
        "line": [run[0].number for run in runs],
        "heading": [headings[scene] for scene in scenes],
        "cue": [written.get(cue, "") for cue in cues],
        "direction": directions,
    }
    if script.source is not None:
        columns |= {"start": [run[0].start for run in runs], "end": [run[-1].end for run in runs]}
    return turns_from_columns(columns)


def _text_of(run: Sequence[Line]) -> str:
    return run[0].text if len(run) == 1 else " ".join([line.text for line in run])


def _headings(runs: Sequence[list[Line]], is_marked: bool) -> list[str]:
    """Return the heading of each scene. Scene 0, before the first slug line, has none.

    The thesis's parser also starts a scene at a shot, which stays under the slug line above it.
    """
    proper = [[line for line in run if shape_of(line.text) is SLUG_SHAPE] for run in runs]
    if is_marked or sum(map(bool, proper)) < _LEAST_PROPER_SLUGS * len(runs):
        return ["", *map(heading_of, runs)]
    headings = [""]
    for lines in proper:
        headings.append(heading_of(lines) if lines else headings[-1])
    return headings


def _runs(labelled: Labelled, source: str | None) -> list[tuple[Label, list[Line]]]:
    """Group lines with one label. Anything but space between lines of dialogue parts them."""
    runs: list[tuple[Label, list[Line]]] = []
    run: list[Line] = []
    current = None
    for line, label in labelled:
        if label is not current or (
            label is DIALOGUE
            and source
            and (line.start < (end := run[-1].end) or source[end : line.start].strip())
        ):
            run, current = [], label
            runs.append((label, run))
        run.append(line)
    return runs
