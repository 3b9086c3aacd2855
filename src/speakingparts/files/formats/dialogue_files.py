"""Dialogue that was written for a program, to the text of a transcript: Ren'Py, Yarn and XML.

Each becomes lines of `Name: speech`, `[direction]` and `Scene: place`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from xml.etree.ElementTree import Element

from speakingparts.files.markup import parse_xml, without_namespaces
from speakingparts.files.source import Extracted, Source
from speakingparts.files.speech_tables import SPEAKER, TEXT, could_be_name
from speakingparts.files.text import fold_space, split_lines, with_plain_spaces
from speakingparts.language.words import is_personal

_SNIFFED = 8192


def _with_lines_kept(lines: Iterator[str]) -> Extracted:
    return Extracted("\n".join(lines) + "\n")


_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_CHARACTER = re.compile(
    r"(?m)^[ \t]*(?:define|default|\$)[ \t]+(?:character\.)?(\w+) ?= ?(?:Dynamic)?Character ?\("
    rf"\s*(?:name ?= ?)?(?:_\()?({_STRING})?"
)
_SAY = re.compile(rf"(?:(?P<who>\w+|{_STRING})(?: [\w@-]+){{0,6}} *)?(?P<words>{_STRING})(?: .*)?")
_SCENE = re.compile(r"scene (?:bg )?([\w ]{1,80}?)(?: (?:with|at) .*)?:?|label (\w+).*:")
_TEXT_TAG = re.compile(r"\{[^{}]{0,200}\}")
# These take a string as a speaker does.
_STATEMENT = re.compile(
    r"(?:play|queue|voice|image|show|hide|call|jump|define|default|text|textbutton|add|style|font"
    r"|old|new|key|imagebutton|label|action|return|if|elif|while|movie|centered|use|tag)\b"
)


def is_renpy(source: Source) -> bool:
    """Tell a Ren'Py script that was saved as text."""
    head = source.text[:_SNIFFED]
    return "Character" in head and _CHARACTER.search(head) is not None


def extract_renpy(source: Source) -> Extracted:
    """Return the say statements, each under the name that its variable was defined with."""
    lines = [line.strip() for line in split_lines(with_plain_spaces(source.text))]
    defined = _CHARACTER.findall("\n".join(lines))
    names = {variable: _shown(name).strip("[]") for variable, name in defined}
    return _with_lines_kept(_renpy_line(line, names) for line in lines)


def _renpy_line(line: str, names: dict[str, str]) -> str:
    if scene := _SCENE.fullmatch(line):
        return f"Scene: {scene[1] or scene[2]}"
    say = _SAY.fullmatch(line)
    if not say or _STATEMENT.match(line) or line.endswith(":"):
        return ""
    who, words = say["who"] or "", _shown(say["words"]).replace("[", "").replace("]", "")
    if who == "extend":
        return f"  {words}"
    name = names.get(who, _shown(who) if who[:1] in "\"'" else who.capitalize())
    return f"{name}: {words}" if name and who != "narrator" else f"[{words}]"


def _shown(string: str) -> str:
    text = _TEXT_TAG.sub("", string[1:-1]).replace("\\n", " ")
    return fold_space(re.sub(r"\\(.)", r"\1", text))


# Commands, comments, tags for translators, and markup such as [wave] and [/wave].
_YARN_CODE = re.compile(
    r"<<.{0,500}?>>|(?<!:)//.*|(?:^|\s)#[\w:].*|\[/?[a-z]*+(?:[ =][^\[\]]*+)?\]"
)
_YARN_LINK = re.compile(r"\[\[[^\[\]]*+\]\]")


def extract_yarn(source: Source) -> Extracted:
    """Return the lines of each node, under its title. A line without a name is narration."""
    return _with_lines_kept(_yarn_lines(source.text))


def _yarn_lines(text: str) -> Iterator[str]:
    in_header = True
    for line in map(str.strip, split_lines(with_plain_spaces(text))):
        if line in ("---", "==="):
            in_header, line = line == "===", ""
        elif in_header:
            line = f"Scene: {line[6:].strip()}" if line.startswith("title:") else ""
        else:
            line = _YARN_CODE.sub("", _YARN_LINK.sub("", line))
            line = fold_space(line.removeprefix("->").removeprefix("=>"))
            if line and not could_be_name(line.partition(": ")[0] if ": " in line else ""):
                line = f"[{line}]"
        yield line


