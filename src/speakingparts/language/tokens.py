"""Words, with what the punctuation around them says."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span

_WORD = re.compile(r"[^\W_]+(?:(?:-|['’](?![sS]\b))[^\W_]+)*(?P<possessive>['’][sS]\b)?")
_SENTENCE_BREAK = re.compile(r"[.!?:\"“‘'`(«„「『]")


class Token(NamedTuple):
    """A word. `end` and `lower` leave out a possessive ending.

    Attributes:
        joined: Only space, or the stop of an abbreviation, parts it from the word before.
        opens: It starts a sentence or a quotation, so a capital says nothing.
    """

    start: int
    end: int
    lower: str
    capitalised: bool
    possessive: bool
    joined: bool
    opens: bool
    quoted: bool


def tokenize(text: str, paragraph: Span, quotations: Sequence[Span]) -> Iterator[Token]:
    """Yield the words of a paragraph."""
    edges = [edge for span in quotations for edge in span]
    last_end, abbreviated = None, False
    for match in _WORD.finditer(text, *paragraph):
        start, possessive = match.start(), match["possessive"] is not None
        word = match[0][:-2] if possessive else match[0]
        gap = "." if last_end is None else text[last_end:start].strip()
        joined = not gap or (abbreviated and gap == ".")
        opens = not joined and _SENTENCE_BREAK.search(gap) is not None
        quoted = bisect_right(edges, start) % 2 == 1
        lower, capitalised = word.lower().replace("’", "'"), word[0].isupper()
        yield Token(start, start + len(word), lower, capitalised, possessive, joined, opens, quoted)
        last_end = match.end()
        abbreviated = capitalised and (
            lower in WORDS["abbreviations"] or (len(word) == 1 and word != "I")
        )
