"""Pooling a series: what one episode shows about a character holds in the others.

Take the `profile_of` each parsed work, give them all to `shared_clues`, and give each work its
entry through `with_shared_clues` before the gender step.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations
from typing import Protocol

from speakingparts.characters.first_names import gender_of_first_name, load_dictionary
from speakingparts.characters.gender.own_name import Use, first_name_of
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES, proper_words, words_of
from speakingparts.model import Character, Clue, ClueKind, Gender, Kind, Work
from speakingparts.model.anchors import mark_of
from speakingparts.model.characters import gender_shown

_COMMON_SURNAMES = WORDS["common_surnames"]
# What a shared name counts for. Two unusual names are no chance, and neither are five ordinary.
_ENOUGH = 5.0
_UNUSUAL, _ORDINARY, _COMMONEST = 2.5, 1.0, 0.5
_BEARERS_OF_AN_ORDINARY_NAME, _BEARERS_OF_THE_COMMONEST = 10_000, 1_000_000
# A company is so many speakers, who have this share of the turns in each of two works.
_COMPANY, _SHARE_OF_A_COMPANY = 3, 0.3
# Small parts are many, and their names match by chance.
_PROMINENT = 0.015
# A work is compared with a few others that have two of its leads, which keeps the time linear.
_LEADS = 8
_MOST_COMPARED = 6
# S01E02, 1x02, "Season 1", "Episode 2" or ep2 anywhere; 1_2 or 102 as the whole name.
_EPISODE_NUMBER = re.compile(
    r"(?i)(?<![a-z\d])(?:s\d\d?[\W_]?ep?\d|\d\d?x\d\d(?!\d)|(?:season|episode|ep)[\W_]*\d|e\d)"
    r"|^\d+[\W_]\d+$|^\d{3,}$"
)

# Whoever is in more than half of a series, or in this many episodes, is a regular.
_EPISODES_OF_A_REGULAR = 8
# Fewer scripts or books with one cast and no numbers are a film, its remake and its sequel.
_LEAST_UNNUMBERED = 4
# Episodes share a catchphrase or a recap. Only drafts share this much of a sample of their lines.
_LINES_SAMPLED, _LETTERS_OF_A_LONG_LINE, _SHARE_IN_A_DRAFT = 48, 30, 1 / 3

_Counts = Counter[tuple[ClueKind, Gender, str]]


@dataclass(frozen=True)
class Billing:
    """What tells whether a work is an episode of a series.

    Attributes:
        show: What `show_in` finds in its name.
        cast: Each named speaker's share of its turns.
        genders: Those that its own text shows.
    """

    show: str | None
    cast: Mapping[str, float]
    genders: Mapping[str, Gender] = field(default_factory=dict)


def show_in(name: str) -> str | None:
    """Return what stands before the number in an episode's name, or None if it has no number.

    >>> [show_in(name) for name in ("Night_Ferry.S01E02.Fog", "4_12", "draft2", "apollo_13_2")]
    ['night ferry', '', None, None]
    """
    number = _EPISODE_NUMBER.search(name)
    return " ".join(words_of(name[: number.start()])) if number else None


def is_one_series(first: Billing, second: Billing) -> bool:
    """Tell whether two works are episodes of one series, which takes two of three signs.

    They are numbered as episodes of one show; one company carries both; the names that they share
    would not match by chance. Each of these alone is also true of unrelated works.
    """
    is_numbered = first.show is not None and first.show == second.show
    shared = [
        name
        for name in first.cast.keys() & second.cast.keys()
        if is_numbered or not _are_two_people(name, first, second)
    ]
    least = {name: min(first.cast[name], second.cast[name]) for name in shared if _rarity(name)}
    prominent = [name for name, share in least.items() if share >= _PROMINENT]
    is_a_company = len(prominent) >= _COMPANY and is_carried_by(shared, first, second)
    return is_numbered + is_a_company + are_no_chance(prominent) >= 2


def is_carried_by(names: Collection[str], *works: Billing) -> bool:
    """Tell whether these speakers have a good part of the turns in each of some works."""
    return all(math.fsum(w.cast[name] for name in names) >= _SHARE_OF_A_COMPANY for w in works)


def are_no_chance(names: Collection[str]) -> bool:
    """Tell whether two unrelated works would seldom share all these names."""
    return sum(map(_rarity, names)) >= _ENOUGH


def find_series(
    works: Sequence[Billing], belong: Callable[[int, int], bool] | None = None
) -> list[list[int]]:
    """Return the indices of the works of each series.

    `belong` tells from two indices whether they are of one, in place of `is_one_series`.
    """
    belong = belong or (lambda first, second: is_one_series(works[first], works[second]))
    group_of = {index: [index] for index in range(len(works))}
    with_leads: dict[tuple[str, str], list[int]] = defaultdict(list)
    # The episodes of one show are taken in a row, so that no other work comes between them.
    for index in sorted(group_of, key=lambda i: (works[i].show is None, works[i].show or "")):
        cast = works[index].cast
        leads = sorted(cast, key=lambda name: (-cast[name], name))[:_LEADS]
        candidates = set()
        for pair in combinations(sorted(leads), 2):
            candidates.update(with_leads[pair][-_MOST_COMPARED:])
            with_leads[pair].append(index)
        for other in candidates:
            if group_of[other] is not group_of[index] and belong(index, other):
                smaller, larger = sorted((group_of[index], group_of[other]), key=len)
                larger += smaller
                group_of.update(dict.fromkeys(smaller, larger))
    return [sorted(group) for index, group in group_of.items() if group[1:] and group[0] == index]


def is_unusual(name: str) -> bool:
    """Tell whether two people would seldom have this name by chance."""
    return _rarity(name) == _UNUSUAL


def _are_two_people(name: str, first: Billing, second: Billing) -> bool:
    genders = {work.genders.get(name, Gender.UNKNOWN) for work in (first, second)}
    return len(genders - {Gender.UNKNOWN}) > 1


@lru_cache(maxsize=8192)
def _rarity(name: str) -> float:
    words = [word for word in proper_words(name) if len(word) > 1]
    if len(words) != 1:
        return _UNUSUAL if words else 0
    bearers = load_dictionary().births(words[0]).total
    if bearers >= _BEARERS_OF_THE_COMMONEST:
        return _COMMONEST
    if bearers >= _BEARERS_OF_AN_ORDINARY_NAME or words[0] in _COMMON_SURNAMES:
        return _ORDINARY
    return _UNUSUAL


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
    """All that pooling needs to know of a work.

    Attributes:
        work: Tells it from the other works.
        people: Its named speakers.
        show: What stands before the number in its name, if it is numbered as an episode.
        is_transcript: Whether it is of the kind that is most often an episode.
        lines: The marks of some of its lines, by which its drafts are known.
    """

    work: str
    people: tuple[Person, ...]
    show: str | None = None
    is_transcript: bool = True
    lines: tuple[str, ...] = ()

    @property
    def billing(self) -> Billing:
        cast = {person.key: person.share for person in self.people}
        return Billing(self.show, cast, {one.key: gender_shown(one.clues) for one in self.people})

    @property
    def looks_like_an_episode(self) -> bool:
        return self.is_transcript or self.show is not None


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
    by_key = _by_key(work.characters)
    people = (
        Person(key, share, tuple(_own_clues(by_key[key]))) for key, share in cast_of(work).items()
    )
    long = (turn.text for turn in work.turns if len(turn.text) >= _LETTERS_OF_A_LONG_LINE)
    # The least marks are taken, so that two drafts take much the same lines.
    lines = tuple(sorted(set(map(mark_of, long)))[:_LINES_SAMPLED])
    is_transcript = work.kind == Kind.TRANSCRIPT
    # Scripts and books that go by a bare number are more often a catalogue's than a series'.
    show = show_in(work.name) if is_transcript or not work.name.isdecimal() else None
    return Profile(work.name, tuple(people), show, is_transcript, lines)


def cast_of(work: Work) -> dict[str, float]:
    """Return each named speaker's share of the turns, by `Person.key`."""
    turns = Counter(turn.speaker for turn in work.turns)
    return {
        key: round(turns[one.name] / len(work.turns), 4)
        for key, one in _by_key(work.characters).items()
        if turns[one.name]
    }


