"""From cues as written to one name for each speaker."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from speakingparts.characters.names.words import TITLES
from speakingparts.readers.play.abbreviations import FullNames, Words, names_in
from speakingparts.readers.play.elements import Direction, Element, Scene, Speech
from speakingparts.readers.play.persons import Person
from speakingparts.readers.play.words import WORDS, is_role, name_words

_HEARD = re.compile(r"(?i)^(?:the )?voice of |['’]s voice$")
_ENTRANCE = re.compile(r"(?i)\b(?:enters?|discovered|comes? in|exit|exeunt)\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
# A misprint is rare, and far rarer than the cue that was meant.
_MOST_MISPRINTS = 2
_LEAST_RATIO_TO_MISPRINTS = 10
_SHORTEST_MISPRINTED = 5
_MAIN_SPEAKERS = 40


@dataclass(frozen=True)
class Resolved:
    """The elements with their speakers' names, and a note on what was assumed."""

    elements: list[Element]
    notes: list[str]


def resolve_speakers(
    elements: Sequence[Element], persons: Sequence[Person], may_be_short: Collection[str]
) -> Resolved:
    """Join the spellings of each cue, and write out those of `may_be_short` that are abbreviated.

    Of several names that an abbreviation fits, it is the one that a direction named last.
    """
    cues = Counter(element.speaker for element in elements if isinstance(element, Speech))
    spelling = _usual_spellings(cues, persons)
    options = _expansions({cue for cue in cues if cue in may_be_short}, elements, persons)
    written = {name_words(name): name for name in spelling.values()}
    last_named: dict[str, int] = {}
    resolved: list[Element] = []
    expanded, unsure = {}, set()
    for position, element in enumerate(elements):
        if isinstance(element, Direction):
            last_named |= {word: position for name in names_in(element.text) for word in name}
        if not isinstance(element, Scene) and element.speaker:
            cue = element.speaker
            name = spelling.get(cue, cue)
            if full := _named_last(options.get(cue, []), last_named):
                words = _with_ordinal(full)
                name = written.setdefault(words, _written_like(cue, words))
                expanded[cue] = name
            elif cue in options:
                unsure.add(cue)
            element = replace(element, speaker=name)
        resolved.append(element)
    return Resolved(resolved, _notes(expanded, unsure))


def _notes(expanded: Mapping[str, str], unsure: Collection[str]) -> list[str]:
    notes = []
    if expanded:
        cue, name = next(iter(expanded.items()))
        notes.append(f"Wrote out {len(expanded)} abbreviated cue(s), such as {cue!r} as {name!r}.")
    if unsure:
        notes.append(f"Kept cues that may stand for several names: {', '.join(sorted(unsure))}.")
    return notes


def _usual_spellings(cues: Counter[str], persons: Sequence[Person]) -> dict[str, str]:
    """Join "The Nurse" with "NURSE", "1 LORD" with "FIRST LORD", and a misprint with its name."""
    listed = {word for person in persons for word in person.words}
    main = [(name_words(cue), count) for cue, count in cues.most_common(_MAIN_SPEAKERS)]
    present = set(map(name_words, cues))
    usual: dict[Words, str] = {}
    spelling = {}
    for cue, count in sorted(cues.items(), key=lambda c: (bool(_HEARD.search(c[0])), -c[1])):
        words = name_words(cue)
        if (heard := name_words(_HEARD.sub("", cue))) != words and heard in present:
            words = heard
        elif count <= _MOST_MISPRINTS and not listed.issuperset(words):
            least = _LEAST_RATIO_TO_MISPRINTS * count
            meant = (other for other, n in main if n >= least and _is_misprint(words, other))
            words = next(meant, words)
        spelling[cue] = usual.setdefault(_with_ordinal(words), cue)
    return spelling


def _is_misprint(typed: Words, meant: Words) -> bool:
    """A last letter that differs is meant: JULIA and JULIO, LOUIS and LOUISE."""
    if typed[:-1] != meant[:-1] or len(meant[-1]) < _SHORTEST_MISPRINTED or is_role(typed[-1]):
        return False
    return typed[-1][-1] == meant[-1][-1] and OSA.distance(typed[-1], meant[-1]) == 1


def _expansions(
    cues: Collection[str], elements: Sequence[Element], persons: Sequence[Person]
) -> dict[str, list[Words]]:
    """Where "Corn." is Cornwall, "Cor." is left to Cordelia."""
    directions = (element.text for element in elements if isinstance(element, Direction))
    full_names = FullNames(
        listed=(person.words for person in persons),
        entering=(name for text in directions if _ENTRANCE.search(text) for name in names_in(text)),
        dialogue=" ".join(element.text for element in elements if isinstance(element, Speech)),
    )
    options = {cue: found for cue in cues if (found := full_names.expansions(cue))}
    taken = {found[0] for found in options.values() if len(found) == 1}
    taken |= {name_words(cue) for cue in cues if cue not in options}
    return {
        cue: [name for name in found if name not in taken] or found
        for cue, found in options.items()
    }


def _named_last(options: Sequence[Words], last_named: Mapping[str, int]) -> Words | None:
    positions = [last_named.get(name[-1], -1) for name in options]
    if not options or positions.count(max(positions)) > 1:
        return None
    return options[positions.index(max(positions))]


def _with_ordinal(words: Words) -> Words:
    number = re.fullmatch(r"([1-9])(?:st|nd|rd|th|d)?", words[0])
    if len(words) > 1 and (number or words[0] == "sec"):
        return (_ORDINALS[int(number[1]) - 1] if number else "second", *words[1:])
    return words


def _written_like(cue: str, words: Words) -> str:
    shortened = WORDS["shortened_titles"] & TITLES.keys()
    name = " ".join(f"{word}." if word in shortened else word for word in words)
    return name.upper() if cue.isupper() else name.title()
