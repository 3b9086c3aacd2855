"""RTF to a stream of control words and text."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.limits import MOST_XML_DEPTH

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:[^\\{}\r\n]++|\\'[0-9a-fA-F]{2})++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])",
    re.DOTALL,
)
_BYTE = re.compile(rb"\\'(..)")
_CODE_PAGES = {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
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


class Control(NamedTuple):
    """A control word with its number, a control symbol, or a brace."""

    word: str
    number: int | None = None


def tokens(path: Path, data: bytes) -> Iterator[Control | str]:
    """Yield the tokens of the outermost group. Text is decoded, but to UTF-16's surrogates."""
    encoding = "cp1252"
    stand_ins = [
        1
    ]  # for each open group: how many bytes follow a Unicode character, for old readers
    to_skip = 0
    for token in _raw_tokens(data):
        skipped, to_skip = to_skip, 0
        if isinstance(token, bytes):
            to_skip = max(skipped - len(token), 0)
            yield token[skipped:].decode(encoding, "replace")
        elif isinstance(token, str):
            yield token
        elif token.word == "u":
            to_skip = stand_ins[-1]
            yield chr((token.number or 0) % 2**16)
        elif token.word == "uc":
            stand_ins[-1] = max(token.number or 0, 0)
        elif token.word == "ansicpg" or token.word in _CODE_PAGES:
            encoding = _encoding(token) or encoding
        else:
            yield token
            if token.word == "{":
                stand_ins.append(stand_ins[-1])
                _check_depth(path, len(stand_ins) - 1)
            elif token.word == "}":
                stand_ins.pop()
                if len(stand_ins) == 1:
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


def _check_depth(path: Path, depth: int) -> None:
    if depth > MOST_XML_DEPTH:
        raise InputError(
            path, f"Its RTF is nested more than {MOST_XML_DEPTH} deep", "Export it again"
        )
