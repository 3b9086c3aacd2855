"""The lines at which paragraphs start. In a script, a speech and its cue are one paragraph."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from speakingparts.readers.screenplay.headings import INT_OR_EXT, without_scene_numbers
from speakingparts.review.text.spans import TurnSpan, line_starts

CUE = re.compile(
    r"\s*[@_*]*(?P<label>[^\s:(\[_*][^:(\[\n_*]{0,60}?)[ .,^*_]*(?::|(?=[(\[\r\n])|\Z)"
)
_DIRECTION = re.compile(r"\s*(?:[(\[][^()\[\]]{0,300}[)\]]\s*)?")
_WORD = re.compile(r"[^\W_]+")
_MOST_LINES_UNDER_A_CUE = 5
_MOST_WORDS_IN_A_CUE = 5
# With fewer blank lines than this, they cannot be what parts the paragraphs.
_LEAST_SHARE_BLANK = 0.03
_ENDS_OF_SENTENCES = tuple(".!?\"”’')]")


class Lines:
    """A text by its 0-based lines."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = line_starts(text)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, line: int) -> str:
        return self.text[self.starts[line] : self.starts[line + 1]].strip()

    def at(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self)) - 1

    def of(self, span: TurnSpan) -> tuple[int, int]:
        return self.at(span.start), self.at(max(span.start, span.end - 1))


def is_slug_line(line: str) -> bool:
    """Tell a scene's heading, with or without its numbers."""
    return bool(INT_OR_EXT.search(line) and INT_OR_EXT.match(without_scene_numbers(line)))


def breaks_in_prose(lines: Lines) -> set[int]:
    """Return the lines after a blank one or, where there are none, after a sentence."""
    texts = [lines[number] for number in range(len(lines))]
    breaks = {0, *(number + 1 for number, text in enumerate(texts) if not text)}
    if len(breaks) - 2 < _LEAST_SHARE_BLANK * len(texts):
        breaks |= {n + 1 for n, text in enumerate(texts) if text.endswith(_ENDS_OF_SENTENCES)}
    return breaks


def breaks_in_script(
    lines: Lines, spans: Sequence[TurnSpan], names: Mapping[str, Sequence[str]]
) -> set[int]:
    """Return those of prose, and break around each speech but never inside one."""
    breaks = breaks_in_prose(lines)
    for number in range(len(lines)):
        if is_slug_line(lines[number]):
            breaks |= {number, number + 1}
    for first, last in _speeches(lines, spans, names):
        breaks.difference_update(range(first, last + 1))
        breaks |= {first, last + 1}
    return breaks


def _speeches(
    lines: Lines, spans: Sequence[TurnSpan], names: Mapping[str, Sequence[str]]
) -> Iterator[tuple[int, int]]:
    """Yield each speech's first line, which is its cue if it has one, and its last."""
    first = last = -1
    for before, span in zip([None, *spans], spans, strict=False):
        start, end = lines.of(span)
        if not (before and (start <= last or _goes_on(before, span, lines.text))):
            if before:
                yield first, last
            first = _cue_line(lines, start, last, names.get(span.turn.speaker, ()))
        last = end
    if spans:
        yield first, last


def _goes_on(before: TurnSpan, span: TurnSpan, text: str) -> bool:
    is_same = before.turn.speaker == span.turn.speaker
    return is_same and _DIRECTION.fullmatch(text, before.end, span.start) is not None


def _cue_line(lines: Lines, start: int, taken: int, names: Sequence[str]) -> int:
    above = (number for number in range(start - 1, taken, -1) if lines[number])
    for number, _ in zip(above, range(_MOST_LINES_UNDER_A_CUE), strict=False):
        if (cue := CUE.match(lines[number])) and is_label_of(cue["label"], names):
            return number
    return start


def is_label_of(label: str, names: Sequence[str]) -> bool:
    """Tell whether a label is one of these names, or short for one.

    >>> is_label_of("Ros", ["ROSALIND"]), is_label_of("Rosalind runs", ["ROSALIND"])
    (True, False)
    """
    words = _WORD.findall(label.casefold())
    known = _WORD.findall(" ".join(names).casefold())
    is_short = 0 < len(words) <= _MOST_WORDS_IN_A_CUE
    return is_short and all(any(name.startswith(word) for name in known) for word in words)
