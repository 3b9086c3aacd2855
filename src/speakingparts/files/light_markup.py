"""Markdown, wiki markup and the emphasis of HTML, to the lines that a reader of the page sees.

Each dialect is first brought to the same few marks: `# heading`, `**bold**` and `_italic_`, with a
row of a table as `Name: speech`. Then those marks are read once, for all of them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from speakingparts.files.documents import Document
from speakingparts.files.folders import suffix_of
from speakingparts.files.lines import Line, LineMarkup, lines_of
from speakingparts.files.speech_tables import as_speeches, could_be_name
from speakingparts.files.text import fold_space, with_plain_spaces
from speakingparts.language.words import is_personal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Dialect = Callable[[list[Line]], Iterable[Line]]

# A dialect shows within this many characters.
_HEAD = 15_000
_HEADING = re.compile(r"#{1,6} ++(.*)")
_EMPHASIS = re.compile(
    r"\*\*(?P<bold>[^*]{1,2000}+)\*\*|(?<![^\W_])_(?P<italic>[^_]{1,2000}+)_(?![^\W_])"
)
_SENTENCE_START = re.compile(r"[\s:]*(?:$|[A-Z\"“‘])")


def shown_lines(document: Document, start: int = 0, stop: int | None = None) -> list[Line]:
    """Return the lines of a document, or of a stretch of it, without their markup."""
    text = with_plain_spaces((document.emphasised or document.text)[start:stop])
    lines = [line._replace(start=start + line.start) for line in lines_of(text)]
    dialect = _dialect_of(document)
    if dialect is None:
        return [_with_heading_read(line) if line.text[0] == "#" else line for line in lines]
    spanning = [line._replace(markup_end=line.end) for line in lines]
    shown = (_with_emphasis_read(_with_heading_read(line)) for line in dialect(spanning))
    return [line for line in shown if line.text]


def _dialect_of(document: Document) -> Dialect | None:
    """Go by the content too, since both dialects get saved as plain text."""
    if document.emphasised:
        return list
    head = document.text[:_HEAD].replace("\r", "\n")
    has_marks = any(mark in head for mark in "*_|")
    if suffix_of(document.path) == ".md" or (has_marks and _SHOWS_MARKDOWN.search(head)):
        return _from_markdown
    has_marks = any(mark in head for mark in ("''", "[[", "{", ";"))
    return _from_wiki if has_marks and _SHOWS_WIKI.search(head) else None


def _with_heading_read(line: Line) -> Line:
    heading = _HEADING.match(line.text)
    if not heading:
        return line
    text = heading[1].rstrip("# ") or line.text
    return line._replace(text=text, markup=LineMarkup.HEADING, markup_end=line.end)


def _with_emphasis_read(line: Line) -> Line:
    """Note a line that is all bold or all italic, and a bold opening. Bracket the directions."""
    first = _EMPHASIS.match(line.text)
    if first and first.end() >= len(line.text.rstrip(".:")):
        markup = LineMarkup.BOLD if first["bold"] else LineMarkup.ITALIC
        text = _unmarked(first["bold"] or first["italic"]) + line.text[first.end() :]
        return line._replace(text=text, markup=line.markup if line.is_heading else markup)
    bold = len(_unmarked(first["bold"]).strip()) if first and first["bold"] else 0
    return line._replace(text=_EMPHASIS.sub(_as_shown, line.text).strip(), bold=bold)


def _unmarked(text: str) -> str:
    return _EMPHASIS.sub(lambda found: found["bold"] or found["italic"], text).strip()


def _as_shown(found: re.Match[str]) -> str:
    """Take the marks off, and put brackets round italics that are a direction."""
    words = _unmarked(found["bold"] or found["italic"])
    before, after = found.string[: found.start()], found.string[found.end() :]
    is_whole_speech = before.rstrip(" *").endswith(":") and not after
    is_direction = found["italic"] and before and is_italic_direction(words, before, after)
    return f"[{words}]" if is_direction and not is_whole_speech else words


def is_italic_direction(words: str, before: str, after: str) -> bool:
    """Tell italics that are a stage direction, from what stands before and after them.

    Italics stress a word within a sentence. A direction stands between sentences, or between the
    name and the speech, and has no "I", "you" or question.

    >>> is_italic_direction("Rising.", "No. ", " Go."), is_italic_direction("not", "I am ", " ill.")
    (True, False)
    """
    mark = before[-9:].rstrip(" *\n")[-1:]
    if mark not in ":.!?" or not _SENTENCE_START.match(after) or words[:1] in "[(":
        return False
    is_a_phrase = " " in words or words[:1].islower() or words.endswith("ing.")
    return (is_a_phrase or mark == ":") and not is_personal(words)


def _table(rows: Sequence[tuple[Line, list[str]]]) -> Iterator[Line]:
    """Yield a line for each row, which is in italics if it is no speech."""
    speeches = as_speeches([cells for _, cells in rows])
    for (line, cells), speech in zip(rows, speeches, strict=True):
        if speech is None:
            yield line._replace(text=f"_{_unmarked(' '.join(cells))}_" if any(cells) else "")
        else:
            yield line._replace(text=speech)


# An emphasised label, the line under a table's header, or a link in HTML.
_SHOWS_MARKDOWN = re.compile(
    r"(?m)^[ >*+-]{0,8}(?:[\[(][\d:.]{4,12}[\])] )?(?:(\*\*|__)\w[^\n*]{0,80}\1|[*_]\w[^\n]{0,40}"
    r"(?::[*_]|[*_]:))|^ {0,3}\|? ?:?-{3,80}:? ?\||<a href="
)
_BLOCK_MARKS = re.compile(r"(?:> ?|[-*+] +(?![-*] ))*+")
_UNDER_HEADER = re.compile(r"[-:| ]+")
_CELL_WALL = re.compile(r"(?<!\\)\|")
_INLINE_MARK = re.compile(r"[*_`\[<\\&]")
# CommonMark wants a space after "**Ann:**", which people leave out.
_TIGHT_LABEL = re.compile(r"^(\*\*[^*]{1,80}:) ?\*\*(?=\S)|^(\*\*[^*]{1,80}:) \*\*")
_FIELD = re.compile(r"[\w -]{1,40}:")


def _from_markdown(lines: list[Line]) -> Iterator[Line]:
    rows: list[tuple[Line, list[str]]] = []
    body = _without_front_matter(lines)
    for line, below in zip(body, [*body[1:], None], strict=False):
        text = _BLOCK_MARKS.sub("", line.text, count=1)
        is_header = below is not None and _is_under_a_header(below.text)
        if _is_under_a_header(text):
            continue
        if text.startswith("|") or ("|" in text and (rows or is_header)):
            walled = _CELL_WALL.split(text.removeprefix("|").removesuffix("|"))
            rows.append((line, [_inline_markdown(cell.strip()) for cell in walled]))
        else:
            yield from _table(rows)
            rows = []
            yield line._replace(text=_inline_markdown(text))
    yield from _table(rows)


def _is_under_a_header(text: str) -> bool:
    return "|" in text and _UNDER_HEADER.fullmatch(text) is not None


def _without_front_matter(lines: list[Line]) -> list[Line]:
    """Leave out the fields that a site generator reads, between two rules at the top."""
    if len(lines) < 3 or lines[0].text != "---" or not _FIELD.match(lines[1].text):
        return lines
    end = next((at for at, line in enumerate(lines) if at and line.text == "---"), 0)
    return lines if lines[1].after_blank else lines[end + 1 :]


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _inline_markdown(source: str) -> str:
    if not _INLINE_MARK.search(source):
        return source
    pieces, italics = [], 0
    for token in (
        _markdown_parser().parseInline(_TIGHT_LABEL.sub(r"\1\2** ", source))[0].children or ()
    ):
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type == "html_inline" and token.content.lower().startswith("<br"):
            pieces.append(" ")
        elif token.tag == "strong":
            pieces.append("**")
        elif token.tag == "em":  # only the outermost is marked
            pieces.append("_" if 0 in (italics, italics + token.nesting) else "")
            italics += token.nesting
    return "".join(pieces).strip()


_SHOWS_WIKI = re.compile(
    r"(?m)^(?:[:;*# ]{0,6}(?:'''[^'\n]|\[\[\w[^\n]{0,80}\]\] ?:|\{\{\w)"
    r"|\{\||; ?\w[^\n]{0,40}\s{0,2}:)"
)
_WIKI_HEADING = re.compile(r"={1,6}+([^=].*)=")
_WIKI_EMPHASIS = re.compile(r"'''''(.{1,2000}?)'''''|'''(.{1,2000}?)'''(?!')|''(.{1,2000}?)''(?!')")
_WIKI_CELL_WALL = re.compile(r"\|\||!!")
_CELL_ATTRIBUTES = re.compile(r"^[^|\[{=]{1,40}=[^|\[{]{1,400}\|")
_OPENING = re.compile(r"\{\{|\[\[|<\w|\[http")
_NOT_SHOWN = re.compile(r"(?i)\s*:?(?:category|file|image):")
_SCENE_TEMPLATES = ("scene", "location", "setting")
# A template may hold a whole scene. Braces that stay open for longer were never closed.
_MOST_LINES_OF_A_TEMPLATE = 1000
# The parser's time grows steeply with marks that are opened and not closed.
_MOST_UNCLOSED = 8


def _from_wiki(lines: list[Line]) -> Iterator[Line]:
    """A row of a table has the number of its first cell's line."""
    table: list[Line] | None = None
    for line in _with_templates_whole(lines):
        if line.text.startswith(("{|", "|}")):
            yield from _wiki_table(table or [])
            table = [] if line.text.startswith("{|") else None
        elif table is not None:
            table.append(line)
        else:
            yield from (line._replace(text=text) for text in _wiki_line(line.text))
    yield from _wiki_table(table or [])


