"""A TEI edition to a Work: its tree, its cast, and its divisions, speeches and directions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from speakingparts.characters.cast import Speakers
from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.markup import check_elements, check_xml
from speakingparts.files.text import fold_space
from speakingparts.language.words import name_words
from speakingparts.model import Character, Clue, ClueKind, Gender, Kind, Work
from speakingparts.readers.assembly import work_of
from speakingparts.readers.headings import heading_in
from speakingparts.readers.play.elements import (
    Direction,
    PlayPart,
    SceneStart,
    SpokenText,
    assemble,
)
from speakingparts.readers.play.persons import ListedPerson, describe_characters, read_persons
from speakingparts.readers.play.sections import play_lines

_LINE = "source line"  # no attribute of XML can have this name
_EDITORIAL = frozenset({"note", "fw", "del", "rdg", "figure", "witDetail", "interp"})
_NOT_CHOSEN = frozenset({"sic", "orig", "abbr"})
_SPACED = frozenset({"l", "p", "ab", "lg", "lb", "item", "role", "roleDesc", "forename", "surname"})

# The digits are those of ISO 5218.
_SEXES = {
    **dict.fromkeys(("female", "f", "woman", "2"), Gender.FEMALE),
    **dict.fromkeys(("male", "m", "man", "1"), Gender.MALE),
    **dict.fromkeys(("non-binary", "nonbinary", "nb"), Gender.NONBINARY),
}
# Headers made by a program may have an id, a description or a list where the name should be.
_NO_NAME = re.compile(r"_|^[a-z]+ [a-z]|,[^,]*+,")

_DIVISION = re.compile(r"div\d?")
_APPARATUS = frozenset({"preface", "introduction", "notes", "appendix", "dedication"})
_NOT_SPOKEN = frozenset({"speaker", "stage", "head", "label", "sound", "trailer", "sp"})


def parse_tei(document: Document) -> Element:
    """Parse the file. Tags and attributes lose their namespaces."""
    # The text is already decoded, so its declaration goes. Its line breaks stay.
    declared = re.match(r"\s*(?:<\?xml\s[^>]*>)?\s*", document.text)
    assert declared is not None
    xml = document.text[declared.end() :].encode()
    check_elements(document.path, xml)
    check_xml(document.path, xml)
    lines_above = declared[0].count("\n")
    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")

    def start(tag: str, attributes: dict[str, str]) -> None:
        local = {_local(name): value for name, value in attributes.items()}
        builder.start(_local(tag), local | {_LINE: str(parser.CurrentLineNumber + lines_above)})

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(_local(tag))
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def _local(name: str) -> str:
    return name.rpartition(" ")[2]


def line_of(element: Element) -> int:
    """Return the line of an element's opening tag."""
    return int(element.attrib[_LINE])


def text_of(element: Element | None, without: frozenset[str] = frozenset()) -> str:
    """Return an element's words, without the editor's and those in the tags `without`."""
    if element is None:
        return ""
    return fold_space("".join(one for one in contents(element, without) if isinstance(one, str)))


def contents(element: Element, apart: frozenset[str] = frozenset()) -> Iterator[str | Element]:
    """Yield the text within an element. Elements with a tag in `apart` are yielded whole."""
    # Where each word has a tag, <c> holds the spaces, and those between tags are only layout.
    spells_spaces = element.find("c") is not None
    yield element.text or ""
    for child in element:
        if child.tag in apart:
            yield child
        elif child.tag not in _EDITORIAL and not _is_passed_over(child, element):
            is_spaced = child.tag in _SPACED and child.get("break") != "no"
            space = " " if is_spaced else ""
            yield space
            yield from contents(child, apart)
            yield space
        tail = child.tail or ""
        yield tail.strip() if spells_spaces or child.get("break") == "no" else tail


def _is_passed_over(child: Element, parent: Element) -> bool:
    return parent.tag == "choice" and child.tag in _NOT_CHOSEN


@dataclass(frozen=True)
class CastPart:
    """Whom the `who` of a speech points to."""

    name: str
    gender: Gender = Gender.UNKNOWN
    is_group: bool = False

    def describe(self, character: Character) -> Character:
        """Add what the edition states to what the text shows."""
        clues = character.clues
        if self.gender is not Gender.UNKNOWN:
            clues = (Clue(ClueKind.STATED, self.gender, "the TEI edition"), *clues)
        if self.is_group:
            return replace(character, named=False, is_person=False, clues=clues)
        return replace(character, clues=clues)


