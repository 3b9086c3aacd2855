"""Pooling a series: what one episode shows about a character holds in the others.

Take the `profile_of` each parsed work, give them all to `shared_clues`, and give each work its
entry through `with_shared_clues` before the gender step.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from speakingparts.characters.gender.first_names import Use, clear_gender, first_name_of
from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.characters.recurring_casts import Billing, find_series, is_unusual, show_in
from speakingparts.language.words import TITLES, words_of
from speakingparts.model import Character, Clue, ClueKind, Gender, Kind, Work
from speakingparts.model.anchors import mark_of
from speakingparts.model.characters import gender_shown

# Whoever is in more than half of a series, or in this many episodes, is a regular.
_EPISODES_OF_A_REGULAR = 8
# Fewer scripts or books with one cast and no numbers are a film, its remake and its sequel.
_LEAST_UNNUMBERED = 4
# Episodes share a catchphrase or a recap. Only drafts share this much of a sample of their lines.
_LINES_SAMPLED, _LETTERS_OF_A_LONG_LINE, _SHARE_IN_A_DRAFT = 48, 30, 1 / 3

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
        gender = clear_gender(first.word, load_dictionary())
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
