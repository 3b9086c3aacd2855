"""Pooling a series: what one episode shows about a character holds in the others.

Take the `profile_of` each parsed work, give them all to `shared_clues`, and give each work its
entry through `with_shared_clues` before the gender step.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from speakingparts.characters.gender.evidence import from_clues
from speakingparts.characters.gender.first_names import Use, clear_gender, first_name_of
from speakingparts.characters.gender.weights import load_weights
from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.characters.names.words import TITLES, words_of
from speakingparts.characters.recurring_casts import find_series, is_unusual
from speakingparts.model import Character, Clue, ClueKind, Gender, Work

# Whoever is in more than half of a series, or in this many episodes, is a regular.
_EPISODES_OF_A_REGULAR = 8
# An episode with these log-odds against all the others has someone else of the same name.
_ODDS_OF_ANOTHER_GUEST, _ODDS_OF_ANOTHER_REGULAR = 1.5, 3.0

_Counts = Counter[tuple[ClueKind, Gender, str]]


@dataclass(frozen=True, slots=True)
class Person:
    """A named speaker of one work.

    Attributes:
        key: The name in lower case and without ranks, by which episodes are matched.
        share: Of the work's turns.
    """

    key: str
    share: float
    clues: tuple[Clue, ...]


@dataclass(frozen=True, slots=True)
class Profile:
    """All that pooling needs to know of a work."""

    work: str
    people: tuple[Person, ...]


@dataclass(frozen=True, slots=True)
class SharedClues:
    """What the other works of a series show about the people of one.

    Attributes:
        works: How many works the series has.
        clues: By `Person.key`.
    """

    works: int
    clues: dict[str, tuple[Clue, ...]]


def profile_of(work: Work) -> Profile:
    """Sum up a work that is parsed and has its dialogue clues."""
    turns = Counter(turn.speaker for turn in work.turns)
    people = (
        Person(key, round(turns[one.name] / len(work.turns), 4), tuple(_own_clues(one)))
        for key, one in _by_key(work.characters).items()
        if turns[one.name]
    )
    return Profile(work.name, tuple(people))


def shared_clues(profiles: Sequence[Profile]) -> dict[str, SharedClues]:
    """Find the series among works, and return an entry for each work that is in one."""
    ordered = sorted(profiles, key=lambda profile: profile.work)
    casts = [{person.key: person.share for person in profile.people} for profile in ordered]
    shared: dict[str, SharedClues] = {}
    for series in find_series(casts):
        shared |= _pooled([ordered[index] for index in series])
    return shared


def with_shared_clues(work: Work, shared: SharedClues) -> Work:
    """Add what the other episodes show to the clues of a work's characters."""
    added = {
        character.name: shared.clues[key]
        for key, character in _by_key(work.characters).items()
        if key in shared.clues
    }
    if not added:
        return work
    characters = [
        replace(one, clues=(*one.clues, *added[one.name])) if one.name in added else one
        for one in work.characters
    ]
    note = (
        f"Took this for one of {shared.works} episodes of a series, as they have the same cast. "
        f"The others add evidence on the gender of {len(added)} character(s)."
    )
    return replace(work, characters=characters, notes=(*work.notes, note))


def _by_key(characters: Iterable[Character]) -> dict[str, Character]:
    """Return the named people, but for those whom only a rank tells apart."""
    bearers = defaultdict(list)
    for character in characters:
        if character.named and character.is_person:
            words = words_of(character.name)
            kept = [word for word in words[:-1] if TITLES.get(word) is not Gender.UNKNOWN]
            bearers[" ".join([*kept, *words[-1:]])].append(character)
    return {key: alike[0] for key, alike in bearers.items() if key and len(alike) == 1}


def _own_clues(character: Character) -> Iterator[Clue]:
    """Yield the clues that hold beyond this work. A first name in an alias becomes one."""
    for clue in character.clues:
        if clue.kind is not ClueKind.STATED and not clue.elsewhere:
            yield clue
    first = first_name_of(character, load_dictionary())
    if first and first.use is Use.IN_FULL_NAME and first.word not in words_of(character.name):
        gender = clear_gender(first.word, load_dictionary())
        yield Clue(ClueKind.FULL_NAME, gender, first.word.title())
        yield Clue(ClueKind.SURNAME, Gender.UNKNOWN, first.word.title())


def _pooled(series: Sequence[Profile]) -> dict[str, SharedClues]:
    # Copies of one episode show nothing new.
    episodes = dict.fromkeys(profile.people for profile in series)
    appearances = Counter(person.key for people in episodes for person in people)
    totals: dict[str, _Counts] = defaultdict(Counter)
    for people in episodes:
        for person in people:
            totals[person.key].update(_counts(person.clues))
    shared = {}
    for profile in series:
        clues = {}
        for person in profile.people:
            others = _as_clues(totals[person.key] - _counts(person.clues))
            if others and _is_the_same(person, others, appearances[person.key], len(episodes)):
                clues[person.key] = others
        shared[profile.work] = SharedClues(len(series), clues)
    return shared


def _is_the_same(person: Person, others: Sequence[Clue], appearances: int, episodes: int) -> bool:
    """Tell whether this is the person whom the other episodes show under the name."""
    if appearances >= _EPISODES_OF_A_REGULAR and is_unusual(person.key):
        return True
    is_regular = appearances >= _EPISODES_OF_A_REGULAR or 2 * appearances > episodes
    if not is_regular and not is_unusual(person.key):
        return False
    here, elsewhere = _odds(person.clues), _odds(others)
    enough = _ODDS_OF_ANOTHER_REGULAR if is_regular else _ODDS_OF_ANOTHER_GUEST
    return here * elsewhere >= 0 or abs(here) < enough


def _odds(clues: Sequence[Clue]) -> float:
    return sum(map(load_weights().odds, from_clues(clues)))


def _counts(clues: Iterable[Clue]) -> _Counts:
    counts: _Counts = Counter()
    for clue in clues:
        counts[clue.kind, clue.gender, clue.word] += clue.count
    return counts


def _as_clues(counts: _Counts) -> tuple[Clue, ...]:
    return tuple(Clue(*sign, count, elsewhere=True) for sign, count in sorted(counts.items()))
