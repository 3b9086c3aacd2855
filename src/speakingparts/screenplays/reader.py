"""Labelled lines to a Work."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.text import fold_space, read_text
from speakingparts.gender.words import is_named
from speakingparts.model import Character, Kind, Method, Turn, Work
from speakingparts.screenplays.lines import Label, Line, lines_of
from speakingparts.screenplays.published import label_lines
from speakingparts.screenplays.settings import ScreenplaySettings

_DESCRIPTOR = re.compile(r"[(\[].*|\s(?:V\.?O|O\.?[SC]|CONT['’]?D)\b.*", re.IGNORECASE)


def read_screenplay(path: Path, settings: ScreenplaySettings) -> Work:
    """Parse a screenplay in plain text."""
    lines = lines_of(read_text(path))
    turns = turns_of(path.stem, lines, label_lines(lines, settings))
    if not turns:
        cause = "No dialogue was found: the published parser needs indented dialogue and cues"
        raise InputError(path, cause, "Export the script with its layout, or give another --kind")
    speakers = Counter(turn.speaker for turn in turns)
    characters = tuple(Character(name, named=is_named(name)) for name, _ in speakers.most_common())
    return Work(path.stem, Kind.SCREENPLAY, Method.PUBLISHED, turns, characters)


def name_in_cue(cue: str) -> str:
    """Remove the descriptors from a cue (Algorithm 3.1, line 3).

    >>> name_in_cue("Ada  (V.O.) (CONT'D)"), name_in_cue("ADA O.S.")
    ('ADA', 'ADA')
    """
    return fold_space(_DESCRIPTOR.sub("", cue)).strip(" *:").upper()


def turns_of(work: str, lines: Sequence[Line], labels: Sequence[Label]) -> tuple[Turn, ...]:
    """Give each run of dialogue to the cue above it. Action starts a new sub-scene (3.5)."""
    turns = []
    scene, sub_scene, speaker = 0, 0, ""
    for label, group in groupby(zip(labels, lines, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in group]
        if label is Label.SLUG:
            scene, sub_scene, speaker = scene + 1, 0, ""
        elif label is Label.ACTION:
            sub_scene, speaker = sub_scene + 1, ""
        elif label is Label.CUE:
            speaker = next(
                filter(None, (name_in_cue(line.text) for line in reversed(run))), speaker
            )
        elif label is Label.DIALOGUE and speaker:
            text = fold_space(" ".join(line.text for line in run))
            place = (run[0].number, run[0].start, run[-1].end)
            turns.append(Turn(work, scene, sub_scene, speaker, text, *place))
    return tuple(turns)
