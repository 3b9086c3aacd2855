"""Which names are one person, by their form and by how the book uses them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby, pairwise, product

from speakingparts.attribution.alias_graph import NamePair, formal_names
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import MarkedText
from speakingparts.characters.first_names import is_first_name, load_dictionary
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import PersonName
from speakingparts.model import Gender

Pair = frozenset[PersonName]
Group = Sequence[PersonName]

# In tokens. Names for one person turn up within a page of each other.
_NEAR = 150
# A name is compared with only so many of those around it, which keeps the work linear.
_NEIGHBOURS = 8
# Two names are two people if this share of the rarer one's uses set them side by side.
_APART_SHARE = 0.06
# In uses of a name.
_OFTEN = 10
# Bystanders answer too, so it takes several answers, and many more than signs of two people.
_LEAST_ANSWERS = 3
_ANSWERS_PER_SIGN = 2
_NEARNESS_PER_ANSWER = 5


class Usage:
    """How often two names are near each other, and how often they are clearly two people.

    Attributes:
        counts: The uses of each name.
        narrated: Those outside speech.
        answers: How often one name of a pair is addressed, and the other speaks next to that.
    """

    def __init__(self, text: MarkedText, utterances: Sequence[Utterance]) -> None:
        names = list(text.names.values())
        narrated = [name for name in names if not text.tokens[name.first].quoted]
        self.counts = Counter(name.parts for name in names)
        self.narrated = Counter(name.parts for name in narrated)
        self._called_old = Counter(
            name.parts for name in names if text.word(name.first - 1) in ("old", "elder")
        )
        self._near: Counter[Pair] = Counter()
        for index, name in enumerate(names):
            before = names[max(index - _NEIGHBOURS, 0) : index]
            around = (other for other in before if name.first - other.first < _NEAR)
            self._near.update({frozenset((name.parts, other.parts)) for other in around})

        self._apart: Counter[Pair] = Counter()
        for _, sentence in groupby(narrated, key=lambda name: text.sentence[name.first]):
            listed = list(dict.fromkeys(name.parts for name in sentence))
            pairs = ((a, b) for i, a in enumerate(listed) for b in listed[i + 1 : i + _NEIGHBOURS])
            self._apart.update(frozenset(pair) for pair in pairs if not _one_shortens(*pair))
        for a, b in pairwise(names):
            if b.first == a.stop + 1 and text.word(a.stop) in ("and", "or"):
                self._apart[frozenset((a.parts, b.parts))] += 2

        self.answers: Counter[NamePair] = Counter()
        self._count_in_dialogue(text, utterances)

    def closeness(self, first: Group, second: Group) -> int:
        return sum(self._near[frozenset(pair)] for pair in product(first, second))

    def affinity(self, first: Group, second: Group) -> int:
        """Rank links of one kind: by closeness, and far more by answers and signs of two people."""
        margin = sum(
            self.answers[a, b] + self.answers[b, a] - self._apart[frozenset((a, b))]
            for a, b in product(first, second)
        )
        return self.closeness(first, second) + _NEARNESS_PER_ANSWER * margin

    def sets_apart(self, a: PersonName, b: PersonName) -> bool:
        """Side by side, or a "Mr. John Hale" whom the narrator keeps telling from "Mr. Hale"."""
        together = self._apart[frozenset((a, b))]
        least = 3 if a.words == b.words else 2
        if together >= max(least, _APART_SHARE * min(self.counts[a], self.counts[b])):
            return True
        short, long = sorted((a, b), key=lambda name: len(name.words))
        if not short.titles or short.titles != long.titles or short.words == long.words:
            return False
        if short.titles == ("mr",) and self._called_old[short] > 1 and not self._called_old[long]:
            return True
        is_couple = all(PersonName((title,), long.words) in self.counts for title in ("mr", "mrs"))
        is_another = together > 1 or is_couple
        return is_another and _OFTEN <= self.narrated[long] < self.narrated[short] / 2

    def answers_to(self, first: Group, second: Group) -> bool:
        """Tell whether one answers when the other is addressed, and they are seldom both there."""
        pairs = list(product(first, second))
        answers = sum(self.answers[a, b] + self.answers[b, a] for a, b in pairs)
        signs_of_two = sum(self._apart[frozenset(pair)] for pair in pairs)
        return answers >= _LEAST_ANSWERS + _ANSWERS_PER_SIGN * signs_of_two

    def _count_in_dialogue(self, text: MarkedText, utterances: Sequence[Utterance]) -> None:
        speakers = [u.tag.name if u.tag else None for u in utterances]
        names = (text.names_addressed(utterance.speech) for utterance in utterances)
        addressed = [list(dict.fromkeys(name.parts for name in some)) for some in names]
        for speaker, called in zip(speakers, addressed, strict=True):
            if speaker:
                self._apart.update(frozenset((speaker, name)) for name in called)
        for row, (one, reply) in enumerate(pairwise(utterances)):
            asker, answerer = speakers[row : row + 2]
            if asker and answerer and reply.paragraph == one.last_paragraph + 1:
                self._apart[frozenset((asker, answerer))] += 1
            for speaker, called in ((asker, addressed[row + 1]), (answerer, addressed[row])):
                if speaker:
                    self.answers.update((name, speaker) for name in called)


def _one_shortens(a: PersonName, b: PersonName) -> bool:
    return (a.shortens(b) and not a.titles) or (b.shortens(a) and not b.titles)


_SHORTEST_MISTYPED = 5
# In births: a name with fewer may be a pet name or a slip.
_REGISTERED = 5000
_KIN_TITLES = frozenset({"aunt", "uncle", "cousin"})


class _Resemblance(IntEnum):
    """What two names have in common, from the surest to the least sure."""

    WORDS = 0
    FIRST_NAME = 1
    ALL_BUT_TITLE = 2
    ANSWERS = 3  # nothing in form, but "Ann" answers when "Miss Hale" is addressed
    SURNAME = 4
    NICKNAME = 5
    TITLE = 6  # "the Colonel" and "Colonel Hale"
    SPELLING = 7  # a slip, or a pet name that no list has


def group_names(
    text: MarkedText, utterances: Sequence[Utterance], genders: Mapping[PersonName, Gender]
) -> list[list[PersonName]]:
    """Return the names of each person, the commonest first.

    Links are made from the surest to the least sure, and none may put two names that conflict
    into one group. So "Miss Hale" goes to the sister whom it is most often used around.
    """
    usage = Usage(text, utterances)
    counts, surnames = usage.counts, surnames_in(text)
    links = defaultdict(list)
    for a, b in _possible_pairs(counts):
        if (kind := _resemblance(a, b, surnames)) is not None:
            links[kind].append((a, b))
    links[_Resemblance.ANSWERS] = [(a, b) for a, b in usage.answers if a.words != b.words]
    links[_Resemblance.SPELLING] = list(_alike_in_spelling(counts, surnames, usage.narrated))

    def conflict(a: PersonName, b: PersonName) -> bool:
        genders_differ = {genders[a], genders[b]} == {Gender.FEMALE, Gender.MALE}
        return genders_differ or _forms_conflict(a, b) or usage.sets_apart(a, b)

    group_of = {name: [name] for name in counts}
    for kind, pairs in sorted(links.items()):
        pairs.sort(key=lambda pair: -usage.affinity(group_of[pair[0]], group_of[pair[1]]))
        for a, b in pairs:
            first, second = group_of[a], group_of[b]
            if first is second or any(conflict(*pair) for pair in product(first, second)):
                continue
            if _is_borne_out(kind, (a, b), (first, second), usage):
                first += second
                group_of.update(dict.fromkeys(second, first))
    groups = {id(group): group for group in group_of.values()}.values()
    return [sorted(group, key=lambda name: -counts[name]) for group in groups]


def surnames_in(text: MarkedText) -> set[str]:
    """Return the words that end a full name, or follow Mr. or Mrs."""
    names = {name.parts for name in text.names.values()}
    return {n.words[-1] for n in names if len(n.words) > 1 or n.titles[:1] in (("mr",), ("mrs",))}


def _possible_pairs(names: Collection[PersonName]) -> Iterator[NamePair]:
    """Yield the pairs that may resemble each other. Two full names need more than a word for it."""
    bearers: dict[tuple[str, ...], list[PersonName]] = defaultdict(list)
    for name in names:
        first, last = name.words[0], name.words[-1]
        keys: set[tuple[str, ...]] = {
            (word,) for word in (last, *name.titles, *formal_names(first))
        }
        if len(name.words) > 1:
            keys |= {name.words[:2], *((word, last) for word in (first[0], *formal_names(first)))}
        for key in keys:
            bearers[key].append(name)
    pairs = {}
    for name in names:
        first_names = sorted(formal_names(name.words[0]))
        wanted: list[tuple[str, ...]] = [(word,) for word in first_names]
        if len(name.words) > 1:
            wanted = [name.words[:2], *((word, name.words[-1]) for word in first_names)]
        for other in (other for key in wanted for other in bearers.get(key, ())):
            if other != name:
                pairs[frozenset((name, other))] = (name, other)
    yield from pairs.values()


def _alike_in_spelling(
    names: Collection[PersonName], surnames: set[str], narrated: Collection[PersonName]
) -> Iterator[NamePair]:
    """Yield single names a letter apart, or of which one is cut short or lengthened at one end.

    Two names that are both in the registers, such as Julia and Julie, are two people's, unless
    one only ever lengthens the other in speech, as Annie does.
    """
    bare = {n.words[0]: n for n in names if len(n.words) == 1 and not n.titles}
    bare = {word: name for word, name in bare.items() if word not in surnames}
    by_stem: dict[str, list[str]] = defaultdict(list)
    for word in bare:
        stems = {word}
        if len(word) >= _SHORTEST_MISTYPED:
            stems |= {word[:cut] + word[cut + 1 :] for cut in range(1, len(word))}
        parts = (part for n in range(3, len(word)) for part in (word[:n], word[-n - 1 :]))
        for stem in sorted(stems | (bare.keys() & parts)):
            by_stem[stem].append(word)
    for words in by_stem.values():
        for a, b in pairwise(words):
            short, long = sorted((a, b), key=len)
            is_pet_name = long in (f"{short}ie", f"{short}y") and bare[long] not in narrated
            if is_pet_name or min(load_dictionary().births(w).total for w in (a, b)) < _REGISTERED:
                yield bare[a], bare[b]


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
            is_womans = _is_first_name_of(Gender.FEMALE, word)
            if not is_womans or long.titles[-1] not in WORDS["before_first_names"]:
                return None  # a bare surname is a man's
            return _Resemblance.FIRST_NAME
        return _Resemblance.ALL_BUT_TITLE
    if not short.titles and short.words == long.titles[-1:]:
        return _Resemblance.TITLE
    if len(short.words) > 1:
        same_ends = short.words[-1] == long.words[-1] and _same_first_name(word, long.words[0])
        same_start = short.words == long.words[: len(short.words)]
        return _Resemblance.WORDS if same_ends or same_start else None
    if word == long.words[0] and (
        not short.titles
        or short.titles[-1] in WORDS["before_first_names"]
        or short.titles == long.titles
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
        if one & WORDS["married_titles"] and other & WORDS["single_titles"]:
            return same_surname
    ranks_differ = a_titles & WORDS["ranks"] != b_titles & WORDS["ranks"]
    if a_titles and b_titles and ranks_differ and same_surname:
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
    is_mans = _is_first_name_of(Gender.MALE, name.words[0])
    return "mrs" in name.titles and len(name.words) > 1 and is_mans


def _is_first_name_of(gender: Gender, word: str) -> bool:
    return is_first_name(word) and load_dictionary().births(word).gender is gender


def _is_borne_out(
    kind: _Resemblance, pair: NamePair, groups: tuple[Group, Group], usage: Usage
) -> bool:
    """A shared surname, a title or a listed nickname is weak, so the book has to bear it out."""
    rarer = min(sum(usage.counts[name] for name in group) for group in groups)
    if kind in (_Resemblance.NICKNAME, _Resemblance.TITLE):
        return 2 * usage.closeness(*groups) >= rarer
    if kind is _Resemblance.SPELLING:
        return usage.affinity(*groups) > 0
    if kind is _Resemblance.ANSWERS:
        first, second = ([name for name in group if usage.counts[name] > 1] for group in groups)
        is_one_name = _are_halves(first, second) or _are_halves(second, first)
        return is_one_name and usage.answers_to(*groups)
    if kind is not _Resemblance.SURNAME:
        return True
    short, long = sorted(pair, key=lambda name: len(name.words))
    has_daughters = PersonName(("miss",), short.words) in usage.counts
    is_married = not WORDS["married_titles"].isdisjoint(short.titles)
    if has_daughters and is_married and short.titles != long.titles:
        return False
    with_short = groups[0] if short in groups[0] else groups[1]
    first_names = {n.words[0] for n in with_short if len(n.words) == 1} - set(long.words)
    if first_names and not any(_same_first_name(word, long.words[0]) for word in first_names):
        return False
    return rarer < _OFTEN or usage.closeness(*groups) > 0


def _are_halves(given: Group, family: Group) -> bool:
    """Tell "Cecil" or "Aunt Ann" from "Mr. Hale": one lacks a surname, the other a first name."""
    if any(len(name.words) > 1 for name in (*given, *family)):
        return False
    formal = [{*name.titles} - WORDS["before_first_names"] for name in given]
    is_given = not any(formal) and any(set(name.titles) <= _KIN_TITLES for name in given)
    has_one_word = len({name.words for name in family}) == 1
    return is_given and has_one_word and any(set(name.titles) - _KIN_TITLES for name in family)
