"""HTML, of a web page or of a book, to lines of text with their emphasis."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from speakingparts.files.markup import PageParser, check_elements
from speakingparts.files.source import Extracted, Source
from speakingparts.files.speech_tables import as_speeches
from speakingparts.files.text import without_soft_breaks
from speakingparts.language.lexicon import WORDS

_CHAPTER_HEADINGS = frozenset({"h1", "h2", "h3"})
_HEADINGS = _CHAPTER_HEADINGS | {"h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {"p", "div", "li", "blockquote", "section", "pre", "caption"}
# A list of definitions is a table of two columns.
_TABLES, _ROWS, _CELLS = ("table", "dl"), ("tr", "dt"), ("td", "th", "dt", "dd")
_HIDDEN = frozenset({"script", "style", "title", "nav", "noscript", "button"})
_NOTES = WORDS["classes_of_notes"]
_VOID = frozenset({"br", "hr", "img", "input", "link", "meta", "wbr"})
_PAGE_NUMBER = re.compile(r"(?i)\W{0,3}(?:p(?:g|age)?\W{0,2})?(?:\d{1,4}|[ivxlc]{1,8})\W{0,3}")
_SPACE = re.compile(r"[ \t\r\n]+")
_BETWEEN_NAMES = re.compile(r"\*\*(,? (?:and |& )?)\*\*")
# Style sheets part a name from its speech without any space. A large initial is one letter.
_NAME_RUN_ON = re.compile(r"^(\s*\*\*[^*]{2,60}\*\*)(?=\w)")
# Each is looked for in an element's tag, class, style and type.
_BOLD, _ITALIC, _DIRECTION = "**", "_", "["
_LOOKS = {
    _DIRECTION: re.compile(r"(?i)stage|direction(?!:)|scenedesc|\b(?:sd|exit|enter)\b"),
    _BOLD: re.compile(
        r"(?i)^(?:b|strong|cite) |smcap|small-?caps|speaker|char(?:acter|name)|persona"
        r"|\b(?:sc|name|who)\b"
    ),
    _ITALIC: re.compile(r"(?i)^(?:i|em) |italic"),
}
# A cell with more labelled lines than this is the whole page, beside a menu.
_MOST_COLONS_IN_A_SPEECH = 2
# Looking further back for the element that an end tag closes would take long on a hostile page.
_MOST_LEFT_OPEN = 20
_SNIFFED = 2048


class _Part(Enum):
    """What the markup says that an element is."""

    STORY = auto()
    APPARATUS = auto()
    NUMBER = auto()  # of a page or a note, if that is all that it holds


class _Region(NamedTuple):
    """An open element that is a part or has a look. It ends with the `depth`th open one's tag."""

    tag: str
    depth: int
    part: _Part
    look: str


class _PageLine(NamedTuple):
    """A line of the result, which is blank between blocks. `source` is its line in the HTML."""

    plain: str = ""
    emphasised: str = ""
    source: int = 0
    is_preformatted: bool = False


@dataclass
class _Table:
    """An open table. Its lines wait in their cells until it shows whether it holds speeches."""

    tag: str
    rows: list[list[list[_PageLine]]] = field(default_factory=list)


def recognises(source: Source) -> bool:
    """Tell a web page. A scraped script keeps a few tags at the top, but is plain text."""
    opens_as_one = re.match(r"(?i)\s*<(?:!doctype html|html)", source.text[:_SNIFFED])
    return bool(opens_as_one) and "</" in source.text[-_SNIFFED:]


def extract(source: Source) -> Extracted:
    """Return the text of a file that is a web page."""
    check_elements(source.path, source.data)
    return text_of_page(source.text)


def text_of_page(markup: str) -> Extracted:
    """Return the text of a page, which may be one of a book."""
    lines = _lines_of(markup)
    return Extracted(
        text="\n".join(line.plain for line in lines) + "\n",
        emphasised="\n".join(line.emphasised for line in lines) + "\n",
        source_lines=tuple(line.source for line in lines),
    )


