"""Labelled lines to turns and the text between them, and cues to speakers in two ways."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from speakingparts.characters.action_clues import is_marked_as_thing
from speakingparts.characters.cast import describe_cast, merge_cues
from speakingparts.characters.labels import directions_in
from speakingparts.files.lines import Line
from speakingparts.files.text import fold_space
from speakingparts.language.words import is_named
from speakingparts.model import Character, Turn
from speakingparts.model.turns import ElementKind, Unspoken
from speakingparts.readers.assembly import Assembly
from speakingparts.readers.screenplay.headings import heading_of, without_scene_numbers
from speakingparts.readers.screenplay.shapes import (
    ACTION,
    CUE,
    DIALOGUE,
    OTHER,
    SLUG,
    SLUG_SHAPE,
    Label,
    Labelled,
    shape_of,
    written_name,
)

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


def _gather(script: Script, speaker_of: Mapping[str, str], notes_cues: bool) -> Contents:
    """Give each stretch of dialogue to the cue above it. Action starts a new sub-scene (3.5).

    `speaker_of` has the character for the text of each cue. With `notes_cues`, a turn keeps that
    name as its `cue`, for when its speaker is merged with another.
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
            name, text = speaker if notes_cues else "", fold_space(_text_of(run))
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


_DESCRIPTOR = re.compile(r"[(\[].*|\s(?:V\.?O|O\.?[SC]|CONT['’]?D)\b.*", re.IGNORECASE)


class CueStep(Protocol):
    """The step `cues`."""

    def __call__(self, script: Script, /) -> tuple[Contents, tuple[Character, ...]]:
        """Return the script's turns and action, and its speakers."""


def merge_variants(script: Script) -> tuple[Contents, tuple[Character, ...]]:
    """Make one character of a name's variants, and collect clues about each from the action."""
    written = {cue: written_name(cue).upper().rstrip(".") for cue in dict.fromkeys(script.cues())}
    contents = _gather(script, written, notes_cues=True)
    speakers = merge_cues(contents.turns, " ".join(contents.action))
    things = {name for cue, name in written.items() if is_marked_as_thing(cue)}
    cast = describe_cast(speakers, contents.action, contents.directions, things)
    return replace(contents, turns=list(speakers.turns)), cast


def keep_variants(script: Script) -> tuple[Contents, tuple[Character, ...]]:
    """Make a character of each distinct cue, as the thesis does."""
    names = {cue: _without_descriptors(cue) for cue in script.cues()}
    contents = _gather(script, names, notes_cues=False)
    speakers = Counter(turn.speaker for turn in contents.turns).most_common()
    return contents, tuple(Character(name, named=is_named(name)) for name, _ in speakers)


def _without_descriptors(cue: str) -> str:
    """Line 3 of Algorithm 3.1."""
    return fold_space(_DESCRIPTOR.sub("", cue)).strip(" *:^").upper()
