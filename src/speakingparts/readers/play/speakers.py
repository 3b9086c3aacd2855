"""From a play's cues as they are printed, and often shortened, to one name for each speaker."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES, any_of, name_words, words_of
from speakingparts.model import Gender
from speakingparts.readers.cueing import shortened_labels
from speakingparts.readers.play.elements import Direction, PlayPart, SpokenText
from speakingparts.readers.play.persons import ListedPerson, Words, is_role, match_persons

_NAME = re.compile(
    rf"\b(?:{any_of(WORDS['shortened_titles'])}\. (?=[A-Z]))?[A-Z][^\W\d_]++"
    r"(?:(?: of| OF)? [A-Z][^\W\d_]++){0,3}"
)
_WITHIN_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]+")
_WITHOUT_A_STOP = re.compile(r"\b[A-Z][^\W\d_]++(?!\.)")
_ENTRANCE = re.compile(r"(?i)\b(?:enters?|discovered|comes? in|exit|exeunt)\b")
_LONGEST_ABBREVIATION = 12
# "Man." may be Manders, but "Nurse." is a nurse.
_LONGEST_AMBIGUOUS_ROLE = 3
# A cue that could stand for more names than this tells nothing.
_MOST_BEARERS = 50


def names_in(direction: str) -> Iterator[Words]:
    """Yield what may be names in a direction."""
    for match in _NAME.finditer(direction):
        words = words_of(match[0])
        if words[0] in WORDS["stage_words"] or words[0] in WORDS["not_names_in_plays"]:
            del words[0]
        if words:
            yield tuple(words)


class FullNames:
    """The names that a play gives in full, in its list of persons and in its entrances."""

    def __init__(self, listed: Iterable[Words], directions: Sequence[str], dialogue: str) -> None:
        entrances = filter(_ENTRANCE.search, directions)
        entering = (name for entrance in entrances for name in names_in(entrance))
        self._sources = [_by_prefix(listed), _by_prefix(entering)]
        self._sources.append(_by_prefix((role,) for role in sorted(WORDS["often_abbreviated"])))
        in_directions = _WITHOUT_A_STOP.findall(". ".join(directions) + ".")
        self._whole = {
            word.lower() for word in _WITHIN_A_SENTENCE.findall(dialogue) + in_directions
        }

    def expansions(self, cue: str) -> list[Words]:
        """Return what a cue may stand for, by the surest source. Nothing, if it is whole."""
        words = name_words(cue)
        number = words[:1] if _is_number(words[0]) and len(words) > 1 else ()
        short = words[len(number) :]
        sources = self._sources
        if is_role(short[-1]) and short[-1] not in WORDS["shortened_titles"]:
            sources = sources[:1] if len(short[-1]) <= _LONGEST_AMBIGUOUS_ROLE else []
        for source in sources:
            bearers = source.get(_unaccented(short[-1]), {})
            if len(bearers) > _MOST_BEARERS:
                return []
            found = dict.fromkeys(filter(None, (_expand(short, name) for name in bearers)))
            if short in found:
                return []
            if found:
                is_whole = all(word in self._whole or word in TITLES for word in short)
                return [] if is_whole else [(*number, *full) for full in found]
        return []


def _by_prefix(names: Iterable[Words]) -> dict[str, dict[Words, None]]:
    index: dict[str, dict[Words, None]] = defaultdict(dict)
    for name in names:
        for word in map(_unaccented, name):
            index[word][name] = None
            for length in range(1, min(len(word), _LONGEST_ABBREVIATION)):
                index[word[:length]][name] = None
    return index


def _unaccented(word: str) -> str:
    """Capitals are often printed without their accents."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _begins(part: str, word: str) -> bool:
    return _unaccented(word).startswith(_unaccented(part))


def _is_number(word: str) -> bool:
    return word[0].isdigit() or word in WORDS["ordinals"] or word == "sec"


