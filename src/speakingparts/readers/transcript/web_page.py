"""HTML to the lines of a transcript, numbered as in the file."""

from dataclasses import dataclass, field

from speakingparts.files.lines import Line, LineMarkup
from speakingparts.files.markup import PageParser
from speakingparts.files.text import fold_space
from speakingparts.readers.transcript.cells import RowReader
from speakingparts.readers.transcript.lines import with_bold_name, with_plain_spaces

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {"p", "div", "li", "dt", "dd", "blockquote", "section", "pre", "caption"}
_HIDDEN = frozenset({"script", "style", "title", "nav", "footer", "noscript", "sup", "button"})
_BOLD = frozenset({"b", "strong", "cite"})
_ITALIC = frozenset({"i", "em"})


@dataclass
class _Draft:
    """The line being read: all its text, the bold words that open it, and its upright words."""

    number: int = 0
    parts: list[str] = field(default_factory=list)
    bold: list[str] = field(default_factory=list)
    has_regular: bool = False
    has_upright: bool = False


class _Page(PageParser):
    """Holds back the lines of a table's row, until it shows whether the row is a speech."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._draft = _Draft()
        self._cells: list[list[Line]] = []
        self._rows = RowReader()
        self._block = ""
        self._hidden_by = ""
        self._is_bold = self._is_italic = self._in_pre = False
        self._after_blank = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not self._hidden_by and (tag in _HIDDEN or ("class", "mw-editsection") in attrs):
            self._hidden_by = tag
        self._switch(tag, is_on=True)
        if tag in ("td", "th"):
            self._cells.append([])
        elif tag == "br":
            self._end_line()
        elif tag == "hr":
            self._end_line()
            self._add(Line(self.getpos()[0], 0, 0, "* * *", after_blank=True))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = ""
        self._switch(tag, is_on=False)

    def _switch(self, tag: str, is_on: bool) -> None:
        if tag in _BOLD:
            self._is_bold = is_on
        elif tag in _ITALIC:
            self._is_italic = is_on
        elif tag in _BLOCKS or tag in ("td", "th", "tr", "table"):
            self._end_line()
            self._block, self._after_blank = tag if is_on else "", True
            self._in_pre = is_on if tag == "pre" else self._in_pre
        if tag in ("tr", "table"):
            self.end_row()

    def handle_data(self, data: str) -> None:
        if self._hidden_by:
            return
        for below, part in enumerate(with_plain_spaces(data).split("\n")):
            if below and self._in_pre:
                self._end_line()
            self._write(f" {part}" if below else part, self.getpos()[0] + below)

    def _write(self, text: str, number: int) -> None:
        draft = self._draft
        draft.parts.append(text)
        if text.strip():
            draft.number = draft.number or number
            draft.has_regular |= not self._is_bold or self._in_pre
            draft.has_upright |= not self._is_italic
        if not draft.has_regular:
            draft.bold.append(text)

    def _end_line(self) -> None:
        draft, self._draft = self._draft, _Draft()
        text = with_bold_name(fold_space("".join(draft.bold)), fold_space("".join(draft.parts)))
        if text:
            style = self._style_of(draft)
            self._add(Line(draft.number, 0, 0, text, after_blank=self._after_blank, markup=style))
        self._after_blank = not text

    def _style_of(self, draft: _Draft) -> LineMarkup:
        if self._block in _HEADINGS:
            return LineMarkup.HEADING
        if self._block == "dt" or not draft.has_regular:
            return LineMarkup.BOLD
        return LineMarkup.PLAIN if draft.has_upright else LineMarkup.ITALIC

    def _add(self, line: Line) -> None:
        (self._cells[-1] if self._cells else self.lines).append(line)

    def end_row(self) -> None:
        self._end_line()
        cells, self._cells = self._cells, []
        lines = [line for cell in cells for line in cell]
        if not lines:
            return
        # A cell of many lines beside a menu is the whole page, and no speech.
        is_layout = len(cells[0]) > 1 or sum(": " in line.text for line in lines) > 2
        texts = [" ".join(line.text for line in cell) for cell in cells]
        row = None if is_layout else self._rows.line_of(texts)
        if row is None and len(lines) == 1 and lines[0].markup is LineMarkup.PLAIN:
            self.lines.append(lines[0]._replace(markup=LineMarkup.ITALIC))
        elif row is None:
            self.lines += lines
        elif row:
            self.lines.append(Line(lines[0].number, 0, 0, row, after_blank=True))


def page_lines(markup: str) -> list[Line]:
    """Return a page's lines. A row of a table is one line."""
    page = _Page()
    page.feed(markup)
    page.close()
    page.end_row()
    return page.lines
