"""The divisions, speeches and directions of a TEI edition to a Work."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element as Node

from speakingparts.characters.cast import Speakers
from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.text import fold_space
from speakingparts.model import Kind, Work
from speakingparts.readers.assembly import work_of
from speakingparts.readers.play.characters import describe_characters
from speakingparts.readers.play.elements import Direction, PlayPart, SceneStart, SpokenText
from speakingparts.readers.play.headings import heading_in
from speakingparts.readers.play.lines import lines_of
from speakingparts.readers.play.tei_cast import (
    CastPart,
    find_parts,
    ids_in,
    label_of,
    printed_persons,
)
from speakingparts.readers.play.tei_tree import contents, line_of, parse_tei, text_of
from speakingparts.readers.play.turns import assemble
from speakingparts.readers.play.words import name_words

_DIVISION = re.compile(r"div\d?")
_APPARATUS = frozenset({"preface", "introduction", "notes", "appendix", "dedication"})
_NOT_SPOKEN = frozenset({"speaker", "stage", "head", "label", "sound", "trailer", "sp"})


def read_edition(document: Document) -> Work:
    """Take the speakers from `who`, or else from the printed cues."""
    root = parse_tei(document)
    walk = _Walk(find_parts(root))
    elements = [element for text in _texts(root) for element in walk.through(text, headings=())]
    assembly = assemble(document.name, elements)
    if not assembly.turns:
        cause = "It is TEI, but has no speeches (<sp>) with a speaker"
        raise InputError(document.path, cause, "If it is a novel, save it as plain text or EPUB")
    parts = {part.name: part for part in walk.parts.values()}
    characters = [
        parts[character.name].describe(character) if character.name in parts else character
        for character in describe_characters(
            Speakers(assembly.turns), elements, printed_persons(root)
        )
    ]
    notes = [f"Left out {walk.unassigned} speech(es) without a speaker."] if walk.unassigned else []
    return work_of(document, Kind.PLAY, assembly.turns, assembly.unspoken, characters, notes=notes)


def _texts(root: Node) -> list[Node]:
    """Return the outermost texts: one, unless it is a corpus."""
    if root.tag == "text":
        return [root]
    return [text for child in root if child.tag != "teiHeader" for text in _texts(child)]


@dataclass
class _Walk:
    parts: Mapping[str, CastPart]
    unassigned: int = 0
    spellings: dict[tuple[str, ...], str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.spellings = {name_words(part.name): part.name for part in self.parts.values()}

    def through(self, node: Node, headings: tuple[str, ...]) -> Iterator[PlayPart]:
        counts = Counter[str]()
        for child in node:
            kind = child.get("type", child.tag).lower()
            if child.tag == "sp":
                yield from self._speech(child)
            elif child.tag == "stage":
                yield Direction(text_of(child), line_of(child))
            elif child.tag == "note" or kind in _APPARATUS:
                continue
            elif _DIVISION.fullmatch(child.tag) or child.tag in ("prologue", "epilogue", "body"):
                counts[kind] += 1
                inner = tuple(filter(None, (*headings, _heading(child, kind, counts[kind]))))
                yield SceneStart(", ".join(inner), line_of(child))
                yield from self.through(child, inner)
                yield SceneStart(", ".join(headings), line_of(child))
            else:
                yield from self.through(child, headings)

    def _speech(self, node: Node) -> Iterator[PlayPart]:
        speaker = self._speaker(node)
        if not speaker:
            self.unassigned += 1
            return
        pieces: list[str] = []
        line = line_of(node)
        for piece in contents(node, apart=_NOT_SPOKEN):
            if isinstance(piece, str):
                pieces.append(piece)
            elif piece.tag in ("stage", "sound", "sp"):
                yield from _spoken(speaker, pieces, line)
                pieces, line = [], line_of(piece)
                if piece.tag == "sp":
                    yield from self._speech(piece)
                else:
                    yield Direction(text_of(piece), line, speaker)
        yield from _spoken(speaker, pieces, line)

    def _speaker(self, node: Node) -> str:
        """Those who speak together are one speaker, who is none of them."""
        names = [self.parts[key].name for key in ids_in(node)]
        label = label_of(node)
        if len(names) == 1 or (names and label.lower() not in ("all", "both")):
            return " and ".join(names)
        return self.spellings.setdefault(name_words(label), label)


def _spoken(speaker: str, pieces: list[str], line: int) -> Iterator[SpokenText]:
    text = fold_space("".join(pieces))
    if any(map(str.isalnum, text)):
        yield SpokenText(speaker, text, line)


def _heading(division: Node, kind: str, count: int) -> str:
    """Cite a division as it is printed, or else by its type and number."""
    head = text_of(division.find("head"))
    for line in lines_of(head):
        printed = heading_in(line)
        if printed and (label := printed.scene if kind == "scene" else printed.act):
            return label
    if kind in ("act", "scene") and (head.lower().strip(". ") in ("", kind) or division.get("n")):
        return f"{kind.upper()} {division.get('n', count)}"
    if kind in ("prologue", "epilogue"):
        return kind.upper()
    return "" if division.tag == "body" else head.rstrip(".")
