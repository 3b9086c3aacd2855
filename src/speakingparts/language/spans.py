"""Places in a text."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple, Protocol, TypeVar


class Span(NamedTuple):
    """Character offsets, with the end excluded."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def stripped(self, text: str) -> "Span":
        """Return it without the white space at its ends."""
        content = self.of(text)
        start = self.end - len(content.lstrip())
        return Span(start, start + len(content.strip()))


class Placed(Protocol):
    """Anything that starts somewhere in the text."""

    @property
    def start(self) -> int: ...


P = TypeVar("P", bound=Placed)
_START = attrgetter("start")


def count_before(items: Sequence[Placed], offset: int) -> int:
    """Return how many of the sorted items start before an offset."""
    return bisect_left(items, offset, key=_START)


def within(items: Sequence[P], start: int, end: int) -> Sequence[P]:
    """Return those of the sorted items that start in a range."""
    return items[count_before(items, start) : count_before(items, end)]


def covering(spans: Sequence[Span], offset: int) -> Span | None:
    """Return the one of the sorted, separate spans that holds an offset."""
    index = count_before(spans, offset + 1) - 1
    return spans[index] if index >= 0 and offset < spans[index].end else None
