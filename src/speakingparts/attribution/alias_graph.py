"""The alias graph of Vala et al., in the seven steps of the thesis (4.4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from nicknames import NickNamer

from speakingparts.attribution.annotators.annotations import Annotations, Link
from speakingparts.characters.corrections import Correction
from speakingparts.language.spans import Span, within
from speakingparts.language.words import (
    PRONOUNS,
    TITLES,
    PersonName,
    is_named,
    parse_name,
    tidy_name,
)
from speakingparts.model import Character, Clue, ClueKind, Gender
from speakingparts.readers.novel.book import Book

NamePair = tuple[PersonName, PersonName]
ClueCounts = Counter[tuple[ClueKind, Gender, str]]
_CONJUNCTIONS = frozenset({"and", "or", "nor", ", and", ", or"})


@dataclass(frozen=True)
class AliasGraph:
    """A book's names, before and after pruning.

    Attributes:
        counts: How often each name occurs.
        edges: As they are after step 4.
        kept: Those that are left after step 7.
        groups: The names of each character, the commonest first.
    """

    counts: Counter[PersonName]
    edges: list[NamePair]
    kept: list[NamePair]
    groups: list[list[PersonName]]


def alias_graph(book: Book, annotations: Annotations) -> AliasGraph:
    """Join the names that could be one character's, then part those that cannot be."""
    name_at = {span: parse_name(span.of(book.text)) for span in annotations.names}
    counts = Counter(name_at.values())  # step 1
    corefering = [(name_at[m], name_at[n]) for m, n in annotations.links if m in name_at]  # step 2
    related = list(_sharing_a_word(counts))
    same_but_for_title = [(a, b) for a, b in related if a.words == b.words]  # step 3
    # step 4
    variations = [(a, b) for a, b in related if _is_variation(a, b) or _is_variation(b, a)]
    apart = _mentioned_together(book, annotations, name_at)  # step 6

    edges = [
        edge
        for step in (corefering, same_but_for_title, variations)
        for edge in sorted(step, key=lambda edge: -counts[edge[0]] * counts[edge[1]])
    ]
    allowed = [edge for edge in edges if frozenset(edge) not in apart]
    groups = _connect(counts, allowed, _genders(book, annotations, name_at))  # step 5
    groups = [group for group in groups if not _is_ambiguous_part(group, groups)]  # step 7
    group_of = {name: number for number, group in enumerate(groups) for name in group}
    return AliasGraph(
        counts=counts,
        edges=edges,
        kept=[(a, b) for a, b in allowed if a in group_of and group_of[a] == group_of.get(b)],
        groups=[sorted(group, key=lambda name: -counts[name]) for group in groups],
    )


@cache
def _nicknamer() -> NickNamer:
    return NickNamer()


@cache
def formal_names(word: str) -> frozenset[str]:
    """Return a first name, and those that it can be a nickname of."""
    return frozenset({word, *_nicknamer().canonicals_of(word)})


def _sharing_a_word(names: Iterable[PersonName]) -> Iterator[NamePair]:
    """Yield the pairs that have a word, or a nickname and its formal name, in common."""
    bearers = defaultdict(list)
    for name in names:
        for word in sorted({*name.words, *formal_names(name.words[0])}):
            bearers[word].append(name)
    yield from dict.fromkeys(pair for group in bearers.values() for pair in combinations(group, 2))


def _is_variation(short: PersonName, long: PersonName) -> bool:
    if long.words[0] not in formal_names(short.words[0]):
        return short.shortens(long)
    spelled_out = PersonName(short.titles, (long.words[0], *short.words[1:]))
    return spelled_out == long or spelled_out.shortens(long)


def _mentioned_together(
    book: Book, annotations: Annotations, name_at: Mapping[Span, PersonName]
) -> set[frozenset[PersonName]]:
    """Return the pairs that a conjunction joins (6a) or that share a quotation (6b).

    A name and its own short form often share a long speech, so 6b spares those.
    """
    pairs = [
        (name_at[first], name_at[second])
        for first, second in pairwise(annotations.names)
        if " ".join(book.text[first.end : second.start].split()) in _CONJUNCTIONS
    ]
    for quotation in book.quotations:
        quoted = {name_at[span] for span in within(annotations.names, *quotation)}
        pairs += [
            (a, b) for a, b in combinations(quoted, 2) if not (a.shortens(b) or b.shortens(a))
        ]
    return set(map(frozenset, pairs))


