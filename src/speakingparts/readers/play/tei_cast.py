"""Who is in a TEI play: the persons of its header, and its printed list of them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from speakingparts.model import Character, Clue, ClueKind, Gender
from speakingparts.readers.play.persons import ListedPerson, read_persons
from speakingparts.readers.play.tei_tree import contents, text_of

# The digits are those of ISO 5218.
_SEXES = {
    **dict.fromkeys(("female", "f", "woman", "2"), Gender.FEMALE),
    **dict.fromkeys(("male", "m", "man", "1"), Gender.MALE),
    **dict.fromkeys(("non-binary", "nonbinary", "nb"), Gender.NONBINARY),
}
# Headers made by a program may have an id, a description or a list where the name should be.
_NO_NAME = re.compile(r"_|^[a-z]+ [a-z]|,[^,]*+,")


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
            pieces = contents(item, apart=frozenset({"actor"}))
            entry = " ".join("".join(p for p in pieces if isinstance(p, str)).split())
        else:
            entry = f"{text_of(item.find('role'))}, {text_of(item.find('roleDesc'))}"
        entries.append(f"{entry}, {shared.get(item, '')}")
    return [person for entry in entries for person in read_persons([entry])]
