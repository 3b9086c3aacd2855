"""What a language toolkit gives the novel reader (4.3), and how a book is fed to a neural one."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from speakingparts.language.spans import Span, count_before
from speakingparts.language.words import TITLES
from speakingparts.readers.novel.book import Book


class Link(NamedTuple):
    """A pronoun, or a second name, that means the same person as one of the `names`."""

    mention: Span
    name: Span


@dataclass(frozen=True)
class Annotations:
    """Spans of the book's text, each list in the order of the text.

    Attributes:
        words: The tokens, without punctuation.
        names: People's names, with their titles and without a possessive ending.
        verbs: At least those outside quotations.
        links: Coreference.
        notes: What went wrong, for the user.
    """

    words: Sequence[Span]
    names: Sequence[Span]
    verbs: Sequence[Span]
    links: Sequence[Link]
    notes: Sequence[str] = ()


T = TypeVar("T")


def windows(book: Book, words: int, overlap: int = 0) -> Iterator[Span]:
    """Cut the story into passages of at most so many words, at a sentence's start if possible."""
    tokens, start = book.tokens, 0
    while start < len(tokens):
        stop = min(start + words, len(tokens))
        if stop < len(tokens):
            stop = next((i for i in range(stop, start + words // 2, -1) if tokens[i].opens), stop)
        yield Span(
            tokens[start].start,
            tokens[stop].start if stop < len(tokens) else book.paragraphs[-1].end,
        )
        start = stop if stop == len(tokens) else max(stop - overlap, start + 1)


def annotate_each(
    passages: Iterable[Span], annotate: Callable[[Span], T]
) -> tuple[list[T], list[Span]]:
    """Return the results, and the passages on which the toolkit failed."""
    results, failed = [], []
    for passage in passages:
        try:
            results.append(annotate(passage))
        except Exception:  # a toolkit can fail in any way, and one passage must not lose the book
            logging.getLogger(__name__).info("The annotator failed at %s", passage, exc_info=True)
            failed.append(passage)
    return results, failed


def in_any(span: Span, passages: Sequence[Span]) -> bool:
    """Tell whether a span starts in one of the passages."""
    return any(passage.start <= span.start < passage.end for passage in passages)


def failure_notes(failed: Sequence[Span]) -> list[str]:
    """Tell the user about the passages that fell back on the rules."""
    if not failed:
        return []
    return [f"The annotator failed on {len(failed)} passage(s), where the built-in one stood in."]


def whole_names(book: Book, found: Iterable[Span]) -> list[Span]:
    """Widen each person to whole words and to the titles before them, which NER leaves out."""
    tokens = book.tokens
    ranges: list[tuple[int, int]] = []
    for span in sorted(found):
        first = max(count_before(tokens, span.start + 1) - 1, 0)
        stop = count_before(tokens, span.end)
        if tokens[first].end <= span.start or first >= stop:
            continue
        while (
            tokens[first].joined
            and tokens[first - 1].capitalised
            and tokens[first - 1].lower in TITLES
        ):
            first -= 1
        if ranges and first < ranges[-1][1]:
            first, stop = min(first, ranges[-1][0]), max(stop, ranges.pop()[1])
        ranges.append((first, stop))
    return [Span(tokens[first].start, tokens[stop - 1].end) for first, stop in ranges]
