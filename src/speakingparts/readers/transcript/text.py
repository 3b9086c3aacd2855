"""A transcript as running text, with cues in any form, to its entries.

This is the labeller for whatever has cues and is neither a screenplay nor a printed play.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from statistics import median_low

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.lines import Line, LineMarkup
from speakingparts.files.text import with_plain_spaces
from speakingparts.language.words import words_of
from speakingparts.readers.cueing import ends_sentence
from speakingparts.readers.headings import scene_mark_in
from speakingparts.readers.transcript.captions import without_speakers
from speakingparts.readers.transcript.entries import SCENE_MARKER, Entry, joined
from speakingparts.readers.transcript.labels import LabelledLine, label_lines
from speakingparts.readers.transcript.places import is_rule, place_headings

_CLOSING = {"[": "]", "(": ")"}
# Directions do not say "I" or "you".
_PERSONAL = re.compile(r"\b(?:I|[Yy]our?|[Mm]y|me|[Ww]e(?! (?:see|hear|cut|then)))\b")
# No editor wraps lines at more.
_WIDEST_WRAP = 135
# A line this near the width of the longest was broken for lack of room.
_NEARLY_FULL = 0.9
_LEAST_WRAPS = 0.1
# It takes a few bare paragraphs, and as many marked directions, to show a habit.
_LEAST_FOR_A_HABIT = 3
# Less of a text than this is speeches only where the text is no transcript.
_NEXT_TO_NOTHING = 0.1
# With fewer labels than this for each time, most changes of speaker have none.
_LEAST_LABELS_PER_TIME = 0.02
_LEAST_TIMES = 4


class Role(Enum):
    """What a line is."""

    SPEECH = auto()  # it has the speaker's label
    MORE_SPEECH = auto()
    SCENE = auto()
    TIME = auto()
    DIRECTION = auto()
    FIELD = auto()  # a credit, or a field of a header
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class _LineWithRole:
    """A line with its role. For a scene mark, `text` is the heading."""

    role: Role
    labelled: LabelledLine
    text: str


@dataclass(frozen=True)
class _Layout:
    """How a text sets its speeches.

    Attributes:
        is_timed: Whether most have a time.
        has_paragraphs: Whether blank lines part them.
        marks_directions: Whether directions have brackets or italics, and bare lines are speech.
        wrap_width: The length at which lines are broken, if they are.
    """

    is_timed: bool
    has_paragraphs: bool
    marks_directions: bool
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
        width = median_low(wraps) if wraps else 0
        is_wrapped = len(wraps) > _LEAST_WRAPS * speeches and width <= _WIDEST_WRAP
        unlabelled = [
            one
            for above, one in pairwise(lines)
            if one.text and not one.speaker and above.text and ends_sentence(above.text)
        ]
        bare = [one for one in unlabelled if not _is_set_off(one) and not one.text.isupper()]
        spoken = sum(bool(_PERSONAL.search(one.text)) or "?" in one.text for one in bare)
        least = min(spoken, len(unlabelled) - len(bare))
        return cls(
            is_timed=2 * sum(bool(one.time) for one in lines) > max(speeches, 2),
            has_paragraphs=2 * spaced >= speeches - 1 and spaced > 0,
            marks_directions=least >= _LEAST_FOR_A_HABIT and 2 * spoken >= len(bare),
            wrap_width=width if is_wrapped else None,
        )


def entries_of_text(document: Document, lines: Iterable[Line]) -> list[Entry]:
    """Find the speeches, directions and scenes of a document's lines, or refuse it."""
    parts = _with_roles(label_lines(lines))
    speeches = sum(part.role is Role.SPEECH for part in parts)
    times = sum(bool(part.labelled.time) for part in parts)
    if times >= _LEAST_TIMES and speeches <= _LEAST_LABELS_PER_TIME * times:
        raise without_speakers(document.path)
    letters = Counter[Role]()
    for part in parts:
        letters[part.role] += len(part.labelled.line.text)
    spoken = letters[Role.SPEECH] + letters[Role.MORE_SPEECH]
    if not speeches or spoken < _NEXT_TO_NOTHING * (spoken + letters[Role.OTHER]):
        cause = f"It does not read as a transcript: {speeches} line(s) open with a speaker's name"
        remedy = "Write each speech as `Name: words`, or give another --kind"
        raise InputError(document.path, cause, remedy)
    return list(_entries(parts, with_plain_spaces(document.text) if document.is_verbatim else ""))


