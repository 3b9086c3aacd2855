"""A play's elements to turns."""

import re
from collections.abc import Sequence

from speakingparts.model.turns import PARTING, ElementKind
from speakingparts.readers.assembly import Assembly
from speakingparts.readers.play.elements import Direction, PlayPart, SceneStart, SpokenText, Unacted
from speakingparts.readers.play.movements import after_exit, has_entrance, has_movement

_TIME_PASSES = re.compile(
    r"(?i)\bblack-?out\b|\bcurtain (?:falls|is lowered|rises)|\blights (?:fade|down|out)\b"
    r"|\b(?:hours?|days?|weeks?|months?|years?) (?:later|pass)|\bnext (?:day|morning)\b"
    r"|\bstage (?:is|remains) empty|\bscene changes\b"
)
# A direction of this many words takes a minute to act, so what follows it is no reply.
_WORDS_OF_A_LONG_BREAK = 120


def assemble(work: str, parts: Sequence[PlayPart]) -> Assembly:
    """Make turns and the other elements, and tell how far directions interrupt the talk."""
    assembly, shown = Assembly(work), ""
    assembly.start_scene("")
    between: list[Direction] = []
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if isinstance(part, SceneStart):
            assembly.start_scene(part.heading)
            if part.heading not in ("", shown) and isinstance(after, Direction | SpokenText):
                assembly.add(ElementKind.HEADING, shown := part.heading, part.line)
        elif isinstance(part, Unacted):
            assembly.add(ElementKind.OTHER, part.text, part.line)
        elif isinstance(part, Direction):
            between.append(part)
            kind = ElementKind.DIRECTION if part.speaker else ElementKind.ACTION
            joins = _is_by(part.speaker, before), _is_by(part.speaker, after)
            assembly.add(kind, part.text, part.line, *joins)
        else:
            if between and assembly.turns:
                assembly.interrupt(_interruptions(between, assembly.turns[-1].speaker))
            between = []
            assembly.say(part.speaker, part.text, part.line, start=part.start, end=part.end)
    return assembly


def _is_by(speaker: str, part: PlayPart | None) -> bool:
    return bool(speaker) and isinstance(part, Direction | SpokenText) and part.speaker == speaker


def _interruptions(directions: Sequence[Direction], last_speaker: str) -> int:
    """A direction that only says how a line is spoken interrupts nothing."""
    text = ". ".join(direction.text for direction in directions)
    if (
        len(text.split()) >= _WORDS_OF_A_LONG_BREAK
        or _TIME_PASSES.search(text)
        or has_entrance(after_exit(last_speaker, text) or "")
    ):
        return PARTING
    stands_alone = any(not direction.speaker for direction in directions)
    if stands_alone or has_movement(text):
        return 1
    return 0