def ids_in(speech: Element) -> tuple[str, ...]:
    """Return the ids of those who say a speech."""
    return tuple(pointer.lstrip("#") for pointer in speech.get("who", "").split())


def label_of(speech: Element) -> str:
    """Return a speech's printed cue."""
    return text_of(speech.find("speaker")).strip(".:,[]() ")


def find_parts(root: Element) -> dict[str, CastPart]:
    """Return the part for each id that speaks. No two have the same name."""
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    for speech in root.iter("sp"):
        ids = ids_in(speech)
        for key in ids:
            labels[key].update([label_of(speech)] if len(ids) == 1 and label_of(speech) else [])
    declared = {
        element.get("id"): element
        for tag in ("castItem", "role", "personGrp", "person")
        for element in root.iter(tag)
    }
    parts, bearers = {}, Counter[str]()
    for key, printed in labels.items():
        usual_label = max(printed, key=printed.__getitem__, default=key)
        part = _part(declared.get(key), fallback=usual_label)
        bearers[part.name.casefold()] += 1
        if (count := bearers[part.name.casefold()]) > 1:
            part = replace(part, name=f"{part.name} ({count})")
        parts[key] = part
    return parts


def _part(element: Element | None, fallback: str) -> CastPart:
    if element is None:
        return CastPart(fallback)
    names = [text_of(element.find(path)) for path in ("persName", "name", "role")]
    if element.tag == "role":
        names.append(text_of(element))
    name = next((n.strip(",.[] ") for n in names if n and not _NO_NAME.search(n)), "")
    stated = [element.get("sex", ""), element.get("gender", "")]
    for child in (*element.findall("gender"), *element.findall("sex")):
        stated += [child.get("value", ""), text_of(child)]
    gender = next((_SEXES[one.lower()] for one in stated if one.lower() in _SEXES), Gender.UNKNOWN)
    return CastPart(name or fallback, gender, is_group=element.tag == "personGrp" and bool(name))


def printed_persons(root: Element) -> list[ListedPerson]:
    """Read the cast list. A group's description holds for each of its members."""
    shared = {
        item: text_of(group.find("roleDesc"))
        for group in root.iter("castGroup")
        for item in group.findall("castItem")
    }
    entries = []
    for item in root.iter("castItem"):
        if item.find("role") is None:
            entry = text_of(item, without=frozenset({"actor"}))
        else:
            entry = f"{text_of(item.find('role'))}, {text_of(item.find('roleDesc'))}"
        entries.append(f"{entry}, {shared.get(item, '')}")
    return [person for entry in entries for person in read_persons([entry])]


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
    cast = describe_characters(Speakers(assembly.turns), elements, printed_persons(root))
    characters = [parts[one.name].describe(one) if one.name in parts else one for one in cast]
    notes = [f"Left out {walk.unassigned} speech(es) without a speaker."] if walk.unassigned else []
    return work_of(document, Kind.PLAY, assembly.turns, assembly.unspoken, characters, notes=notes)


def _texts(root: Element) -> list[Element]:
    """Return the outermost texts: one, unless it is a corpus."""
    if root.tag == "text":
        return [root]
    return [text for child in root if child.tag != "teiHeader" for text in _texts(child)]


class _Walk:
    """Goes through the divisions, and counts the speeches that have no speaker."""

    def __init__(self, parts: Mapping[str, CastPart]) -> None:
        self.parts, self.unassigned = parts, 0
        self.spellings = {name_words(part.name): part.name for part in parts.values()}

    def through(self, node: Element, headings: tuple[str, ...]) -> Iterator[PlayPart]:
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

    def _speech(self, node: Element) -> Iterator[PlayPart]:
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

    def _speaker(self, node: Element) -> str:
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


def _heading(division: Element, kind: str, count: int) -> str:
    """Cite a division as it is printed, or else by its type and number."""
    head = text_of(division.find("head"))
    for line in play_lines(head):
        printed = heading_in(line)
        if printed and (label := printed.scene if kind == "scene" else printed.act):
            return label
    if kind in ("act", "scene") and (head.lower().strip(". ") in ("", kind) or division.get("n")):
        return f"{kind.upper()} {division.get('n', count)}"
    if kind in ("prologue", "epilogue"):
        return kind.upper()
    return "" if division.tag == "body" else head.rstrip(".")
