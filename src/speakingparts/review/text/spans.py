"""Where each turn stands in the text. Only plain text gives offsets; the rest gives a line."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from speakingparts.files.text import split_lines
from speakingparts.model import Turn

# A turn's opening is sought at these lengths, as the longer may be broken over two lines.
_OPENINGS = (40, 16)
# Between two words of a turn there may be a page's foot and head, or a direction.
_MOST_BETWEEN_WORDS = 400
_LEAST_SHARE_FOUND = 0.5


class TurnSpan(NamedTuple):
    """A turn's offsets. They are equal if its words were not found, and say where it belongs."""

    turn: Turn
    start: int
    end: int


def line_starts(text: str) -> list[int]:
    """Return the offset of each line, and then that of the text's end."""
    starts = list(accumulate((len(line) + 1 for line in split_lines(text)), initial=0))
    return [*starts[:-1], len(text)]


def spans_of(text: str, turns: Sequence[Turn], trust_offsets: bool) -> list[TurnSpan]:
    """Return a span for each turn. They are in order, and none overlaps another."""
    starts = line_starts(text)

    def start_of(line: int) -> int:
        return starts[min(max(line - 1, 0), len(starts) - 1)]

    spans, done = [], 0
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        if trust_offsets and turn.start is not None and turn.end is not None and turn.start >= done:
            span = TurnSpan(turn, turn.start, turn.end)
        else:
            is_followed = following is not None and following.line >= turn.line
            limit = start_of(following.line + 1) if following and is_followed else len(text)
            span = _sought(turn, text, max(done, start_of(turn.line)), limit)
        spans.append(span)
        done = span.end
    return spans


def _sought(turn: Turn, text: str, earliest: int, limit: int) -> TurnSpan:
    words = turn.text.split()
    reach = min(limit, earliest + len(turn.text) + 10 * _MOST_BETWEEN_WORDS)
    openings = (text.find(turn.text[:length], earliest, reach) for length in _OPENINGS)
    end = next((at for at in openings if at >= 0), earliest)
    places = []
    for word in words:
        at = text.find(word, end, min(limit, end + len(word) + _MOST_BETWEEN_WORDS))
        if at >= 0:
            places.append(at)
            end = at + len(word)
    if not places or len(places) < _LEAST_SHARE_FOUND * len(words):
        return TurnSpan(turn, earliest, earliest)
    return TurnSpan(turn, places[0], end)
