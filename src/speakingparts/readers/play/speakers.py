"""From cues as written to one name for each speaker."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES
from speakingparts.readers.play.abbreviations import FullNames, names_in
from speakingparts.readers.play.elements import Direction, PlayPart, SpokenText
from speakingparts.readers.play.persons import ListedPerson
from speakingparts.readers.play.spellings import in_full, usual_spellings
from speakingparts.readers.play.words import Words, name_words

# Cues that answer each other this often are two people, however alike.
_TALKING = 2


def resolve_speakers(
    elements: Sequence[PlayPart], persons: Sequence[ListedPerson], may_be_short: Collection[str]
) -> tuple[list[PlayPart], list[str]]:
    """Join the spellings of each cue, and write out those of `may_be_short` that are abbreviated.

    Of several names that an abbreviation fits, it is the one that a direction named last.
    Return the elements and notes.
    """
    cues = [
        element.speaker
        for element in elements
        if isinstance(element, SpokenText) and element.speaker
    ]
    spelling = usual_spellings(cues, persons)
    options = _expansions(cues, may_be_short, elements, persons)
    written = {in_full(name_words(name)): name for name in spelling.values()}
    last_named: dict[str, int] = {}
    resolved: list[PlayPart] = []
    expanded, unsure = {}, set()
    for position, element in enumerate(elements):
        if isinstance(element, Direction):
            last_named |= {word: position for name in names_in(element.text) for word in name}
        if isinstance(element, Direction | SpokenText) and element.speaker:
            cue = element.speaker
            name = spelling.get(cue, cue)
            if full := _named_last(options.get(cue, []), last_named):
                words = in_full(full)
                name = written.setdefault(words, _written_like(cue, words))
                expanded[cue] = name
            elif cue in options:
                unsure.add(cue)
            if name != cue:
                element = replace(element, speaker=name)
        resolved.append(element)
    return resolved, _notes(expanded, unsure)


def _notes(expanded: Mapping[str, str], unsure: Collection[str]) -> list[str]:
    notes = []
    if expanded:
        cue, name = next(iter(expanded.items()))
        notes.append(f"Wrote out {len(expanded)} abbreviated cue(s), such as {cue!r} as {name!r}.")
    if unsure:
        notes.append(f"Kept cues that may stand for several names: {', '.join(sorted(unsure))}.")
    return notes


def _expansions(
    cues: Sequence[str],
    may_be_short: Collection[str],
    elements: Sequence[PlayPart],
    persons: Sequence[ListedPerson],
) -> dict[str, list[Words]]:
    """Where "Corn." is Cornwall, "Cor." is left to Cordelia. Nobody answers themselves."""
    full_names = FullNames(
        listed=(person.words for person in persons),
        directions=[element.text for element in elements if isinstance(element, Direction)],
        dialogue=" ".join(element.text for element in elements if isinstance(element, SpokenText)),
    )
    answers = Counter(frozenset(pair) for pair in pairwise(map(name_words, cues)))
    options, taken = {}, set()
    for cue in dict.fromkeys(cues):
        words = name_words(cue)
        found = full_names.expansions(cue) if cue in may_be_short else []
        found = [name for name in found if answers[frozenset((words, name))] < _TALKING]
        if found:
            options[cue] = found
        if len(found) <= 1:
            taken.add(found[0][-1] if found else words[-1])
    return {
        cue: [name for name in found if name[-1] not in taken] or found
        for cue, found in options.items()
    }


def _named_last(options: Sequence[Words], last_named: Mapping[str, int]) -> Words | None:
    positions = [last_named.get(name[-1], -1) for name in options]
    if not options or positions.count(max(positions)) > 1:
        return None
    return options[positions.index(max(positions))]


def _written_like(cue: str, words: Words) -> str:
    shortened = WORDS["shortened_titles"] & TITLES.keys()
    name = " ".join(f"{word}." if word in shortened else word for word in words)
    return name.upper() if cue.isupper() else name.title()