def _lines_of(markup: str) -> list[_PageLine]:
    """Return a page's lines, with a blank one between blocks, and headings as in Markdown.

    A page that is mostly preformatted, as a saved screenplay is, gives only that part. What the
    markup calls front or back matter, a note or a page number is left out.
    """
    page = _Page()
    page.feed(markup)
    lines = page.finish()
    words = Counter[bool]()
    for line in lines:
        words[line.is_preformatted] += len(line.plain.split())
    if words[True] > words[False]:
        return [line for line in lines if line.is_preformatted]
    kept: list[_PageLine] = []
    for line in lines:
        if line.plain.strip():
            kept.append(line._replace(plain=line.plain.strip(" \r")))
        elif kept and kept[-1].plain:
            kept.append(_PageLine())
    return kept[:-1] if kept and not kept[-1].plain else kept


class _Page(PageParser):
    """Walks the HTML once, and writes each line both plain and with marks for its emphasis."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[_PageLine] = []
        self._tables: list[_Table] = []
        self._open: Counter[str] = Counter()
        self._regions = [_Region("", 0, _Part.STORY, "")]
        self._runs: list[tuple[str, str]] = []  # of the line so far, each with its look
        self._source = 0
        self._heading = ""

    def finish(self) -> list[_PageLine]:
        self.close()
        self._end_line()
        while self._tables:
            self._end_table()
        return self._lines

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open[tag] += 1
        outer, attributes = self._regions[-1], {key: value or "" for key, value in attrs}
        part, look = self._part_of(tag, attributes), _look_of(tag, attributes)
        if outer.part is _Part.APPARATUS and part is _Part.NUMBER:
            part = None
        if (part or outer.part) is _Part.STORY:
            self._lay_out(tag)
        if (part or look) and tag not in _VOID:
            look = outer.look if outer.look == _DIRECTION or not look else look
            self._regions.append(_Region(tag, self._open[tag], part or outer.part, look))

    def handle_endtag(self, tag: str) -> None:
        part = self._regions[-1].part
        self._close_region(tag)
        if part is _Part.STORY:
            if tag == "q":
                self._write("”" if self._open[tag] <= 1 else "’")
            elif tag in _BLOCKS or tag in _CELLS:
                self._end_block()
            elif self._tables and tag == self._tables[-1].tag:
                self._end_table()
        self._open[tag] = max(self._open[tag] - 1, 0)

    def handle_data(self, data: str) -> None:
        part = self._regions[-1].part
        if part is _Part.APPARATUS or (part is _Part.NUMBER and _PAGE_NUMBER.fullmatch(data)):
            return
        for below, text in enumerate(without_soft_breaks(data).split("\n")):
            if below and self._open["pre"]:
                self._end_line(even_if_blank=True)
            if text.strip() and not self._source:
                self._source = self.getpos()[0] + below
            self._write(f" {text}" if below and not self._open["pre"] else text)

    def _part_of(self, tag: str, attributes: dict[str, str]) -> _Part | None:
        declared = f"{attributes.get('epub:type', '')} {attributes.get('role', '')}"
        types = {word.rpartition(":")[2].removeprefix("doc-") for word in declared.split()}
        classes = attributes.get("class", "").split()
        # Within a quotation, a footer is a letter's signature.
        if tag in _HIDDEN or (tag == "footer" and not self._open["blockquote"]):
            return _Part.APPARATUS
        if types & WORDS["story_types"] and tag != "a":
            return _Part.STORY
        if types & WORDS["apparatus_types"] or "mw-editsection" in classes:
            return _Part.APPARATUS
        # The Archive of Our Own, and the programs that download from it, mark notes in their ways.
        is_note = tag == "blockquote" and any(name.startswith("userstuff") for name in classes)
        if is_note or (tag != "body" and not _NOTES.isdisjoint([*classes, attributes.get("id")])):
            return _Part.APPARATUS
        if "pagebreak" in types or "pagenum" in classes or tag == "sup":
            return _Part.NUMBER
        return None

    def _close_region(self, tag: str) -> None:
        """End an element's region, and those of the elements that were left open within it."""
        nearest = self._regions[-_MOST_LEFT_OPEN:]
        for back, region in enumerate(reversed(nearest), start=1):
            if (region.tag, region.depth) == (tag, self._open[tag]):
                del self._regions[-back:]
                return

    def _lay_out(self, tag: str) -> None:
        if tag == "br":
            self._end_line(even_if_blank=True)
        elif tag == "q":
            self._write("“" if self._open[tag] == 1 else "‘")
        elif tag == "hr":
            self._end_block()
            self._add([_PageLine("* * *", "* * *", self.getpos()[0]), _PageLine()])
        elif tag in _BLOCKS or tag in _TABLES or tag in _ROWS or tag in _CELLS:
            self._end_block()
            self._heading = tag if tag in _HEADINGS else ""
            self._start_part_of_table(tag)

    def _start_part_of_table(self, tag: str) -> None:
        if tag in _TABLES or (tag in _ROWS and not self._tables):
            self._tables.append(_Table("dl" if tag in ("dl", "dt") else "table"))
        if self._tables:
            rows = self._tables[-1].rows
            if tag in _ROWS or (tag in _CELLS and not rows):
                rows.append([])
            if tag in _CELLS and not (tag == "dd" and len(rows[-1]) > 1):
                rows[-1].append([])

    def _write(self, text: str) -> None:
        self._runs.append((self._regions[-1].look, text))

    def _end_line(self, even_if_blank: bool = False) -> None:
        runs, source, self._runs, self._source = self._runs, self._source, [], 0
        plain = "".join(text for _, text in runs)
        if not plain.strip() and not even_if_blank:
            return
        if self._open["pre"]:
            self._add([_PageLine(plain, plain, source, is_preformatted=True)])
            return
        plain, marked = (_SPACE.sub(" ", text).strip(" ") for text in (plain, _marked(runs)))
        if self._heading and plain:
            marked = f"# {plain}"
            plain = marked if self._heading in _CHAPTER_HEADINGS else plain
            self._heading = ""
        self._add([_PageLine(plain, marked, source)])

    def _end_block(self) -> None:
        self._end_line()
        self._heading = ""
        self._add([_PageLine()])

    def _add(self, lines: Iterable[_PageLine]) -> None:
        rows = self._tables[-1].rows if self._tables else []
        (rows[-1][-1] if rows and rows[-1] else self._lines).extend(lines)

    def _end_table(self) -> None:
        self._end_line()
        self._add(list(_lines_of_table(self._tables.pop().rows)))


