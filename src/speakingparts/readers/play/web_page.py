"""What a web page's type shows and its text does not: italic directions and marked names."""

import re
from collections import Counter
from dataclasses import dataclass

from speakingparts.files.markup import PageParser

_BLOCKS = frozenset({"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "tr", "dt", "dd"})
_ITALIC = re.compile(r"(?i)^(?:i|em) |stage|direction|scenedesc|italic|\b(?:sd|exit|enter)\b")
_NAME = re.compile(r"(?i)^(?:b|strong) |smcap|small-?caps|speaker|char(?:acter|name)|\bsc\b")
_LONGEST_NAME = 50


@dataclass(frozen=True)
class Emphasis:
    """`directions` has the letters of each italic paragraph. `names` open paragraphs, set apart."""

    directions: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()

    def marks_as_direction(self, paragraph: str) -> bool:
        return bool(self.directions) and _letters(paragraph) in self.directions


def emphasis_in(markup: str) -> Emphasis:
    """Collect a page's emphasis. A name counts if it recurs."""
    page = _Page()
    page.feed(markup)
    page.close()
    page.end_paragraph()
    names = frozenset(name for name, count in page.names.items() if count > 1)
    return Emphasis(frozenset(page.directions), names)


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text)


class _Page(PageParser):
    def __init__(self) -> None:
        super().__init__()
        self.directions: set[str] = set()
        self.names: Counter[str] = Counter()
        self._italic_tag = self._name_tag = ""
        self._pieces: list[str] = []
        self._has_italic = self._has_roman = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.end_paragraph()
        look = " ".join([tag, *(value or "" for key, value in attrs if key in ("class", "style"))])
        if not self._italic_tag and _ITALIC.search(f"{look} "):
            self._italic_tag = tag
        if not self._name_tag and _NAME.search(f"{look} "):
            self._name_tag = tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self._italic_tag:
            self._italic_tag = ""
        if tag == self._name_tag:
            self._name_tag = ""
        if tag in _BLOCKS:
            self.end_paragraph()

    def handle_data(self, data: str) -> None:
        if not _letters(data):
            return
        name = " ".join(data.split())
        if self._name_tag and not self._pieces and len(name) < _LONGEST_NAME and name[-1].isalpha():
            self.names[name] += 1
        self._pieces.append(data)
        if self._italic_tag:
            self._has_italic = True
        elif not self._name_tag and not data.isupper():
            self._has_roman = True

    def end_paragraph(self) -> None:
        if self._has_italic and not self._has_roman:
            self.directions.add(_letters("".join(self._pieces)))
        self._italic_tag = self._name_tag = ""
        self._pieces, self._has_italic, self._has_roman = [], False, False
