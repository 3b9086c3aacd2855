"""A play's elements to turns."""

import re
from collections.abc import Iterable, Sequence

from speakingparts.model import Turn
from speakingparts.model.turns import PARTING
from speakingparts.readers.play.elements import Direction, Element, SceneStart
from speakingparts.readers.play.movements import after_exit, has_entrance, has_movement

_TIME_PASSES = re.compile(
    r"(?i)\bblack-?out\b|\bcurtain (?:falls|is lowered|rises)|\blights (?:fade|down|out)\b"
    r"|\b(?:hours?|days?|weeks?|months?|years?) (?:later|pass)|\bnext (?:day|morning)\b"
    r"|\bstage (?:is|remains) empty|\bscene changes\b"
)
# A direction of this many words takes a minute to act, so what follows it is no reply.
_WORDS_OF_A_LONG_BREAK = 120


def gather_turns(work: str, elements: Iterable[Element]) -> list[Turn]:
    """Number the scenes that have speech, and the interruptions within each."""
    turns: list[Turn] = []
    scene, sub_scene, heading, scene_is_new = 0, 0, "", True
    between: list[Direction] = []
    for element in elements:
        if isinstance(element, SceneStart):
            heading, scene_is_new = element.heading, True
        elif isinstance(element, Direction):
            between.append(element)
        else:
            if scene_is_new:
                scene, sub_scene = scene + 1, 0
            elif between:
                sub_scene += _interruptions(between, turns[-1].speaker)
            scene_is_new, between = False, []
            turns.append(
                Turn(
                    work=work,
                    scene=scene,
                    sub_scene=sub_scene,
                    speaker=element.speaker,
                    text=element.text,
                    line=element.line,
                    start=element.start,
                    end=element.end,
                    heading=heading,
                )
            )
    return turns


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