def _with_templates_whole(lines: list[Line]) -> Iterator[Line]:
    """Make one line of a template that runs over several."""
    open_at: list[int] = []
    closes_at = {}
    for index, line in enumerate(lines):
        opened = line.text.count("{{") - line.text.count("}}")
        open_at += [index] * opened
        for _ in range(min(-opened, len(open_at))):
            closes_at[open_at.pop()] = index
    first = 0
    while first < len(lines):
        last = closes_at.get(first, first)
        if last - first > _MOST_LINES_OF_A_TEMPLATE:
            last = first
        text = "\n".join(line.text for line in lines[first : last + 1])
        yield lines[first]._replace(text=text, markup_end=lines[last].end)
        first = last + 1


def _wiki_table(lines: list[Line]) -> Iterator[Line]:
    parted = groupby(lines, key=lambda line: line.text.startswith(("|-", "|+")))
    rows = [list(row) for is_between_rows, row in parted if not is_between_rows]
    return _table([(row[0]._replace(markup_end=row[-1].end), _wiki_cells(row)) for row in rows])


def _wiki_cells(row: list[Line]) -> list[str]:
    cells: list[str] = []
    for line in row:
        if line.text[0] in "|!" or not cells:
            cells += _WIKI_CELL_WALL.split(line.text.removeprefix("!").lstrip("|"))
        else:
            cells[-1] += f" {line.text}"
    return [_inline_wiki(_CELL_ATTRIBUTES.sub("", cell)) for cell in cells]