def _genders(
    book: Book, annotations: Annotations, name_at: Mapping[Span, PersonName]
) -> dict[PersonName, Gender]:
    votes: dict[PersonName, Counter[Gender]] = defaultdict(Counter)
    for mention, name in annotations.links:
        if gender := PRONOUNS.get(mention.of(book.text).lower()):
            votes[name_at[name]][gender] += 1
    genders = {name: counts.most_common(1)[0][0] for name, counts in votes.items()}
    titled = (name for name in name_at.values() if name.title_gender is not Gender.UNKNOWN)
    return genders | {name: name.title_gender for name in titled}


def _connect(
    names: Iterable[PersonName], edges: list[NamePair], genders: Mapping[PersonName, Gender]
) -> list[list[PersonName]]:
    """Join names along the edges, dropping each edge that would put a conflict in one group.

    Removing only the direct edge between Mr. and Mrs. X would leave them joined through X.
    """

    def conflict(a: PersonName, b: PersonName) -> bool:
        genders_differ = a in genders and b in genders and genders[a] is not genders[b]
        titles_differ = bool(a.titles and b.titles and not set(a.titles) & set(b.titles))
        return genders_differ or _full_names_differ(a, b) or titles_differ

    group_of = {name: [name] for name in names}
    for a, b in edges:
        first, second = group_of[a], group_of[b]
        if first is not second and not any(conflict(*pair) for pair in product(first, second)):
            first += second
            group_of.update(dict.fromkeys(second, first))
    return list({id(group): group for group in group_of.values()}.values())


def _full_names_differ(a: PersonName, b: PersonName) -> bool:
    first, second = PersonName((), a.words), PersonName((), b.words)
    if first == second or min(len(a.words), len(b.words)) == 1:
        return False
    return not (_is_variation(first, second) or _is_variation(second, first))


def _is_ambiguous_part(group: list[PersonName], groups: list[list[PersonName]]) -> bool:
    """Tell whether a lone, untitled name is part of the names of several other characters."""
    if len(group) > 1 or group[0].titles:
        return False
    return sum(any(group[0].shortens(name) for name in other) for other in groups) > 1


class Mention(NamedTuple):
    """A name or a pronoun, and the character whom it means."""

    start: int
    end: int
    character: str
    is_pronoun: bool


@dataclass(frozen=True)
class MentionedCharacters:
    """The characters, and their mentions in the order of the text."""

    characters: tuple[Character, ...]
    mentions: Sequence[Mention]


def find_mentions(
    book: Book, annotations: Annotations, known: Sequence[Correction]
) -> MentionedCharacters:
    """Group the names into characters. A `known` character takes the names listed for it."""
    written: dict[PersonName, str] = {}
    for span in annotations.names:
        written.setdefault(parse_name(span.of(book.text)), tidy_name(span.of(book.text)))
    listed = {parse_name(name): row.name for row in known for name in row.names}
    owner: dict[PersonName, str] = {}
    for group in alias_graph(book, annotations).groups:
        main = next((listed[name] for name in group if name in listed), written[group[0]])
        owner |= dict.fromkeys(group, main)
    owner |= {name: main for name, main in listed.items() if name in written}

    mentions = []
    clues: dict[str, ClueCounts] = defaultdict(Counter)
    of_names = [Link(mention=span, name=span) for span in annotations.names]
    for span, name_span in [*of_names, *annotations.links]:
        name, word = parse_name(name_span.of(book.text)), span.of(book.text).lower()
        is_pronoun = span != name_span
        if name not in owner or (is_pronoun and word not in PRONOUNS):
            continue
        mentions.append(Mention(span.start, span.end, character=owner[name], is_pronoun=is_pronoun))
        if is_pronoun:
            clues[owner[name]][ClueKind.PRONOUN, PRONOUNS[word], word] += 1
        else:
            clues[owner[name]].update(title_clues(name))

    aliases: dict[str, list[str]] = defaultdict(list)
    for name, main in owner.items():
        if written[name] != main:
            aliases[main].append(written[name])
    characters = (
        Character(
            main,
            aliases=tuple(aliases[main]),
            named=bool(parse_name(main).titles) or is_named(main),
            clues=clues_of(clues[main]),
        )
        for main, _ in Counter(mention.character for mention in mentions).most_common()
    )
    return MentionedCharacters(tuple(characters), sorted(mentions))


def title_clues(name: PersonName) -> list[tuple[ClueKind, Gender, str]]:
    """Return the clue of the first title that shows a gender, if one does."""
    titles = [title for title in name.titles if TITLES[title] is not Gender.UNKNOWN]
    return [(ClueKind.TITLE, TITLES[title], title) for title in titles[:1]]


def clues_of(clue_counts: ClueCounts) -> tuple[Clue, ...]:
    """Return the clues, the commonest first."""
    return tuple(
        Clue(kind, gender, word, count) for (kind, gender, word), count in clue_counts.most_common()
    )