def series_in(profiles: Iterable[Profile]) -> Iterator[list[list[Profile]]]:
    """Yield the episodes of each series among some works, each episode as a list of its drafts."""
    ordered = sorted(profiles, key=lambda profile: profile.work)
    for indices in find_series([profile.billing for profile in ordered]):
        works = [ordered[index] for index in indices]
        episodes = _by_text(works)
        least = 2 if any(one.looks_like_an_episode for one in works) else _LEAST_UNNUMBERED
        if len(episodes) >= least:
            yield episodes


def shared_clues(profiles: Sequence[Profile]) -> dict[str, SharedClues]:
    """Find the series among works, and return an entry for each work that is in one."""
    return {work: clues for series in series_in(profiles) for work, clues in _pooled(series)}


def recurring_in(casts: Collection[Collection[str]]) -> set[str]:
    """Return the keys of the names that stand for one person in all these episodes.

    Those are the regulars', and the unusual ones. Two guests may well both be called Sam.
    """
    return {
        key
        for key, count in Counter(key for cast in casts for key in cast).items()
        if count >= _EPISODES_OF_A_REGULAR or 2 * count > len(casts) or is_unusual(key)
    }


def key_of(name: str) -> str:
    """Return a name as episodes are matched by it.

    >>> key_of("Major KIRA"), key_of("Mrs. Hale")
    ('kira', 'mrs hale')
    """
    words = words_of(name)
    kept = [word for word in words[:-1] if TITLES.get(word) is not Gender.UNKNOWN]
    return " ".join([*kept, *words[-1:]])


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
            bearers[key_of(character.name)].append(character)
    return {key: alike[0] for key, alike in bearers.items() if key and len(alike) == 1}