def _with_roles(lines: Sequence[LabelledLine]) -> list[_LineWithRole]:
    layout, headings = _Layout.of(lines), _headings(lines)
    parts: list[_LineWithRole] = []
    label: LabelledLine | None = None  # of the speech that the next line could continue
    last_words: LabelledLine | None = None
    awaited = ""  # the bracket that will close a direction of several lines
    for index, one in enumerate(lines):
        if one.time and not one.speaker and one.text and not layout.is_timed:
            one = LabelledLine(one.line, one.line.text)
        awaited = "" if one.speaker or one.line.after_blank else awaited
        role = Role.SCENE if index in headings else _own_role(one, in_direction=bool(awaited))
        if label and role is Role.OTHER:
            is_resumed = parts[-1].role is Role.DIRECTION or not label.text
            is_more = layout.marks_directions and is_resumed and not one.text.isupper()
            role = (
                Role.MORE_SPEECH if is_more or _continues(label, last_words, one, layout) else role
            )
        elif label and not last_words and _is_only_in_italics(one):
            role = Role.MORE_SPEECH
        if role in (Role.SCENE, Role.DIRECTION) and one.text:
            awaited = awaited or _CLOSING.get(one.text[0], "")
            awaited = "" if awaited in one.text else awaited
        if role is Role.SPEECH:
            label, last_words = one, one if one.text else None
        elif role is Role.MORE_SPEECH:
            last_words = one
        elif role is not Role.TIME and not (
            role is Role.DIRECTION and _goes_on(last_words, layout)
        ):
            label = None
        parts.append(_LineWithRole(role, one, headings.get(index, one.text)))
    return parts


def _own_role(one: LabelledLine, in_direction: bool) -> Role:
    if one.speaker or one.is_field:
        return Role.SPEECH if one.speaker else Role.FIELD
    if not one.text:
        return Role.TIME
    return Role.DIRECTION if in_direction or _is_set_off(one) else Role.OTHER


def _is_set_off(one: LabelledLine) -> bool:
    """Tell a line that its type or its brackets show not to be speech."""
    if one.line.markup in (LineMarkup.ITALIC, LineMarkup.HEADING) or is_rule(one.text):
        return True
    closing = _CLOSING.get(one.text[0])
    if not closing:
        return False
    return closing not in one.text or one.text.rstrip(".").find(closing) + 1 >= len(one.text) - 1


def _goes_on(last_words: LabelledLine | None, layout: _Layout) -> bool:
    """Tell whether a speech may go on after a direction on a line of its own."""
    return last_words is None or layout.is_timed or layout.has_paragraphs or layout.marks_directions


def _is_only_in_italics(one: LabelledLine) -> bool:
    """Under a cue, such a line is the speech."""
    return one.line.markup is LineMarkup.ITALIC and not one.speaker and one.text[:1] not in "[("


def _continues(
    label: LabelledLine, last: LabelledLine | None, one: LabelledLine, layout: _Layout
) -> bool:
    """Tell whether a line without a label continues the speech above."""
    if last is None or layout.is_timed:
        return True
    breaks_off = not ends_sentence(last.text)
    if one.time or one.line.after_blank:
        is_personal = layout.has_paragraphs and _PERSONAL.search(one.text) is not None
        return is_personal or (breaks_off and one.text[0].islower())
    is_set_under = not label.text or one.line.indent > label.line.indent or layout.has_paragraphs
    room = len(last.line.text) + 1 + len(one.text.split(maxsplit=1)[0])
    is_full = layout.wrap_width is not None and room >= _NEARLY_FULL * layout.wrap_width
    return breaks_off or is_set_under or is_full


