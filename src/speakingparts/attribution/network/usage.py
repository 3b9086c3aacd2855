"""What a book's use of two names says about whether they are one person."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise, product

from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import MarkedText, NameUse
from speakingparts.characters.names.parts import PersonName

Pair = frozenset[PersonName]
Group = Sequence[PersonName]

# In tokens. Names for one person turn up within a page of each other.
_NEAR = 150
# A name is compared with only so many of those around it, which keeps the work linear.
_NEIGHBOURS = 8
# Two names are two people if this share of the rarer one's uses set them side by side.
_APART_SHARE = 0.06
# In uses of a name.
OFTEN = 10
# Bystanders answer too, so it takes several answers, and many more than signs of two people.
_LEAST_ANSWERS = 3
_ANSWERS_PER_SIGN = 2
_NEARNESS_PER_ANSWER = 5


class Usage:
    """How often two names are near each other, and how often they are clearly two people.

    Attributes:
        counts: The uses of each name.
        answers: How often one name of a pair is addressed, and the other speaks next to that.
    """

    def __init__(self, text: MarkedText, utterances: Sequence[Utterance]) -> None:
        names = list(text.names.values())
        narrated = [name for name in names if not text.tokens[name.first].quoted]
        self.counts = Counter(name.parts for name in names)
        self._narrated = Counter(name.parts for name in narrated)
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

        self.answers: Counter[tuple[PersonName, PersonName]] = Counter()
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
        return is_another and OFTEN <= self._narrated[long] < self._narrated[short] / 2

    def answers_to(self, first: Group, second: Group) -> bool:
        """Tell whether one answers when the other is addressed, and they are seldom both there."""
        pairs = list(product(first, second))
        answers = sum(self.answers[a, b] + self.answers[b, a] for a, b in pairs)
        signs_of_two = sum(self._apart[frozenset(pair)] for pair in pairs)
        return answers >= _LEAST_ANSWERS + _ANSWERS_PER_SIGN * signs_of_two

    def _count_in_dialogue(self, text: MarkedText, utterances: Sequence[Utterance]) -> None:
        speakers = [u.tag.name if u.tag else None for u in utterances]
        addressed = [
            list(dict.fromkeys(name.parts for name in addressed_in(text, u))) for u in utterances
        ]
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


def addressed_in(text: MarkedText, utterance: Utterance) -> list[NameUse]:
    """Return the names with which an utterance addresses someone."""
    first, stop = (
        text.index(utterance.quotations[0].start),
        text.index(utterance.quotations[-1].end),
    )
    names = (text.names[index] for index in range(first, stop) if index in text.names)
    return [name for name in names if text.is_vocative(name.first, name.stop)]


def _one_shortens(a: PersonName, b: PersonName) -> bool:
    return (a.shortens(b) and not a.titles) or (b.shortens(a) and not b.titles)
