"""Where paragraphs start among lines that were wrapped, on a PDF's pages or in plain text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median, median_low

_SENTENCE_END = re.compile(r"[.?!:…—–-][\"”’'»」)\]_*]{0,3}$|[\"”’»」]$")
_SPEECH_END = re.compile(r"[.…][\"”’'»」]$")
_SPEECH_START = re.compile(r"[\"“‘'«„「]|[—–―-]\s?[A-Z]")
# In letters. A first line is indented by two or more; less is a margin that wanders.
_LEAST_INDENT = 1.2
# Lines this much further apart than those of a paragraph have a gap between them.
_LEAST_GAP = 1.15
# A book marks its paragraphs in some way if it does so after most lines that end short.
_LEAST_MARKED = 0.6
# A line that leaves this share of the width empty was ended on purpose, however ragged the text.
_SURELY_SHORT = 0.3
_LEAST_JUSTIFIED = 0.8


@dataclass(frozen=True, slots=True)
class WrappedLine:
    """A line, measured in letters of average width.

    Attributes:
        text: Its words.
        left: Where it starts.
        right: Where it ends.
        first_word: The width of its first word.
        drop: How far it is below the line before, in any unit; None at the top of a page.
        page: Lines of one page share a margin.
    """

    text: str
    left: float
    right: float
    first_word: float
    drop: float | None
    page: int = 0


def paragraph_starts(lines: Sequence[WrappedLine]) -> list[bool]:
    """Tell which lines start a paragraph: by an indent, a gap or a short line above."""
    if not any(runs_on(above.text, line.text) for above, line in pairwise(lines)):
        return [True] * len(lines)
    pairs = list(pairwise(_from_the_margin(lines)))
    setting = _Setting.of(pairs)
    return [True, *(setting.parts(above, line) for above, line in pairs)]


def runs_on(above: str, line: str) -> bool:
    """Tell whether a line surely goes on with the sentence of the line above."""
    return line[0].islower() and above[-1] not in ".?!"


@dataclass(frozen=True)
class _Setting:
    """How a text is set, as its lines that run on show."""

    width: float
    leading: float
    is_justified: bool
    has_indents: bool = False
    has_gaps: bool = False

    @classmethod
    def of(cls, pairs: Sequence[tuple[WrappedLine, WrappedLine]]) -> "_Setting":
        wrapped = [(above, line) for above, line in pairs if runs_on(above.text, line.text)]
        rights = sorted(above.right for above, _ in wrapped)
        width = rights[len(rights) * 19 // 20]
        flush = sum(width - right < 0.2 for right in rights)
        plain = cls(
            width=width,
            leading=median_low([line.drop for _, line in wrapped if line.drop] or [float("inf")]),
            is_justified=len(rights) > 5 and flush >= _LEAST_JUSTIFIED * len(rights),
        )
        firsts = [
            line
            for above, line in pairs
            if line.drop and plain.had_room(above, line) and _ends_sentence(above)
        ]
        least = _LEAST_MARKED * len(firsts)
        return replace(
            plain,
            has_indents=sum(line.left > _LEAST_INDENT for line in firsts) > least,
            has_gaps=sum(map(plain.is_after_gap, firsts)) > least,
        )

    def parts(self, above: WrappedLine, line: WrappedLine) -> bool:
        is_short = self.had_room(above, line, spare=_SURELY_SHORT * self.width)
        if runs_on(above.text, line.text) and not is_short:
            return False
        if self.is_after_gap(line):
            return True
        if self.has_gaps and line.drop is not None:
            return False
        is_indented = line.left > _LEAST_INDENT
        if is_indented and (line.left - above.left > _LEAST_INDENT or _ends_sentence(above)):
            return True
        if is_short or self.has_indents:
            return is_short and not runs_on(above.text, line.text)
        if not _ends_sentence(above):
            return False
        # After a full line nothing shows a break, but where speech ends or starts one is likely.
        at_speech = _SPEECH_END.search(above.text[-3:]) or _SPEECH_START.match(line.text)
        return self.had_room(above, line) or bool(at_speech)

    def is_after_gap(self, line: WrappedLine) -> bool:
        return line.drop is not None and line.drop > _LEAST_GAP * self.leading

    def had_room(self, above: WrappedLine, line: WrappedLine, spare: float = 0) -> bool:
        """Tell whether the line above ends although the next word would have fitted."""
        needed = 1 if self.is_justified else 1 + line.first_word
        return above.right + needed + spare <= self.width


def _ends_sentence(line: WrappedLine) -> bool:
    return _SENTENCE_END.search(line.text[-4:]) is not None


def _from_the_margin(lines: Sequence[WrappedLine]) -> list[WrappedLine]:
    """Lines that run on start at the margin, which differs between left and right pages."""
    on_page, on_side = defaultdict(list), defaultdict(list)
    for above, line in pairwise(lines):
        if runs_on(above.text, line.text):
            on_page[line.page].append(line.left)
            on_side[line.page % 2].append(line.left)
    sides = {side: median(on_side[side] or on_side[1 - side]) for side in (0, 1)}
    margins = {page: min(lefts) for page, lefts in on_page.items()}
    shifted = []
    for line in lines:
        margin = margins.get(line.page, sides[line.page % 2])
        shifted.append(replace(line, left=line.left - margin, right=line.right - margin))
    return shifted