def _expand(short: Words, name: Words) -> Words | None:
    """Return the words of a name that a cue's words begin, in order. MR. is never MRS."""
    remaining, full = iter(name), []
    for part in short:
        if part in TITLES and len(short) > 1 and part not in ("col", "capt", "gen", "prof"):
            word = next((word for word in remaining if word == part), None)
        else:
            word = next((word for word in remaining if _begins(part, word)), None)
        if word is None:
            return None
        is_plural = word.endswith("s") and word not in TITLES and is_role(word[:-1])
        if word == f"{part}s" or (is_plural and word != part):
            word = word[:-1]
        full.append(word)
    return tuple(full)


_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_IN_FULL = {"sec": "second", "dr": "doctor", "capt": "captain", "col": "colonel"}

# Cues that answer each other this often are two people, however alike.
_TALKING = 2


def usual_spellings(cues: Sequence[str], persons: Sequence[ListedPerson]) -> dict[str, str]:
    """Map each cue, given in order, to the one that stands for its speaker."""
    counts = Counter(cues)
    keys = {cue: in_full(name_words(cue)) for cue in counts}
    totals = Counter(keys[cue] for cue in cues)
    answer = {frozenset((keys[one], keys[other])) for one, other in pairwise(cues)}
    same = _with_titles(totals) | _by_rank(keys, persons)
    same = {key: other for key, other in same.items() if frozenset((key, other)) not in answer}
    usual: dict[Words, str] = {}
    for cue, _ in counts.most_common():
        usual.setdefault(keys[cue], cue)
    return {cue: usual[same.get(key, key)] for cue, key in keys.items()}


def in_full(words: Words) -> Words:
    """Write out a number or a title at the start of a name.

    >>> in_full(("2d", "lord"))
    ('second', 'lord')
    """
    if len(words) < 2:
        return words
    if number := re.fullmatch(r"([1-9])(?:st|nd|rd|th|d)?", words[0]):
        return (_ORDINALS[int(number[1]) - 1], *words[1:])
    return (_IN_FULL.get(words[0], words[0]), *words[1:])


def _with_titles(totals: Counter[Words]) -> dict[Words, Words]:
    """KING HEROD is HEROD if there is no third Herod. MRS. HALE is never HALE."""
    bearers = Counter(key[-1] for key in totals)
    same = {}
    for key in totals:
        is_titled = len(key) == 2 and TITLES.get(key[0]) in (Gender.MALE, Gender.UNKNOWN)
        if is_titled and key[1:] in totals and bearers[key[1]] == 2 and not is_role(key[1]):
            rarer, commoner = sorted((key, key[1:]), key=totals.__getitem__)
            same[rarer] = commoner
    return same


def _by_rank(keys: Mapping[str, Words], persons: Sequence[ListedPerson]) -> dict[Words, Words]:
    """QUEEN is GERTRUDE if the list has her as "Queen of Denmark", and no other queen."""
    cue_of = {person: cue for cue, person in match_persons(list(keys), persons).items()}
    holders: dict[str, list[ListedPerson]] = defaultdict(list)
    for person in persons:
        for word in person.own_description:
            if TITLES.get(word) in (Gender.FEMALE, Gender.MALE):
                holders[word].append(person)
    return {
        (rank,): keys[cue_of[people[0]]]
        for rank, people in holders.items()
        if len(people) == 1
        and people[0] in cue_of
        and re.search(rf"(?i)\bthe {rank}\b|\b{rank} of\b", people[0].description)
    }


def resolve_speakers(
    elements: Sequence[PlayPart], persons: Sequence[ListedPerson], may_be_short: Collection[str]
) -> tuple[list[PlayPart], list[str]]:
    """Join the spellings of each cue, and write out those of `may_be_short` that are abbreviated.

    Of several names that an abbreviation fits, it is the one that a direction named last.
    Return the elements and notes.
    """
    cues = [part.speaker for part in elements if isinstance(part, SpokenText) and part.speaker]
    spelling = usual_spellings(cues, persons)
    for short, name in shortened_labels(cues).items():
        spelling[short] = spelling[short if short in may_be_short else name]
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