def _wiki_line(source: str) -> list[str]:
    if heading := _WIKI_HEADING.fullmatch(source):
        return [f"# {_inline_wiki(heading[1].rstrip('='))}"]
    item = source.lstrip(":;*# ")
    if item.startswith("{{") and item.endswith("}}") and (lines := _template_lines(item)):
        return lines
    text = _inline_wiki(item)
    return [f"{text}:" if source.startswith(";") and ":" not in text else text]


def _template_lines(source: str) -> list[str]:
    """Read {{Scene|Place}}, {{Any name|Ann|Soup?|Bo|Please.}}, and parameters named as columns."""
    nodes = _wiki_nodes(source)
    if len(nodes) != 1 or not hasattr(nodes[0], "params"):
        return []
    name, parameters = nodes[0].name.strip().lower(), nodes[0].params
    values = [_inline_wiki(str(one.value)) for one in parameters if not one.showkey]
    if name in _SCENE_TEMPLATES:
        return [f"Scene: {' '.join(values)}"]
    if not values:
        named = {one.name.strip(): _inline_wiki(str(one.value)) for one in parameters}
        header, speech = as_speeches([list(named), list(named.values())])
        return [speech] if speech and header == "" else []
    if name == "quote":
        values = values[1::-1]
    pairs = zip(values[::2], values[1::2], strict=False)
    return [f"{who}: {text}" if could_be_name(who) else f"[{text}]" for who, text in pairs]


def _wiki_nodes(source: str) -> list[Any]:
    import mwparserfromhell
    from mwparserfromhell.nodes import Text

    closed = sum(map(source.count, ("}}", "]]", "</", "/>", "<br")))
    if len(_OPENING.findall(source)) - closed > _MOST_UNCLOSED:
        return [Text(source)]
    return list(mwparserfromhell.parse(source, skip_style_tags=True).nodes)


def _inline_wiki(source: str) -> str:
    if _OPENING.search(source) or "&" in source or "<!--" in source:
        nodes = _wiki_nodes(source)
        following = [*map(str, nodes[1:]), ""]
        source = "".join(map(_shown_node, nodes, following))
    marked = _WIKI_EMPHASIS.sub(lambda m: f"_{m[3]}_" if m[3] else f"**{m[1] or m[2]}**", source)
    return fold_space(re.sub("''+", "", marked))


def _shown_node(node: Any, following: str) -> str:
    from mwparserfromhell.nodes import Tag, Template, Wikilink
    from mwparserfromhell.wikicode import Wikicode

    if isinstance(node, Template):
        # {{w|Page|text}} shows its last value. {{Ann}} before a colon is a speaker.
        values = [one.value.strip_code() for one in node.params if not one.showkey]
        is_label = following.lstrip("'").startswith(":")
        return values[-1] if values else str(node.name) if is_label else ""
    if isinstance(node, Wikilink) and _NOT_SHOWN.match(str(node.title)):
        return ""
    if isinstance(node, Tag) and node.wiki_markup in (":", ";"):
        return str(node)
    if isinstance(node, Tag) and node.tag.lower() in ("br", "ref"):
        return " "
    return Wikicode([node]).strip_code(collapse=False)
