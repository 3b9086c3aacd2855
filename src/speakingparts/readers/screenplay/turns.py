"""Labelled lines to turns, and to the text between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from speakingparts.characters.labels import directions_in
from speakingparts.files.text import fold_space
from speakingparts.model import Turn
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
    for label, run in runs:
        if label is DIALOGUE:
            if speaker:
                has_offsets = script.source is not None
                turn = Turn(
                    work=script.name,
                    scene=scene,
                    sub_scene=sub_scene,
                    speaker=speaker,
                    text=fold_space(" ".join(line.text for line in run)),
                    line=run[0].number,
                    start=run[0].start if has_offsets else None,
                    end=run[-1].end if has_offsets else None,
                    heading=headings[scene],
                    cue=written.get(cue, "") if written else "",
                    direction=direction,
                )
                contents.turns.append(turn)
        elif label is CUE:
            if speaker_of.get(run[-1].text):
                cue = run[-1].text
                speaker, direction = speaker_of[cue], directions_in(cue)
        elif label is ACTION:
            sub_scene, speaker = sub_scene + 1, ""
            contents.action.append(" ".join(line.text for line in run))
        elif label is SLUG:
            scene, sub_scene, speaker = scene + 1, 0, ""
        elif run[0].text[0] == "(":
            parenthetical = " ".join(line.text for line in run)
            contents.directions.append((speaker, parenthetical))
            direction = f"{directions_in(cue)} {fold_space(parenthetical)}".lstrip()
    return contents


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
            and (line.start < run[-1].end or source[run[-1].end : line.start].strip())
        ):
            run, current = [], label
            runs.append((label, run))
        run.append(line)
    return runs
