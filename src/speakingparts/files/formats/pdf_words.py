"""The words of a PDF's page, upright and in rows, however the page is turned."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from ctypes import c_double
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import cos, remainder, sin, tau
from statistics import median_low
from typing import Any, NamedTuple

# PDFium writes a hyphen at the end of a line as one of these, and joins the two lines.
_LINE_END_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PLAIN = _LIGATURES | dict.fromkeys(map(ord, _LINE_END_HYPHENS), "-")
_SOFT_HYPHEN = "\xad"
# In points. Even small type has its rows further apart than this.
_SAME_ROW = 5
# In radians. Watermarks run diagonally across the page; slanted type leans less than this.
_MOST_TILT = 0.4
_ANGLES_SAMPLED = 25
# These are shares of the type's height. The second print of bold text is moved by less than
# the width of a letter, and letters that are printed side by side take more room than this.
_MOST_OVERPRINT_SHIFT = 0.13
_NARROWEST_LETTERS = 0.25
_DOUBLED = re.compile(r"(.{1,30})\1{1,3}|(?:(.)\2{1,3}){2,30}+")
# A drop capital is at least two rows high.
_DROP_CAPITAL = re.compile(r"[\"“‘']?[A-Z]")
_LEAST_DROP = 1.8


class Word(NamedTuple):
    """Places are in points from the lower left corner of the upright page."""

    left: float
    right: float
    baseline: float
    height: float
    text: str


@dataclass(frozen=True)
class WordRow:
    """The words that stand side by side, from left to right."""

    words: tuple[Word, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def baseline(self) -> float:
        return median_low(word.baseline for word in self.words)

    @cached_property
    def height(self) -> float:
        return median_low(word.height for word in self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right


class TextLayer:
    """The text of one of PDFium's pages, turned so that most of it reads from left to right."""

    def __init__(self, page: Any) -> None:
        from pypdfium2 import raw

        self._pdfium, self._page = raw, page.get_textpage()
        # Each word takes three calls, which are quicker without the library's wrappers.
        self._raw, self._box, self._x, self._y = (
            self._page.raw,
            raw.FS_RECTF(),
            c_double(),
            c_double(),
        )
        self._count = self._page.count_chars()
        self._sample = range(0, self._count, self._count // _ANGLES_SAMPLED + 1)
        self._angle = self._usual_angle()
        self._cos, self._sin = round(cos(self._angle)), round(sin(self._angle))
        left, bottom, right, top = page.get_bbox()
        corners = self._upright(left, bottom), self._upright(right, top)
        self._left, self._bottom = map(min, *corners)

    def rows(self) -> list[WordRow]:
        """Return the rows from the top down."""
        rows: list[list[Word]] = []
        for word in sorted(_with_drop_capitals_joined(self._words()), key=lambda w: -w.baseline):
            if not rows or rows[-1][0].baseline - word.baseline > _SAME_ROW:
                rows.append([])
            rows[-1].append(word)
        return [WordRow(tuple(_printed_once(sorted(row)))) for row in rows]

    def lacks_character_map(self) -> bool:
        """Tell whether the fonts of most of the text do not say which letter a glyph is."""
        errors = [self._pdfium.FPDFText_HasUnicodeMapError(self._page, i) for i in self._sample]
        return 2 * errors.count(1) > len(errors)

    def _usual_angle(self) -> float:
        """Go by the text and not by /Rotate, which may set a page right or lay it on its side."""
        angles = [
            self._pdfium.FPDFText_GetCharAngle(self._page, index)
            for index in self._sample
            if not self._pdfium.FPDFText_IsGenerated(self._page, index)
        ]
        square = [angle for angle in angles if abs(remainder(angle, tau / 4)) < _MOST_TILT]
        quarters = Counter(round(4 * angle / tau) % 4 for angle in square)
        return max(quarters, key=quarters.__getitem__, default=0) * tau / 4

    def _words(self) -> Iterator[Word]:
        index, end = 0, 0
        for match in _WORD.finditer(self._page.get_text_range()):
            index += match.start() - end
            end, text = match.end(), match[0]
            stop = min(index + len(text.encode("utf-16-le", "replace")) // 2, self._count)
            tilt = self._pdfium.FPDFText_GetCharAngle(self._raw, index) - self._angle
            if index < stop and abs(remainder(tilt, tau)) < _MOST_TILT:
                word = self._word(index, stop - 1, text)
                if stop - index == len(text) > 1 and _may_be_overprinted(word):
                    letters = (self._word(i, i, letter) for i, letter in enumerate(text, index))
                    yield from _untangled(letters)
                else:
                    yield word
            index = stop

    def _word(self, first: int, last: int, text: str) -> Word:
        box = self._box
        self._pdfium.FPDFText_GetLooseCharBox(self._raw, last, box)
        self._pdfium.FPDFText_GetCharOrigin(self._raw, first, self._x, self._y)
        x1, y1 = self._upright(box.left, box.bottom)
        x2, y2 = self._upright(box.right, box.top)
        left, baseline = self._upright(self._x.value, self._y.value)
        if not (text.isascii() and text.isprintable()):
            plain = text.translate(_PLAIN)
            text = plain[:-1].replace(_SOFT_HYPHEN, "") + plain[-1].replace(_SOFT_HYPHEN, "-")
        right = max(x1, x2)
        return Word(
            left - self._left, right - self._left, baseline - self._bottom, abs(y2 - y1), text
        )

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos - y * self._sin, x * self._sin + y * self._cos


def _may_be_overprinted(word: Word) -> bool:
    is_cramped = word.right - word.left < _NARROWEST_LETTERS * word.height * len(word.text)
    return is_cramped or _DOUBLED.fullmatch(word.text) is not None


def _untangled(letters: Iterable[Word]) -> Iterator[Word]:
    """Part the two prints of bold text, where PDFium has run them into one word."""
    runs: list[list[Word]] = []
    for letter in letters:
        if runs and _is_overprint(runs[-1][-1], letter):
            continue
        if not runs or letter.right < runs[-1][-1].left:
            runs.append([])
        runs[-1].append(letter)
    for run in runs:
        yield run[0]._replace(right=run[-1].right, text="".join(letter.text for letter in run))


def _is_overprint(first: Word, second: Word) -> bool:
    shift = abs(second.left - first.left)
    # The letters of a ligature share one place, and those of an overprint never quite do.
    is_ligature = first.text == "f" and not shift
    return (
        first.text == second.text
        and shift < _MOST_OVERPRINT_SHIFT * first.height
        and not is_ligature
    )


def _printed_once(row: list[Word]) -> list[Word]:
    return row[:1] + [word for before, word in pairwise(row) if not _is_overprint(before, word)]


def _with_drop_capitals_joined(words: Iterable[Word]) -> list[Word]:
    joined: list[Word] = []
    for word in words:
        if joined and _is_drop_capital(joined[-1], word):
            capital = joined.pop()
            word = word._replace(left=capital.left, text=capital.text + word.text)
        joined.append(word)
    return joined


def _is_drop_capital(word: Word, following: Word) -> bool:
    return (
        word.height > _LEAST_DROP * following.height
        and _DROP_CAPITAL.fullmatch(word.text) is not None
        and abs(following.left - word.right) < following.height
        and 0 <= following.baseline - word.baseline < word.height
    )


def usual_leading(pages: Iterable[list[WordRow]]) -> float:
    """Return the least distance between rows that is common: that within a paragraph."""
    steps = Counter(round(a.baseline - b.baseline) for page in pages for a, b in pairwise(page))
    usual = [step for step, count in steps.items() if step > 0 and 10 * count >= steps.total()]
    return min(usual, default=12)
