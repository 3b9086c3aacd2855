"""MediaWiki's markup to the lines of a transcript."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from speakingparts.files.lines import Line, LineMarkup
from speakingparts.files.text import fold_space
from speakingparts.readers.transcript.cells import RowReader
from speakingparts.readers.transcript.lines import with_bold_name
from speakingparts.readers.transcript.words import looks_like_name

_SHOWS = re.compile(
    r"(?m)^(?:[:;*# ]{0,6}(?:'''[^'\n]|\[\[\w[^\n]{0,80}\]\] ?:|\{\{\w)"
    r"|\{\||; ?\w[^\n]{0,40}\s{0,2}:)"
)
_HEADING = re.compile(r"={1,6}+([^=].*)=")
_BOLD = re.compile(r"'''(.{1,200}?)'''(?!')")
_QUOTE_MARKS = re.compile(r"'{5}|'{3}(?!')|'{2}(?!')")
_CELL_WALL = re.compile(r"\|\||!!")
_CELL_ATTRIBUTES = re.compile(r"[^|\[{=]{1,40}=[^|\[{]{1,400}\|")
_OPENING = re.compile(r"\{\{|\[\[|<\w|\[http")
_NOT_SHOWN = re.compile(r"(?i)\s*:?(?:category|file|image):")
_SCENE_TEMPLATES = ("scene", "location", "setting")
# A template may hold a whole scene. Braces that stay open for longer were never closed.
_MOST_LINES_OF_A_TEMPLATE = 1000
# The parser's time grows steeply with marks that are opened and not closed.
_MOST_UNCLOSED = 8


def is_wiki(text: str) -> bool:
    """Tell a wiki page's source."""
    return any(mark in text for mark in ("''", "[[", "{", ";")) and bool(_SHOWS.search(text))


def without_wiki_markup(lines: Iterable[Line]) -> Iterator[Line]:
    """Take the marks off each line. A row of a table has the number of its first cell's line."""
    rows = RowReader()
    row: list[Line] | None = None
    for line in _with_templates_whole(list(lines)):
        if line.text.startswith(("{|", "|-", "|}", "|+")):
            yield from _row(row or [], rows)
            row = None if line.text.startswith("|}") else []
        elif row is not None:
            row.append(line)
        else:
            yield from _line(line)
    yield from _row(row or [], rows)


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


def _row(lines: list[Line], rows: RowReader) -> Iterator[Line]:
    sources: list[list[str]] = []
    for line in lines:
        if line.text[0] in "|!" or not sources:
            sources += [
                [cell] for cell in _CELL_WALL.split(line.text.removeprefix("!").lstrip("|"))
            ]
        else:
            sources[-1].append(line.text)
    cells = [_shown(_without_attributes(" ".join(source))) for source in sources]
    row = rows.line_of(cells) if cells else ""
    if text := " ".join(cells).strip() if row is None else row:
        markup = LineMarkup.ITALIC if row is None else LineMarkup.PLAIN
        yield lines[0]._replace(text=text, markup_end=lines[-1].end, markup=markup)


def _without_attributes(cell: str) -> str:
    attributes = _CELL_ATTRIBUTES.match(cell)
    return cell[attributes.end() :] if attributes else cell


def _line(line: Line) -> Iterator[Line]:
    source, markup = line.text.lstrip(":;*# "), line.markup
    if line.text.startswith("#"):  # a numbered list, which is no heading here
        markup = LineMarkup.PLAIN
    if heading := _HEADING.fullmatch(line.text):
        source, markup = heading[1].rstrip("="), LineMarkup.HEADING
    elif source.startswith("{{") and source.endswith("}}") and (texts := _template_lines(source)):
        yield from (line._replace(text=text) for text in texts)
        return
    text = _shown(source)
    if line.text.startswith(";") and ":" not in text:
        text += ":"
    elif markup is LineMarkup.PLAIN and (bold := _BOLD.match(source)):
        markup = LineMarkup.BOLD if _shown(bold[1]) == text else markup
        text = with_bold_name(_shown(bold[1]), text)
    elif markup is LineMarkup.PLAIN and source.startswith("''") and source.endswith("''"):
        markup = LineMarkup.ITALIC
    if text:
        yield line._replace(text=text, markup=markup)


def _template_lines(source: str) -> list[str]:
    """Read {{Scene|Place}}, and {{Any name|Ann|Soup?|Bo|Please.}}."""
    nodes = _parsed(source)
    if len(nodes) != 1 or not hasattr(nodes[0], "params"):
        return []
    values = [_shown(str(one.value)) for one in nodes[0].params if not one.showkey]
    named = {one.name.strip().lower(): _shown(str(one.value)) for one in nodes[0].params}
    if nodes[0].name.strip().lower() in _SCENE_TEMPLATES:
        return [f"Scene: {' '.join(values)}"]
    if not values:
        return [row for row in [_named_row(named)] if row]
    if nodes[0].name.strip().lower() == "quote":
        values = values[1::-1]
    pairs = zip(values[::2], values[1::2], strict=False)
    return [f"{name}: {text}" if looks_like_name(name) else f"[{text}]" for name, text in pairs]


def _named_row(parameters: dict[str, str]) -> str | None:
    rows = RowReader()
    is_header = rows.line_of(list(parameters)) == ""
    return rows.line_of(list(parameters.values())) if is_header else None


def _parsed(source: str) -> list[Any]:
    import mwparserfromhell
    from mwparserfromhell.nodes import Text

    closed = sum(map(source.count, ("}}", "]]", "</", "/>", "<br")))
    if len(_OPENING.findall(source)) - closed > _MOST_UNCLOSED:
        return [Text(source)]
    return list(mwparserfromhell.parse(source, skip_style_tags=True).nodes)


def _shown(source: str) -> str:
    """Return what a reader of the page sees."""
    if _OPENING.search(source) or "&" in source or "<!--" in source:
        nodes = _parsed(source)
        following = [*map(str, nodes[1:]), ""]
        source = "".join(map(_shown_node, nodes, following))
    return fold_space(_QUOTE_MARKS.sub("", source))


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