def _look_of(tag: str, attributes: dict[str, str]) -> str:
    """Return how an element sets its text. A wrapper's class says nothing of all that is in it."""
    if tag in ("html", "body", "section", "table", "tbody", "tr"):
        return ""
    told = " ".join([tag, *(attributes.get(key, "") for key in ("class", "style", "epub:type"))])
    return next((look for look, pattern in _LOOKS.items() if pattern.search(told)), "")


def _marked(runs: Sequence[tuple[str, str]]) -> str:
    """Write `**bold**`, `_italic_`, and `[what the markup calls a stage direction]`."""
    pieces = []
    for look, alike in groupby(runs, key=lambda run: run[0]):
        text = "".join(text for _, text in alike)
        words = text.strip()
        if look and any(map(str.isalpha, words)):
            inner = f"[{words.strip('[]() ')}]" if look == _DIRECTION else f"{look}{words}{look}"
            text = text.replace(words, inner, 1)
        pieces.append(text)
    return _NAME_RUN_ON.sub(r"\1 ", _BETWEEN_NAMES.sub(r"\1", "".join(pieces)))


def _lines_of_table(rows: Sequence[Sequence[Sequence[_PageLine]]]) -> Iterator[_PageLine]:
    """Yield a line for each row that is a speech. Other rows give their cells one after another."""
    lays_out_page = any(
        sum(": " in line.plain for line in cell) > _MOST_COLONS_IN_A_SPEECH
        or any(line.is_preformatted for line in cell)
        for row in rows
        for cell in row
    )
    speeches: list[str | None] = [None] * len(rows)
    marked = speeches
    if not lays_out_page:
        speeches = as_speeches([[_cell(one.plain for one in c) for c in row] for row in rows])
        marked = as_speeches([[_cell(one.emphasised for one in c) for c in row] for row in rows])
    for row, speech, emphasised in zip(rows, speeches, marked, strict=True):
        lines = [line for cell in row for line in cell]
        if speech is None:
            yield from lines
        elif speech:
            source = next((line.source for line in lines if line.source), 0)
            yield _PageLine(speech, emphasised or speech, source)
        yield _PageLine()


def _cell(lines: Iterable[str]) -> str:
    return " ".join(filter(None, lines)).strip()