_TEI = re.compile(r"<(?:\w{1,20}:)?(?:TEI|TEI\.2|teiCorpus)[\s>]")
_DIRECTION_TAG = re.compile(r"(?i)stage|dir|action|paren|note|desc|narr|aside|sound|emot|^sd$")
_SCENE_TAG = re.compile(r"(?i)(?:scene|act|episode|chapter|conversation)\d?")
_HEADING_TAG = re.compile(r"(?i).*(?:title|head|heading|location|setting|place|slug(?:line)?)")
# In data about a work, a field of names seldom has talk beside it so often.
_LEAST_TALK = 0.2


@dataclass(frozen=True, slots=True)
class _Value:
    """An attribute, or the text of an element. `field` is its name."""

    field: str
    text: str
    is_attribute: bool = False


def is_tei(text: str) -> bool:
    """Tell an edition in TEI, whose elements have fixed meanings."""
    opening = text[:_SNIFFED].lstrip()
    return opening.startswith("<") and _TEI.search(opening) is not None


def extract_xml(source: Source) -> Extracted:
    """Return the dialogue in XML of any shape. TEI, and XML without dialogue, stay as they are."""
    if is_tei(source.text) or not source.text.lstrip().startswith("<"):
        return Extracted(source.text)
    values = list(_values(without_namespaces(parse_xml(source.path, source.text))))
    fields = _cue_and_speech(values)
    return _with_lines_kept(_xml_lines(values, *fields)) if fields else Extracted(source.text)


def _values(element: Element) -> Iterator[_Value]:
    """Yield all that is written in an element, in order. A scene starts with an empty value."""
    if _SCENE_TAG.fullmatch(element.tag):
        yield _Value(element.tag, "")
    for name, value in element.items():
        yield _Value(name, fold_space(value), is_attribute=True)
    own = "".join([element.text or "", *(child.tail or "" for child in element)])
    if not own.strip():
        for child in element:
            yield from _values(child)
        return
    pieces = [element.text or ""]
    for child in element:
        inner = fold_space("".join(child.itertext()))
        if SPEAKER.place_in([child.tag]) is not None and not "".join(pieces).strip():
            yield _Value(child.tag, inner)
        else:
            is_direction = _DIRECTION_TAG.search(child.tag)
            pieces.append(f" [{inner.strip('[]():')}] " if is_direction else inner)
        pieces.append(child.tail or "")
    yield _Value(element.tag, fold_space("".join(pieces)))


def _cue_and_speech(values: list[_Value]) -> tuple[str, str] | None:
    """Find the field whose names recur and take turns, and the field that holds what they say."""
    texts = defaultdict(list)
    for value in values:
        if value.text:
            texts[value.field].append(value.text)
    turns = {field: _changes_of_name(cells) for field, cells in texts.items()}
    names = [field for field in turns if turns[field] > 0]
    talk = Counter(value.field for value in values if is_personal(value.text))
    called = SPEAKER.place_in(names)
    cue = max(names, key=turns.__getitem__, default="") if called is None else names[called]
    del talk[cue]
    if not cue or not talk or max(talk.values()) < _LEAST_TALK * len(texts[cue]):
        return None
    fields = list(talk)
    called = TEXT.place_in(fields)
    return cue, talk.most_common(1)[0][0] if called is None else fields[called]


def _changes_of_name(cells: list[str]) -> int:
    if 2 * sum(map(could_be_name, cells)) <= len(cells) or len(set(cells)) == len(cells) > 2:
        return 0
    return sum(above != cell for above, cell in pairwise(cells))


def _xml_lines(values: list[_Value], cue: str, speech: str) -> Iterator[str]:
    fields = [value.field for value in values if value.field in (cue, speech)]
    if fields[0] == speech and fields[-1] == cue:  # each name follows its speech
        values = _with_names_first(values, cue, speech)
    speaker = ""
    for value in values:
        if value.field == cue:
            speaker = value.text.rstrip(":.")
        elif value.field == speech and speaker and value.text:
            yield f"{speaker}: {value.text}"
        elif _SCENE_TAG.fullmatch(value.field) and not value.is_attribute:
            speaker = ""
            yield f"Scene: {value.text}"
        elif _HEADING_TAG.fullmatch(value.field) and value.text:
            yield f"# {value.text}"
        elif value.text and not value.is_attribute and not value.text.isdecimal():
            yield f"[{value.text.strip('[]()')}]"


def _with_names_first(values: list[_Value], cue: str, speech: str) -> list[_Value]:
    ordered: list[_Value] = []
    spoken_at = 0
    for value in values:
        if value.field == speech:
            spoken_at = len(ordered)
        ordered.insert(spoken_at if value.field == cue else len(ordered), value)
    return ordered
