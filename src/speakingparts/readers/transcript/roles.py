"""What each line of a transcript is: a speech, more of it, a scene mark or something else."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from speakingparts.files.lines import LineMarkup
from speakingparts.language.words import words_of
from speakingparts.readers.transcript.line_labels import LabelledLine
from speakingparts.readers.transcript.places import explicit_heading, is_rule, place_headings
from speakingparts.readers.transcript.words import ends_sentence, is_field

_CLOSING = {"[": "]", "(": ")"}
# Directions do not say "I" or "you".
_PERSONAL = re.compile(r"\b(?:I|[Yy]our?|[Mm]y|me|[Ww]e(?! (?:see|hear|cut|then)))\b")
# No editor wraps lines at more.
_WIDEST_WRAP = 135
# A line this near the width of the longest was broken for lack of room.
_NEARLY_FULL = 0.9
_LEAST_WRAPS = 0.1


class Role(Enum):
    """What a line is."""

    SPEECH = auto()  # it has the speaker's label
    RUNS_ON = auto()  # more of the paragraph of speech above
    PARAGRAPH = auto()  # a later paragraph of the speech above
    SCENE = auto()
    TIME = auto()
    DIRECTION = auto()
    FIELD = auto()  # a credit, or a field of a header
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class LineWithRole:
    """A line with its role. For a scene mark, `text` is the heading."""

    role: Role
    labelled: LabelledLine
    text: str


@dataclass(frozen=True)
class _Layout:
    """How a text sets its speeches."""

    is_timed: bool
    has_paragraphs: bool
    wrap_width: int | None

    @classmethod
    def of(cls, lines: Sequence[LabelledLine]) -> "_Layout":
        speeches = sum(bool(one.speaker) for one in lines)
        spaced = sum(bool(one.speaker) and one.line.after_blank for one in lines[1:])
        wraps = [
            len(one.line.text)
            for one, after in pairwise(lines)
            if not after.speaker and after.text[:1].islower() and not ends_sentence(one.text)
        ]
        width = sorted(wraps)[len(wraps) // 2] if wraps else 0
        is_wrapped = len(wraps) > _LEAST_WRAPS * speeches and width <= _WIDEST_WRAP
        return cls(
            is_timed=2 * sum(bool(one.time) for one in lines) > max(speeches, 2),
            has_paragraphs=2 * spaced >= speeches - 1 and spaced > 0,
            wrap_width=width if is_wrapped else None,
        )


def parts_of(lines: Sequence[LabelledLine]) -> list[LineWithRole]:
    """Give each line its role."""
    layout, headings = _Layout.of(lines), _headings(lines)
    parts: list[LineWithRole] = []
    label: LabelledLine | None = None  # of the speech that the next line could continue
    last_words: LabelledLine | None = None
    awaited = ""  # the bracket that will close a direction of several lines
    for index, one in enumerate(lines):
        if one.time and not one.speaker and one.text and not layout.is_timed:
            one = LabelledLine(one.line, one.line.text)
        awaited = "" if one.speaker or one.line.after_blank else awaited
        role = Role.SCENE if index in headings else _own_role(one, in_direction=bool(awaited))
        if role is Role.OTHER and label:
            role = _role_after(label, last_words, one, layout)
        if role in (Role.SCENE, Role.DIRECTION) and one.text:
            awaited = awaited or _CLOSING.get(one.text[0], "")
            awaited = "" if awaited in one.text else awaited
        if role is Role.SPEECH:
            label, last_words = one, one if one.text else None
        elif role in (Role.RUNS_ON, Role.PARAGRAPH):
            last_words = one
        elif role is not Role.TIME and not (
            role is Role.DIRECTION and _goes_on(last_words, layout)
        ):
            label = None
        parts.append(LineWithRole(role, one, headings.get(index, one.text)))
    return parts


def _own_role(one: LabelledLine, in_direction: bool) -> Role:
    if one.speaker:
        return Role.FIELD if is_field(one.speaker, one.text) else Role.SPEECH
    if not one.text:
        return Role.TIME
    if in_direction or one.line.markup is LineMarkup.ITALIC or is_rule(one.text):
        return Role.DIRECTION
    closing = _CLOSING.get(one.text[0])
    if closing and (closing not in one.text or one.text.rstrip(".").endswith(closing)):
        return Role.DIRECTION
    return Role.OTHER


def _goes_on(last_words: LabelledLine | None, layout: _Layout) -> bool:
    """Tell whether a speech may go on after a direction on a line of its own."""
    return last_words is None or layout.is_timed or layout.has_paragraphs


def _role_after(
    label: LabelledLine, last: LabelledLine | None, one: LabelledLine, layout: _Layout
) -> Role:
    """Tell whether a line without a label continues the speech above."""
    if last is None:
        return Role.RUNS_ON
    breaks_off = not ends_sentence(last.text)
    if one.time or one.line.after_blank:
        if breaks_off and one.text[0].islower() and not one.time:
            return Role.RUNS_ON
        is_spoken = layout.is_timed or (layout.has_paragraphs and _PERSONAL.search(one.text))
        return Role.PARAGRAPH if is_spoken else Role.OTHER
    is_set_under = not label.text or one.line.indent > label.line.indent or layout.has_paragraphs
    room = len(last.line.text) + 1 + len(one.text.split(maxsplit=1)[0])
    is_full = layout.wrap_width is not None and room >= _NEARLY_FULL * layout.wrap_width
    if breaks_off or is_set_under or is_full:
        return Role.RUNS_ON
    return Role.PARAGRAPH if layout.is_timed else Role.OTHER


def _headings(lines: Sequence[LabelledLine]) -> dict[int, str]:
    """Return the heading of each line that starts a scene, by its index."""
    speeches = [
        i for i, one in enumerate(lines) if one.speaker and not is_field(one.speaker, one.text)
    ]
    others = [i for i, one in enumerate(lines) if one.text and not one.speaker]
    first = speeches[0] if speeches else 0
    names = {word for name in {lines[i].speaker for i in speeches} for word in words_of(name)}
    bare = [
        lines[i].line._replace(text=lines[i].text) if lines[i].time else lines[i].line
        for i in others
    ]
    places = place_headings(bare, names, opening=sum(i < first for i in others))
    headings = {others[index]: heading for index, heading in places.items()}
    titles = [i for i in headings if lines[i].line.markup is LineMarkup.HEADING]
    if len(titles) == 1 and titles[0] < first:
        del headings[titles[0]]
    # Some exports put a rule under every speech.
    rules = [i for i in others if i > first and is_rule(lines[i].text)]
    if 2 * len(rules) < len(speeches):
        headings |= {i: "" for i in rules if i - 1 not in headings}
    for index, one in enumerate(lines):
        heading = explicit_heading(one.line.text if one.speaker else one.text)
        if heading is not None:
            headings[index] = heading
    # Where square brackets give the places, round ones are directions, even "(At the bar)".
    openers = Counter(lines[index].line.text[0] for index in headings)
    if openers["["] > 2 * openers["("]:
        return {i: heading for i, heading in headings.items() if lines[i].line.text[0] != "("}
    return headings