def _own_clues(character: Character) -> Iterator[Clue]:
    """Yield the clues that hold beyond this work. A first name in an alias becomes one."""
    for clue in character.clues:
        if clue.kind is not ClueKind.STATED and not clue.elsewhere:
            yield clue
    first = first_name_of(character, load_dictionary())
    if first and first.use is Use.IN_FULL_NAME and first.word not in words_of(character.name):
        gender = gender_of_first_name(first.word)
        yield Clue(ClueKind.FULL_NAME, gender, first.word.title())
        yield Clue(ClueKind.SURNAME, Gender.UNKNOWN, first.word.title())


def _by_text(works: Sequence[Profile]) -> list[list[Profile]]:
    """Put the drafts and copies of each text together."""
    texts: list[list[Profile]] = []
    text_with: dict[object, int] = {}
    for work in works:
        shared = Counter(text_with[line] for line in work.lines if line in text_with)
        enough = max(_SHARE_IN_A_DRAFT * len(work.lines), 2)
        number = next((n for n, count in shared.most_common(1) if count >= enough), len(texts))
        number = text_with.setdefault((work.people, work.lines), number)
        if number == len(texts):
            texts.append([])
        texts[number].append(work)
        text_with |= dict.fromkeys(work.lines, number)
    return texts


def _pooled(episodes: Sequence[Sequence[Profile]]) -> Iterator[tuple[str, SharedClues]]:
    """Give each work what the other episodes show. Its own drafts may have recast a part."""
    shown = [_shown_in(drafts) for drafts in episodes]
    recurring = recurring_in(shown)
    totals: dict[str, _Counts] = defaultdict(Counter)
    for by_person in shown:
        for key, counts in by_person.items():
            totals[key].update(counts)
    for drafts, own in zip(episodes, shown, strict=True):
        for draft in drafts:
            keys = (person.key for person in draft.people if person.key in recurring)
            clues = {key: _as_clues(totals[key] - own[key]) for key in keys}
            yield draft.work, SharedClues(len(episodes), {k: c for k, c in clues.items() if c})


def _shown_in(drafts: Iterable[Profile]) -> dict[str, _Counts]:
    """Count an episode's clues by person. What several of its drafts have counts once."""
    shown: dict[str, _Counts] = defaultdict(Counter)
    for person in (person for draft in drafts for person in draft.people):
        shown[person.key] |= _counts(person.clues)
    return shown


def _counts(clues: Iterable[Clue]) -> _Counts:
    counts: _Counts = Counter()
    for clue in clues:
        counts[clue.kind, clue.gender, clue.word] += clue.count
    return counts


def _as_clues(counts: _Counts) -> tuple[Clue, ...]:
    return tuple(Clue(*sign, count, elsewhere=True) for sign, count in sorted(counts.items()))


class ClueStep(Protocol):
    """The step `clues`."""

    def __call__(self, work: Work, /) -> Work:
        """Return the work with further clues about its characters."""


class SeriesStep(Protocol):
    """The step `series`."""

    def __call__(self, profiles: Sequence[Profile], /) -> dict[str, SharedClues]:
        """Return, for each work that is an episode of a series, what the others show."""


def no_further_clues(work: Work) -> Work:
    """The thesis has only the clues that its readers find."""
    return work


def keep_apart(profiles: Sequence[Profile]) -> dict[str, SharedClues]:
    """The thesis takes each work alone."""
    return {}
