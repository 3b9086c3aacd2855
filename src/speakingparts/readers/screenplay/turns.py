"""Labelled lines to turns, and to the text between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from speakingparts.characters.labels import directions_in
from speakingparts.files.lines import Line
from speakingparts.files.text import fold_space
from speakingparts.model import Turn
from speakingparts.model.turns import ElementKind, Unspoken
from speakingparts.readers.assembly import Assembly
from speakingparts.readers.screenplay.headings import heading_of, without_scene_numbers
from speakingparts.readers.screenplay.lines import (
    ACTION,
    CUE,
    DIALOGUE,
    OTHER,
    SLUG,
    Label,
    Labelled,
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
    """A script's turns, its stretches of action, and each parenthetical with its speaker.

    `unspoken` has all but the turns, as elements.
    """

    turns: list[Turn] = field(default_factory=list)
    action: list[str] = field(default_factory=list)
    directions: list[tuple[str, str]] = field(default_factory=list)
    unspoken: list[Unspoken] = field(default_factory=list)


def gather(
    script: Script, speaker_of: Mapping[str, str], written: Mapping[str, str] | None = None
) -> Contents:
    """Give each stretch of dialogue to the cue above it. Action starts a new sub-scene (3.5).

    `speaker_of` has the character for the text of each cue, and `written` the name in it.
    """
    assembly = Assembly(script.name)
    contents = Contents(assembly.turns, unspoken=assembly.unspoken)
    runs = _runs(script.labelled, script.source)
    headings = iter(_headings([run for label, run in runs if label is SLUG], script.is_marked))
    labels = [OTHER, *(label for label, _ in runs), OTHER, OTHER]
    speaker = cue = direction = ""
    for number, (label, run) in enumerate(runs):
        before, after, line = labels[number], labels[number + 2], run[0].number
        if label is DIALOGUE and speaker:
            start, end = (None, None) if script.source is None else (run[0].start, run[-1].end)
            name, text = (written or {}).get(cue, ""), fold_space(_text_of(run))
            assembly.say(speaker, text, line, start=start, end=end, cue=name, direction=direction)
        elif label is CUE and speaker_of.get(run[-1].text):
            cue = run[-1].text
            speaker, direction = speaker_of[cue], directions_in(cue)
            is_spoken = after is DIALOGUE or (after is OTHER and labels[number + 3] is DIALOGUE)
            _add(assembly, ElementKind.OTHER, run[:-1] if is_spoken else run, script)
            if direction and is_spoken:
                assembly.add(ElementKind.DIRECTION, direction, run[-1].number, joins_next=True)
        elif label is ACTION:
            speaker = ""
            assembly.interrupt()
            contents.action.append(_text_of(run))
            _add(assembly, ElementKind.ACTION, run, script)
        elif label is SLUG:
            speaker = ""
            assembly.start_scene(next(headings), even_if_silent=True)
            for slug in _paragraphs(run, script):
                text = " ".join(without_scene_numbers(one.text) for one in slug)
                assembly.add(ElementKind.HEADING, text, slug[0].number)
        elif label is OTHER and run[0].text[0] == "(":
            contents.directions.append((speaker, _text_of(run)))
            text = fold_space(_text_of(run))
            direction = f"{directions_in(cue)} {text}".lstrip()
            assembly.add(ElementKind.DIRECTION, text, line, before is DIALOGUE, after is DIALOGUE)
        else:
            _add(assembly, ElementKind.OTHER, run, script)
    return contents


def _add(assembly: Assembly, kind: ElementKind, run: Sequence[Line], script: Script) -> None:
    for lines in _paragraphs(run, script):
        assembly.add(kind, fold_space(_text_of(lines)), lines[0].number)


def _paragraphs(run: Sequence[Line], script: Script) -> list[list[Line]]:
    """Part lines at blank ones. In a screenwriting program's own file, each is a paragraph."""
    is_wrapped = script.source is not None or not script.is_marked
    paragraphs: list[list[Line]] = []
    for line in run:
        if is_wrapped and paragraphs and line.number <= paragraphs[-1][-1].number + 1:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _text_of(run: Sequence[Line]) -> str:
    return run[0].text if len(run) == 1 else " ".join([line.text for line in run])


def _headings(runs: Sequence[list[Line]], is_marked: bool) -> list[str]:
    """Return the heading of each scene.

    The thesis's parser also starts a scene at a shot, which stays under the slug line above it.
    """
    proper = [[line for line in run if shape_of(line.text) is SLUG_SHAPE] for run in runs]
    if is_marked or sum(map(bool, proper)) < _LEAST_PROPER_SLUGS * len(runs):
        return list(map(heading_of, runs))
    headings = [""]
    for lines in proper:
        headings.append(heading_of(lines) if lines else headings[-1])
    return headings[1:]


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
