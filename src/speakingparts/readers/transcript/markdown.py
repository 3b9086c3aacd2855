"""Markdown to the lines of a transcript."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from speakingparts.files.lines import Line, LineMarkup
from speakingparts.readers.transcript.cells import RowReader
from speakingparts.readers.transcript.lines import with_bold_name

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# An emphasised label, or the line under a table's header.
_SHOWS = re.compile(
    r"(?m)^[ >*+-]{0,8}(?:[\[(][\d:.]{4,12}[\])] )?(?:(\*\*|__)\w[^\n*]{0,80}\1|[*_]\w[^\n]{0,40}"
    r"(?::[*_]|[*_]:))|^ {0,3}\|? ?:?-{3,80}:? ?\|"
)
_BLOCK_MARKS = re.compile(r"(?:> ?|[-*+] +(?![-*] ))*+")
_UNDER_HEADER = re.compile(r"[-:| ]+")
_CELL_WALL = re.compile(r"(?<!\\)\|")
_INLINE_MARK = re.compile(r"[*_`\[<\\&]")
# CommonMark wants a space after "**Ann:**", which people leave out.
_TIGHT_LABEL = re.compile(r"^(\*\*[^*]{1,80}:) ?\*\*(?=\S)|^(\*\*[^*]{1,80}:) \*\*")
_BREAK = re.compile(r"(?i)<br\b")


def is_markdown(text: str) -> bool:
    """Tell Markdown that was saved as plain text."""
    return ("*" in text or "_" in text or "|" in text) and _SHOWS.search(text) is not None


def without_markdown(lines: Iterable[Line]) -> Iterator[Line]:
    """Take the marks off each line, so that it keeps its number."""
    rows, in_table = RowReader(), False
    for line in lines:
        text = _BLOCK_MARKS.sub("", line.text, count=1)
        is_rule = "|" in text and _UNDER_HEADER.fullmatch(text) is not None
        in_table = is_rule or (in_table and "|" in text) or text.startswith("|")
        if is_rule:
            continue
        if in_table:
            walled = _CELL_WALL.split(text.removeprefix("|").removesuffix("|"))
            cells = [_inline(cell.strip())[0] for cell in walled]
            row = rows.line_of(cells)
            text = " ".join(cells).strip() if row is None else row
            markup = LineMarkup.ITALIC if row is None else LineMarkup.PLAIN
        else:
            text, markup = _inline(text)
        if text:
            yield line._replace(
                text=text, markup=markup if line.markup is LineMarkup.PLAIN else line.markup
            )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _inline(source: str) -> tuple[str, LineMarkup]:
    if not _INLINE_MARK.search(source):
        return source, LineMarkup.PLAIN
    source = _TIGHT_LABEL.sub(r"\1\2** ", source)
    parts: list[str] = []
    opening = {"strong_close": "", "em_close": ""}
    for token in _parser().parseInline(source)[0].children or ():
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type == "html_inline" and _BREAK.match(token.content):
            parts.append(" ")
        elif token.type in opening and not opening[token.type] and source[0] in "*_":
            opening[token.type] = "".join(parts).strip()
    text, bold = "".join(parts).strip(), opening["strong_close"]
    if text == bold:
        return text, LineMarkup.BOLD
    if text == opening["em_close"]:
        return text, LineMarkup.ITALIC
    return with_bold_name(bold, text), LineMarkup.PLAIN
