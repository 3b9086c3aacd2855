"""The text of an RTF file, with its styles and indents, and its tracked changes accepted."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.formats.paragraphs import (
    TWIPS_PER_COLUMN,
    Cell,
    Look,
    Row,
    StyledParagraph,
    named,
    table_paragraphs,
    typeset,
)
from speakingparts.files.limits import MOST_XML_DEPTH, check_paragraphs, too_deep
from speakingparts.files.source import Extracted, Source
from speakingparts.files.text import ITALICS
from speakingparts.language.lexicon import WORDS

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:[^\\{}\r\n]++|\\'[0-9a-fA-F]{2})++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])",
    re.DOTALL,
)
_BYTE = re.compile(rb"\\'(..)")
_CODE_PAGES = {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
# A font's own character set overrides the file's code page.
_CHARSETS = {
    77: "mac-roman",
    161: "cp1253",
    162: "cp1254",
    186: "cp1257",
    204: "cp1251",
    238: "cp1250",
}
_CHARACTERS = {
    "\\": "\\",
    "{": "{",
    "}": "}",
    "~": "\xa0",
    "_": "-",
    "-": "",
    "tab": "\t",
    "line": "\n",
    "emdash": "—",
    "endash": "–",
    "emspace": " ",
    "enspace": " ",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}

_SIGNATURE = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,20}\{\\rtf")
_LENGTHS = {"li": "left", "fi": "first_line", "sb": "space_before", "sa": "space_after"}
_ALIGNMENTS = {"ql": "", "qj": "", "qc": "center", "qr": "right"}
_SWITCHES = {"caps": "caps", "i": "italic", "v": "hidden", "deleted": "hidden", "mvf": "hidden"}
_PARAGRAPH_ENDS = frozenset({"par", "sect", "page", "nestcell"})
_ANY_BREAK = rb"\\(?:(?:par|sect|page|nestcell|cell|line)(?![a-zA-Z])|[\r\n])"
_BODY_TEXT_LEVEL = 9
_TEXT_BOX = "shpinst"  # marked as safe to skip, but it holds text


class Control(NamedTuple):
    """A control word with its number, a control symbol, or a brace."""

    word: str
    number: int | None = None


class _Decoding(NamedTuple):
    """What decoding needs of an open group: its font, and the bytes after a Unicode character."""

    font: int | None = None
    stand_ins: int = 1


def tokens(path: Path, data: bytes) -> Iterator[Control | str]:
    """Yield the tokens of the outermost group. Text is decoded, but to UTF-16's surrogates."""
    encoding = "cp1252"
    of_font: dict[int | None, str] = {}
    groups = [_Decoding()]
    to_skip = 0
    for token in _raw_tokens(data):
        skipped, to_skip, group = to_skip, 0, groups[-1]
        if isinstance(token, bytes):
            to_skip = max(skipped - len(token), 0)
            yield token[skipped:].decode(of_font.get(group.font, encoding), "replace")
        elif isinstance(token, str):
            yield token
        elif token.word == "u":
            to_skip = group.stand_ins
            yield chr((token.number or 0) % 2**16)
        elif token.word == "uc":
            groups[-1] = group._replace(stand_ins=max(token.number or 0, 0))
        elif token.word in ("f", "deff"):
            groups[-1] = group._replace(font=token.number)
        elif token.word == "fcharset" and token.number in _CHARSETS:
            of_font[group.font] = _CHARSETS[token.number]
        elif token.word == "ansicpg" or token.word in _CODE_PAGES:
            encoding = _encoding(token) or encoding
        else:
            yield token
            if token.word == "{":
                groups.append(group)
                if len(groups) - 1 > MOST_XML_DEPTH:
                    raise too_deep(path, "RTF")
            elif token.word == "}" and groups.pop() and len(groups) == 1:
                return
    raise InputError(path, "It is not a whole RTF file: it is cut short", "Copy or export it again")


def _raw_tokens(data: bytes) -> Iterator[Control | bytes | str]:
    position = data.index(b"{")
    while match := _TOKEN.search(data, position):
        position = match.end()
        word = (match["word"] or match["symbol"] or b"").decode("latin-1")
        number = int(match["number"]) if match["number"] else None
        if match["text"]:
            yield _BYTE.sub(lambda byte: bytes([int(byte[1], 16)]), match["text"])
        elif match["brace"]:
            yield Control(match["brace"].decode())
        elif word == "bin":
            position += max(number or 0, 0)
        elif word in _CHARACTERS:
            yield _CHARACTERS[word]
        else:
            yield Control("par" if word in "\r\n" else word, number)


def _encoding(control: Control) -> str | None:
    """Return the codec of a code page, if Python has one."""
    name = _CODE_PAGES.get(control.word, f"cp{control.number}")
    try:
        return codecs.lookup("mac-roman" if name == "cp10000" else name).name
    except LookupError:
        return None


def recognises(source: Source) -> bool:
    """Tell RTF by its first word."""
    return _SIGNATURE.match(source.data) is not None