def _headings(lines: Sequence[LabelledLine]) -> dict[int, str]:
    """Return the heading of each line that starts a scene, by its index.

    A lone title starts no scene, and neither does a rule that stands under every speech.
    """
    speeches = [i for i, one in enumerate(lines) if one.speaker]
    others = [i for i, one in enumerate(lines) if one.text and not one.speaker and not one.is_field]
    first = speeches[0] if speeches else 0
    names = {word for name in {lines[i].speaker for i in speeches} for word in words_of(name)}
    awaited = {i + 1 for i in speeches if not lines[i].text}
    others = [i for i in others if i not in awaited or lines[i].text[0] in _CLOSING]
    bare = [lines[i].line._replace(text=lines[i].text) for i in others]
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
        if not one.speaker and (heading := scene_mark_in(one.text)) is not None:
            headings[index] = heading
    # Where square brackets give the places, round ones are directions, even "(At the bar)".
    openers = Counter(lines[index].line.text[0] for index in headings)
    if openers["["] > 2 * openers["("]:
        return {i: heading for i, heading in headings.items() if lines[i].line.text[0] != "("}
    return headings


def _after_wide_gaps(parts: Sequence[_LineWithRole]) -> set[int]:
    """Return the lines above which a text without scene marks leaves more room than usual."""
    gaps = {
        below.labelled.line.number: below.labelled.line.number - above.labelled.line.number
        for above, below in pairwise(parts)
        if Role.SPEECH in (above.role, below.role) and below.role is not Role.MORE_SPEECH
    }
    speaking = (number for number, part in enumerate(parts) if part.role is Role.SPEECH)
    if not gaps or any(part.role is Role.SCENE for part in parts[next(speaking) :]):
        return set()
    usual = median_low(gaps.values())
    return {number for number, gap in gaps.items() if gap > max(usual, 2)}


def _entries(parts: Sequence[_LineWithRole], source: str) -> Iterator[Entry]:
    """Yield speeches whole, each with the time beside its label or alone on the line above."""
    speech: list[Entry] = []
    unspoken: list[Entry] = []  # since the speech began, which may yet go on
    time, after_gaps = "", _after_wide_gaps(parts) if source else set()
    for part in parts:
        one = part.labelled
        if part.role in (Role.SPEECH, Role.SCENE):
            yield from [joined(speech), *unspoken] if speech else unspoken
            speech, unspoken = [], []
        if one.line.number in after_gaps:
            unspoken.append(Entry(SCENE_MARKER, "", one.line.number))
        if part.role is Role.TIME:
            is_under_the_name = len(speech) == 1 and not speech[0].text and not speech[0].time
            if is_under_the_name:
                speech = [replace(speech[0], time=one.time)]
            time = "" if is_under_the_name else one.time
        elif part.role is Role.SPEECH:
            yield from unspoken
            speech, unspoken, time = [_entry(part, source, one.time or time)], [], ""
        elif part.role is Role.MORE_SPEECH:
            speech.append(_entry(part, source, ""))
            time = ""
        else:
            unspoken.append(_unspoken(part))
    yield from [joined(speech), *unspoken] if speech else unspoken


def _unspoken(part: _LineWithRole) -> Entry:
    """A sentence between the speeches is narration, which counts as a direction."""
    is_narration = part.role is Role.OTHER and ends_sentence(part.text)
    marker = SCENE_MARKER if part.role is Role.SCENE else ""
    is_direction = is_narration or part.role is Role.DIRECTION
    return Entry(marker, part.text, part.labelled.line.number, is_direction=is_direction)


def _entry(part: _LineWithRole, source: str, time: str) -> Entry:
    one, start, end = part.labelled, None, None
    if source and one.line.end > one.line.start:
        found = source.rfind(part.text, one.line.start, one.line.end)
        start, end = (
            (found, found + len(part.text)) if found >= 0 else (one.line.start, one.line.end)
        )
    return Entry(one.speaker, part.text, one.line.number, start, end, time=time, aside=one.aside)
