"""What one script's layout is, learnt from the cues that are beyond doubt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from speakingparts.files.lines import Line
from speakingparts.readers.screenplay.shapes import (
    BRACKET,
    NAME,
    TEXT,
    Shape,
    in_capitals,
    is_shot,
    written_name,
)

# A name that heads text this often is a speaker, wherever it stands on the page.
RECURRING = 3
_SPEECH_SHAPES = (TEXT, BRACKET)
# Where fewer speeches than this are followed by a blank line and action, action runs straight on.
_LEAST_SEPARATED_SHARE = 0.06
_LEAST_SPEECHES_TO_TELL = 40


@dataclass(frozen=True)
class Layout:
    """A script's habits.

    Attributes:
        names: How often each upper-case name stands directly above text.
        spacing: The step in line numbers within a paragraph: 2 if double-spaced.
        cue_gap: The step from a cue to its speech.
        cues_indented: Whether cues stand to the right of the action.
        title_case: Whether cues are written as "Ada" and not as "ADA".
        speech_width: The length at which dialogue wraps.
        runs_on: Whether action follows speech without a blank line.
    """

    names: Counter[str]
    spacing: int
    cue_gap: int
    cues_indented: bool
    title_case: bool
    speech_width: int
    runs_on: bool


def learn_layout(lines: Sequence[Line], shapes: Sequence[Shape]) -> Layout:
    """Measure the script around its recurring names."""
    heads = {
        index: name
        for index in range(len(lines) - 1)
        if shapes[index] is NAME and shapes[index + 1] in _SPEECH_SHAPES
        if not is_shot(name := written_name(lines[index].text))
    }
    names = Counter(name.upper() for name in heads.values())
    anchors = [i for i, name in heads.items() if names[name.upper()] >= RECURRING] or list(heads)
    if not anchors:
        return Layout(
            names, 1, 1, cues_indented=False, title_case=False, speech_width=0, runs_on=False
        )

    steps = Counter(
        lines[i + 1].number - lines[i].number
        for i in range(len(lines) - 1)
        if shapes[i + 1] is TEXT and lines[i + 1].text[0].islower()
    )
    spacing = max(steps.most_common(1)[0][0], 1) if steps.total() >= RECURRING else 1
    cue_gap = max(median_low(lines[i + 1].number - lines[i].number for i in anchors), spacing)
    indents = sorted(line.indent for line in lines)
    margin = indents[len(indents) // 20]
    widths = sorted(len(lines[i + 1].text) for i in anchors)
    separated = sum(_action_follows_a_gap(lines, shapes, i + 1, spacing) for i in anchors)
    no_gaps = all(b.number - a.number <= 1 for a, b in pairwise(lines))
    return Layout(
        names=names,
        spacing=spacing,
        cue_gap=cue_gap,
        cues_indented=2 * sum(lines[i].indent > margin + 3 for i in anchors) > len(anchors),
        title_case=4 * sum(not in_capitals(heads[i]) for i in anchors) > len(anchors),
        speech_width=widths[int(0.95 * (len(widths) - 1))],
        runs_on=separated < _LEAST_SEPARATED_SHARE * len(anchors)
        and (no_gaps or len(anchors) >= _LEAST_SPEECHES_TO_TELL),
    )


def _action_follows_a_gap(
    lines: Sequence[Line], shapes: Sequence[Shape], first: int, spacing: int
) -> bool:
    for index in range(first + 1, len(lines)):
        if lines[index].number - lines[index - 1].number > spacing:
            if lines[first - 1].inline and shapes[index] is BRACKET:
                return True  # such scripts put their action in brackets
            return shapes[index] is TEXT and not lines[index].text.isupper()
        if shapes[index] not in _SPEECH_SHAPES:
            break
    return False