def extract(source: Source) -> Extracted:
    """Return the body, without headers, footers, notes and comments."""
    check_paragraphs(source.path, source.data, _ANY_BREAK)
    body = _Body()
    for token in tokens(source.path, source.data):
        if isinstance(token, str):
            body.write(token)
        else:
            body.obey(token)
    return typeset(source.path, body.paragraphs)


class _Destination(Enum):
    """Where the text of a group goes."""

    BODY = auto()
    STYLESHEET = auto()
    NOWHERE = auto()
    UNDECIDED = auto()  # after \*, until the word that names it


@dataclass(frozen=True, slots=True)
class _Group:
    """The settings in force, which a closing brace takes back."""

    destination: _Destination = _Destination.BODY
    look: Look = field(default_factory=Look)
    style_number: int = 0
    in_table: bool = False


class _Body:
    """Collects the paragraphs, token by token."""

    def __init__(self) -> None:
        self.paragraphs: list[StyledParagraph] = []
        self.styles: dict[int, Look] = {}
        self.group = _Group()
        self.outer: list[_Group] = []
        self.pieces: list[str] = []  # of the open paragraph, or of a style's name
        self.written_in = self.group  # the group of the latest piece
        self.cell: Cell = []
        self.row: Row = []
        self.rows: list[Row] = []

    def write(self, text: str) -> None:
        if self.group.destination is _Destination.STYLESHEET:
            self.pieces.append(text)
            if ";" in text:
                name = self.take_text().partition(";")[0].partition(",")[0].strip()
                look = replace(self.group.look, **named(name))
                self.styles.setdefault(self.group.style_number, look)
        elif self.group.destination is _Destination.BODY and (shown := self.group.look.shown(text)):
            self.pieces.append(shown)
            self.written_in = self.group

    def obey(self, control: Control) -> None:
        word, destination = control.word, self.group.destination
        if word == "{":
            self.outer.append(self.group)
        elif word == "}":
            if len(self.outer) == 1:
                self.end_paragraph(self.written_in)
                self.end_table()
            self.group = self.outer.pop()
        elif destination is _Destination.UNDECIDED:
            self.send_to(_Destination.BODY if word == _TEXT_BOX else _Destination.NOWHERE)
        elif destination is _Destination.NOWHERE:
            return
        elif word in WORDS["rtf_asides"]:
            self.send_to(_Destination.NOWHERE)
        elif word == "*":
            self.send_to(_Destination.UNDECIDED)
        elif word == "stylesheet":
            self.send_to(_Destination.STYLESHEET)
        else:
            self.divide(word)
            self.group = self.changed_by(control)

    def send_to(self, destination: _Destination) -> None:
        self.group = replace(self.group, destination=destination)

    def divide(self, word: str) -> None:
        if word in _PARAGRAPH_ENDS and not self.group.look.hidden:
            self.end_paragraph(self.group)
        elif word == "cell":
            self.end_paragraph(replace(self.group, in_table=True))
            self.row.append(self.cell)
            self.cell = []
        elif word == "row" and self.row:
            self.rows.append(self.row)
            self.row = []

    def changed_by(self, control: Control) -> _Group:
        group, word, number = self.group, control.word, control.number or 0
        if word == "pard":
            look = Look(**_switches_of(group.look))
            return _Group(group.destination, look)
        if word == "s":
            return replace(group, style_number=number, look=self.styled(number))
        if word == "intbl":
            return replace(group, in_table=True)
        changes = _changes_of_look(control)
        return replace(group, look=replace(group.look, **changes)) if changes else group

    def styled(self, number: int) -> Look:
        """Writers repeat a style's capitals in the text. From here, nothing would end them."""
        look = self.group.look
        return replace(self.styles.get(number, look), **_switches_of(look))

    def end_paragraph(self, group: _Group) -> None:
        if self.pieces and group.look == Look():
            group = replace(group, look=self.written_in.look)  # its group closed before \par
        paragraph = StyledParagraph(self.take_text(), group.look)
        if group.in_table:
            self.cell.append(paragraph)
        else:
            self.end_table()
            self.paragraphs.append(paragraph)

    def end_table(self) -> None:
        if self.rows or self.row or self.cell:
            self.paragraphs += table_paragraphs([*self.rows, [*self.row, self.cell]])
            self.cell, self.row, self.rows = [], [], []

    def take_text(self) -> str:
        text = "".join(self.pieces).replace("\u2028", "\n").replace(ITALICS * 2, "")
        self.pieces = []
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _switches_of(look: Look) -> dict:
    return {setting: getattr(look, setting) for setting in _SWITCHES.values()}


def _changes_of_look(control: Control) -> dict:
    word, number = control
    if word in _LENGTHS:
        return {_LENGTHS[word]: (number or 0) / TWIPS_PER_COLUMN}
    if word in _ALIGNMENTS:
        return {"alignment": _ALIGNMENTS[word]}
    if word in _SWITCHES:
        return {_SWITCHES[word]: number != 0}
    if word == "outlinelevel":
        return {"is_heading": number != _BODY_TEXT_LEVEL}
    if word == "plain":
        return dict.fromkeys(_SWITCHES.values(), False)
    return {}
