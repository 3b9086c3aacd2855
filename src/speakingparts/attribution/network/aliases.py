"""Which names are one person, by their form and by how the book uses them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby, pairwise, product

from speakingparts.attribution.alias_graph import formal_names
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import MarkedText
from speakingparts.characters.names.dictionary import is_first_name, load_dictionary
from speakingparts.characters.names.parts import PersonName
from speakingparts.model import Gender
from speakingparts.readers.novel.words import (
    BEFORE_FIRST_NAMES,
    MARRIED_TITLES,
    RANKS,
    SINGLE_TITLES,
)

# In tokens. Names for one person turn up within a page of each other.
_NEAR = 150
# A name is compared with only so many of those around it, which keeps the work linear.
_NEIGHBOURS = 8
# Two names are two people if this share of the rarer one's uses set them side by side.
_APART_SHARE = 0.04
# In uses of a name.
_OFTEN = 10


class _Resemblance(IntEnum):
    """What two names have in common, from the surest to the least sure."""

    WORDS = 0
    FIRST_NAME = 1
    ALL_BUT_TITLE = 2
    SURNAME = 3
    NICKNAME = 4
    TITLE = 5  # "the Colonel" and "Colonel Hale"


def group_names(
    text: MarkedText, utterances: Sequence[Utterance], genders: Mapping[PersonName, Gender]
) -> list[list[PersonName]]:
    """Return the names of each person, the commonest first.

    Links are made from the surest to the least sure, and none may put two names that conflict
    into one group. So "Miss Hale" goes to the sister whom it is most often used around.
    """
    usage = _Usage(text, utterances)
    counts, surnames = usage.counts, surnames_in(text)
    links = defaultdict(list)
    for a, b in _possible_pairs(counts):
        if (kind := _resemblance(a, b, surnames)) is not None:
            links[kind].append((a, b))

    def conflict(a: PersonName, b: PersonName) -> bool:
        genders_differ = {genders[a], genders[b]} == {Gender.FEMALE, Gender.MALE}
        return genders_differ or _forms_conflict(a, b) or usage.sets_apart(a, b)

    group_of = {name: [name] for name in counts}
    for kind, pairs in sorted(links.items()):
        pairs.sort(key=lambda pair: -usage.closeness(group_of[pair[0]], group_of[pair[1]]))
        for a, b in pairs:
            first, second = group_of[a], group_of[b]
            if first is second or any(conflict(*pair) for pair in product(first, second)):
                continue
            if usage.supports(kind, (a, b), first, second):
                first += second
                group_of.update(dict.fromkeys(second, first))
    groups = {id(group): group for group in group_of.values()}.values()
    return [sorted(group, key=lambda name: -counts[name]) for group in groups]


def surnames_in(text: MarkedText) -> set[str]:
    """Return the words that end a full name, or follow Mr. or Mrs."""
    names = {name.parts for name in text.names.values()}
    return {n.words[-1] for n in names if len(n.words) > 1 or n.titles[:1] in (("mr",), ("mrs",))}


def _possible_pairs(names: Collection[PersonName]) -> Iterator[tuple[PersonName, PersonName]]:
    """Yield the pairs that may resemble each other. Two full names need more than a word for it."""
    bearers: dict[tuple[str, ...], list[PersonName]] = defaultdict(list)
    for name in names:
        first, last = name.words[0], name.words[-1]
        keys = {(word,) for word in (last, *name.titles, *formal_names(first))}
        if len(name.words) > 1:
            keys |= {name.words[:2], *((word, last) for word in (first[0], *formal_names(first)))}
        for key in keys:
            bearers[key].append(name)
    pairs = {}
    for name in names:
        wanted = [(word,) for word in sorted(formal_names(name.words[0]))]
        if len(name.words) > 1:
            wanted = [name.words[:2], *((word, name.words[-1]) for (word,) in wanted)]
        for other in (other for key in wanted for other in bearers.get(key, ())):
            if other != name:
                pairs[frozenset((name, other))] = (name, other)
    yield from pairs.values()


def _resemblance(a: PersonName, b: PersonName, surnames: set[str]) -> _Resemblance | None:
    """Return how sure the forms alone make a link, or None if they make none."""
    short, long = sorted((a, b), key=lambda name: (len(name.words), len(name.titles)))
    word = short.words[0]
    if short.words == long.words:
        if len(short.words) > 1:
            return _Resemblance.WORDS
        if word not in surnames:
            return _Resemblance.FIRST_NAME
        if not short.titles and long.title_gender is Gender.FEMALE:
            is_womans = (
                is_first_name(word) and load_dictionary().births(word).gender is Gender.FEMALE
            )
            if not is_womans or long.titles[-1] not in BEFORE_FIRST_NAMES:
                return None  # a bare surname is a man's
        return _Resemblance.ALL_BUT_TITLE
    if not short.titles and short.words == long.titles[-1:]:
        return _Resemblance.TITLE
    if len(short.words) > 1:
        same_ends = short.words[-1] == long.words[-1] and _same_first_name(word, long.words[0])
        return (
            _Resemblance.WORDS
            if same_ends or short.words == long.words[: len(short.words)]
            else None
        )
    if word == long.words[0] and (
        not short.titles or short.titles[-1] in BEFORE_FIRST_NAMES or short.titles == long.titles
    ):
        return _Resemblance.FIRST_NAME
    if word == long.words[-1]:
        return _Resemblance.SURNAME
    if not short.titles and word not in surnames and _same_first_name(word, long.words[0]):
        return _Resemblance.NICKNAME
    return None


def _same_first_name(a: str, b: str) -> bool:
    return (
        a in formal_names(b) or b in formal_names(a) or (min(len(a), len(b)) == 1 and a[0] == b[0])
    )


def _forms_conflict(a: PersonName, b: PersonName) -> bool:
    a_titles, b_titles = set(a.titles), set(b.titles)
    same_surname = a.words[-1] == b.words[-1]
    for one, other in ((a_titles, b_titles), (b_titles, a_titles)):
        if one & MARRIED_TITLES and other & SINGLE_TITLES:
            return same_surname
    if a_titles and b_titles and a_titles & RANKS != b_titles & RANKS and same_surname:
        return True
    if _is_called_by_husband(a) != _is_called_by_husband(b) and a.words[0] == b.words[0]:
        return True
    if len(a.words) > 1 and len(b.words) > 1:
        if "sir" in a_titles | b_titles and a.words[0] != b.words[0]:  # no Sir Thomas is Tom
            return True
        surnames_fit = a.words[-1] in b.words or b.words[-1] in a.words
        first_names_fit = (
            _same_first_name(a.words[0], b.words[0])
            or a.words[0] in b.words
            or b.words[0] in a.words
        )
        return not (surnames_fit and first_names_fit)
    return False


def _is_called_by_husband(name: PersonName) -> bool:
    is_mans = (
        is_first_name(name.words[0])
        and load_dictionary().births(name.words[0]).gender is Gender.MALE
    )
    return "mrs" in name.titles and len(name.words) > 1 and is_mans


class _Usage:
    """How often two names are near each other, and how often they are clearly two people."""

    def __init__(self, text: MarkedText, utterances: Sequence[Utterance]) -> None:
        names = list(text.names.values())
        narrated = [name for name in names if not text.tokens[name.first].quoted]
        self.counts = Counter(name.parts for name in names)
        self.narrated = Counter(name.parts for name in narrated)
        self.near: Counter[frozenset[PersonName]] = Counter()
        for index, name in enumerate(names):
            around = [
                n
                for n in names[max(index - _NEIGHBOURS, 0) : index]
                if name.first - n.first < _NEAR
            ]
            self.near.update({frozenset((name.parts, other.parts)) for other in around})

        self.apart: Counter[frozenset[PersonName]] = Counter()
        for _, sentence in groupby(narrated, key=lambda name: text.sentence[name.first]):
            listed = list(dict.fromkeys(name.parts for name in sentence))
            pairs = ((a, b) for i, a in enumerate(listed) for b in listed[i + 1 : i + _NEIGHBOURS])
            self.apart.update(frozenset(pair) for pair in pairs if not _one_shortens(*pair))
        for a, b in pairwise(names):
            if b.first == a.stop + 1 and text.word(a.stop) in ("and", "or"):
                self.apart[frozenset((a.parts, b.parts))] += 2
        for one, reply in pairwise(utterances):
            speakers = [u.tag.name for u in (one, reply) if u.tag and u.tag.name]
            if len(speakers) == 2 and reply.paragraph == one.last_paragraph + 1:
                self.apart[frozenset(speakers)] += 1

    def closeness(self, first: list[PersonName], second: list[PersonName]) -> int:
        return sum(self.near[frozenset(pair)] for pair in product(first, second))

    def sets_apart(self, a: PersonName, b: PersonName) -> bool:
        """Side by side, or a "Mr. John Hale" whom the narrator keeps telling from "Mr. Hale"."""
        together = self.apart[frozenset((a, b))]
        if together > 1 and together >= _APART_SHARE * min(self.counts[a], self.counts[b]):
            return True
        short, long = sorted((a, b), key=lambda name: len(name.words))
        is_junior = bool(short.titles) and short.titles == long.titles and short.words != long.words
        return (
            is_junior and together > 0 and _OFTEN <= self.narrated[long] < self.narrated[short] / 2
        )

    def supports(
        self,
        kind: _Resemblance,
        pair: tuple[PersonName, PersonName],
        first: list[PersonName],
        second: list[PersonName],
    ) -> bool:
        """A shared surname or a listed nickname is weak, so the book has to bear it out."""
        rarer = min(sum(self.counts[name] for name in group) for group in (first, second))
        if kind in (_Resemblance.NICKNAME, _Resemblance.TITLE):
            return 2 * self.closeness(first, second) >= rarer
        if kind is not _Resemblance.SURNAME:
            return True
        short, long = sorted(pair, key=lambda name: len(name.words))
        has_daughters = PersonName(("miss",), short.words) in self.counts
        if (
            has_daughters
            and MARRIED_TITLES.intersection(short.titles)
            and short.titles != long.titles
        ):
            return False
        return rarer < _OFTEN or self.closeness(first, second) > 0


def _one_shortens(a: PersonName, b: PersonName) -> bool:
    return (a.shortens(b) and not a.titles) or (b.shortens(a) and not b.titles)
