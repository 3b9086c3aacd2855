"""Labels for a script in any layout.

Each line is judged against its neighbours and against the script's own habits, never against
fixed columns, so a layout may drift from page to page.

It does not read cues that are only a number, or that run into their speech in mixed case.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from speakingparts.files.lines import Line
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of
from speakingparts.readers.screenplay.shapes import (
    ACTION,
    BRACKET,
    CUE,
    DIALOGUE,
    FURNITURE,
    NAME,
    OTHER,
    SLUG,
    SLUG_SHAPE,
    TEXT,
    TRANSITION,
    Label,
    Shape,
    directs_camera,
    has_extension,
    in_capitals,
    is_shot,
    shape_of,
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


# Columns by which lines of one paragraph can differ after scanning or retyping.
_WOBBLE = 2
# The evidence that makes a cue; see `cue_evidence`.
_ENOUGH = 2
_LONGEST_PARENTHETICAL = 6
_SENTENCE_END = re.compile(r"(?:[.!?…]|--|[–—-])[\"'”’)]?$")
_SITE_FOOTER = re.compile(r"(?:Writers|Genres)\s?:|^(?:Writers|Genres)$|User Comments")
_CUT = re.compile(r"(?i)[(\[](?:(?:cut|fade|dissolve) to \w|scene\b)")
_FOOTER_LINES = 12
_MOST_LINES_PER_SCENE = 300


def label_lines(lines: Sequence[Line]) -> list[Label]:
    """Return a label for each of the repaired lines."""
    return _Labeller(lines).run()


class _Labeller:
    """Reads down the script, remembering the speech that it is in."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.shapes = [shape_of(line.text) for line in lines]
        self.layout = learn_layout(lines, self.shapes)
        self.name_words = {
            w for name, n in self.layout.names.items() if n > 1 for w in words_of(name)
        }
        self.margin = min((line.indent for line in lines), default=0)  # of the latest action
        self.cue: Line | None = None  # of the open speech
        self.spoken: Line | None = None  # its latest line of dialogue
        self.bracket_lines = 0  # how many more lines the open parenthetical takes
        self.previous = OTHER

    def run(self) -> list[Label]:
        tail = range(max(len(self.lines) - _FOOTER_LINES, 0), len(self.lines))
        end = next((i for i in tail if _SITE_FOOTER.search(self.lines[i].text)), len(self.lines))
        labels = []
        for index in range(end):
            self.previous = self.label(index)
            labels.append(self.previous)
        if labels.count(SLUG) * _MOST_LINES_PER_SCENE < len(labels):
            self.promote_headings(labels)
        return labels + [OTHER] * (len(self.lines) - end)

    def promote_headings(self, labels: list[Label]) -> None:
        """In a script without INT. and EXT., a line of capitals or a cut opens a scene."""
        for index, label in enumerate(labels):
            text = self.lines[index].text
            if label is not DIALOGUE and _CUT.match(text) and self.gap_before(index):
                labels[index] = SLUG
            elif label is ACTION and text.isupper() and self.gap_before(index):
                words = set(words_of(text))
                if (
                    text[-1] not in '!"”'
                    and not words <= self.name_words
                    and not directs_camera(text)
                ):
                    labels[index] = SLUG

    def label(self, index: int) -> Label:
        line, shape = self.lines[index], self.shapes[index]
        if self.bracket_lines:
            self.bracket_lines -= 1
            return OTHER
        if shape is FURNITURE and not self.is_spoken_number(index):
            return OTHER
        if shape is SLUG_SHAPE:
            self.cue = None
            return SLUG
        if shape is NAME and self.cue_evidence(index) >= _ENOUGH:
            self.cue, self.spoken = line, None
            return CUE
        if shape is TRANSITION and self.previous is not CUE:
            self.cue = None
            return OTHER
        if self.cue and not line.inline and self.continues_speech(index):
            if shape is BRACKET and self.is_parenthetical(index):
                return OTHER
            self.spoken = line
            return DIALOGUE
        self.cue = None
        if shape is TEXT and not line.text.isupper():
            self.margin = line.indent
        return ACTION

    def gap_before(self, index: int) -> bool:
        step = self.lines[index].number - self.lines[index - 1].number
        return index == 0 or step > self.layout.spacing

    def is_spoken_number(self, index: int) -> bool:
        """A number straight under a cue is an answer, not a page number."""
        return (
            self.previous is CUE
            and not self.gap_before(index)
            and "(" not in self.lines[index].text
        )

    def cue_evidence(self, index: int) -> int:
        """Add up the signs for and against a name being a cue."""
        if index + 1 == len(self.lines) or self.shapes[index + 1] in (SLUG_SHAPE, TRANSITION):
            return 0
        line, below, layout = self.lines[index], self.lines[index + 1], self.layout
        name = written_name(line.text)
        count = layout.names[name.upper()]
        if line.inline:
            return 0 if is_shot(name) else _ENOUGH
        if (
            not in_capitals(name)
            and not layout.title_case
            and (count < RECURRING or line.indent <= below.indent)
        ):
            return 0
        if (
            count >= RECURRING
            and line.indent > below.indent > self.margin + _WOBBLE
            and self.shapes[index + 1] is not NAME
        ):
            return _ENOUGH  # the usual case, which needs no weighing
        return sum(weight for weight, holds in self.signs_of_a_cue(index, name, count) if holds)

    def signs_of_a_cue(self, index: int, name: str, count: int) -> list[tuple[int, bool]]:
        above, line, below = (self.lines[index + step] for step in (-1, 0, 1))
        layout, is_rare = self.layout, count < RECURRING
        indented = line.indent > min(below.indent, self.margin) + _WOBBLE
        attached = below.number - line.number <= layout.cue_gap
        over_margin_text = below.indent <= self.margin + _WOBBLE
        starts_paragraph = self.gap_before(index) or abs(line.indent - above.indent) > _WOBBLE
        after_prose = self.previous in (ACTION, DIALOGUE)
        ends_a_sentence = (
            after_prose and not starts_paragraph and not _SENTENCE_END.search(above.text)
        )
        over_a_cue = self.shapes[index + 1] is NAME and layout.names[written_name(below.text)] > 1
        in_title_card = is_rare and below.text.isupper() and below.text[-1].isalnum()
        is_the_speech = self.awaits_speech(index) and line.indent <= below.indent + 2 * _WOBBLE
        return [
            (3, has_extension(line.text[len(name) :])),
            (2, not is_rare),
            (1, count == RECURRING - 1),
            (1, self.shapes[index + 1] is BRACKET),
            (1 if attached else -1, True),
            (1, indented or (starts_paragraph and not layout.cues_indented)),
            (1, indented and not over_margin_text and line.indent > below.indent),
            (-2, is_rare and name.endswith(".")),
            (-2, over_margin_text and below.text[0].islower()),
            (-2, over_margin_text and is_rare and self.is_narration(below.text, strictly=True)),
            (-2, over_a_cue),
            (-3, over_margin_text and layout.cues_indented and not indented),
            (-3, in_title_card),
            (-3, ends_a_sentence),
            (-4, is_shot(name)),
            (-4, is_the_speech),
        ]

    def awaits_speech(self, index: int) -> bool:
        return self.cue is not None and self.spoken is None and not self.gap_before(index)

    def continues_speech(self, index: int) -> bool:
        line, spoken = self.lines[index], self.spoken
        assert self.cue is not None
        if spoken is None:
            return True
        if self.shapes[index] is BRACKET:
            is_set_in = line.indent > self.margin + _WOBBLE
            return not self.gap_before(index) or is_set_in or self.is_spaced_parenthetical(index)
        if self.shapes[index - 1] is FURNITURE and self.previous is OTHER:
            return self.continues_after_page_break(line, spoken)
        if self.cue.text.endswith(":") and self.is_wrapped(index, spoken):
            return True
        if line.indent < spoken.indent - _WOBBLE and line.indent <= self.margin + _WOBBLE:
            return False
        set_in = spoken.indent > self.margin + _WOBBLE
        fits = len(line.text) <= self.layout.speech_width + 2 * _WOBBLE
        if self.gap_before(index):
            aligned = abs(line.indent - spoken.indent) <= _WOBBLE
            after_direction = self.previous is OTHER and self.layout.cue_gap > self.layout.spacing
            return aligned and ((set_in and fits) or after_direction or line.text[0].islower())
        if line.indent < spoken.indent - 2 * _WOBBLE and not fits:
            return False
        if set_in or not self.layout.runs_on or self.previous is OTHER:
            return True
        return not self.starts_action(index, spoken, fits)

    def is_spaced_parenthetical(self, index: int) -> bool:
        """Where even a cue has a blank line under it, "(softly)" above speech is no action."""
        if self.layout.cue_gap <= self.layout.spacing or index + 1 == len(self.lines):
            return False
        return (
            self.lines[index].text[1:2].islower()
            and self.shapes[index + 1] is TEXT
            and not self.is_narration(self.lines[index + 1].text, strictly=False)
        )

    def is_wrapped(self, index: int, spoken: Line) -> bool:
        """Typed speech can run on at the margin, though its first line is set in."""
        return not self.gap_before(index) and not _SENTENCE_END.search(spoken.text)

    def continues_after_page_break(self, line: Line, spoken: Line) -> bool:
        """The next page may have other margins, so go by the sentence and the width."""
        if len(line.text) > self.layout.speech_width + 2 * _WOBBLE:
            return False
        aligned = abs(line.indent - spoken.indent) <= _WOBBLE < spoken.indent - self.margin
        return (
            aligned
            or not _SENTENCE_END.search(spoken.text)
            or not WORDS["speech_words"].isdisjoint(words_of(line.text))
        )

    def starts_action(self, index: int, spoken: Line, fits: bool) -> bool:
        """Where neither a blank line nor a margin ends a speech, go by wrapping and wording."""
        text = self.lines[index].text
        if text[0].islower() or not _SENTENCE_END.search(spoken.text):
            return len(text) > 1.4 * self.layout.speech_width
        room_was_left = (
            len(spoken.text) + 1 + len(text.split()[0]) < self.layout.speech_width - _WOBBLE
        )
        return not fits or self.is_narration(text, strictly=not room_was_left)

    def is_narration(self, text: str, strictly: bool) -> bool:
        words = words_of(text)
        if not words or "?" in text or not WORDS["speech_words"].isdisjoint(words):
            return False
        if not strictly:
            return (
                words[0] in self.name_words
                or words[0] in WORDS["action_openers"]
                or text[:3].isupper()
            )
        has_subject = words[0] in self.name_words or words[0] in ("he", "she")
        return (
            has_subject
            and len(words) > 1
            and words[1].endswith("s")
            and words[1] not in ("is", "was", "has")
        )

    def is_parenthetical(self, index: int) -> bool:
        """Tell whether a bracket takes whole lines, and note how many more."""
        for ahead, line in enumerate(self.lines[index : index + _LONGEST_PARENTHETICAL]):
            if ahead and self.shapes[index + ahead] in (SLUG_SHAPE, BRACKET):
                break
            if line.text.rstrip(".: ").endswith((")", "]")):
                self.bracket_lines = ahead
                return True
            if ")" in line.text or "]" in line.text:
                return ahead > 0
        return True
