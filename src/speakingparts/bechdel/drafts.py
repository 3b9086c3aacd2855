"""Two drafts of a work, compared by their text. File names and line numbers play no part."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.verdict import Verdict
from speakingparts.edits.people import name_key
from speakingparts.model import Character, Gender, Work
from speakingparts.model.anchors import letters_of, plain_words

# An exchange is a revision of another if this share of the shorter one's phrases are in both.
_LEAST_KEPT = 0.4
_WORDS_OF_A_PHRASE = 3
# A part has changed by so many words, or by this share of its own if that is more than a few.
_NOTABLE_WORDS, _NOTABLE_SHARE, _FEW_WORDS = 50, 0.1, 5
# A phrase such as "I don't know" ties no two exchanges together, and would cost quadratic time.
_MOST_BEARERS_OF_A_PHRASE = 10


@dataclass(frozen=True)
class ShareChange:
    """A speaker in both drafts. `old` or `new` is None where a draft lacks them.

    A share is of all the words spoken in that draft.
    """

    old: Character | None
    new: Character | None
    old_words: int
    new_words: int
    old_share: float
    new_share: float

    @property
    def character(self) -> Character:
        """As the newest draft that has them does."""
        character = self.new or self.old
        assert character is not None
        return character

    @property
    def change(self) -> float:
        return self.new_share - self.old_share

    @property
    def is_notable(self) -> bool:
        """Whether the part is new, cut, renamed or recast, or has grown or shrunk."""
        if not (self.old and self.new):
            return True
        if (self.old.name, self.old.gender) != (self.new.name, self.new.gender):
            return True
        words = abs(self.new_words - self.old_words)
        return words >= min(_NOTABLE_WORDS, max(_NOTABLE_SHARE * self.old_words, _FEW_WORDS))


@dataclass(frozen=True)
class Revision:
    """An exchange that both drafts have, word for word or nearly."""

    old: Exchange
    new: Exchange

    @property
    def is_reworded(self) -> bool:
        return _letters(self.old) != _letters(self.new)

    @property
    def has_turned(self) -> bool:
        """Whether it is about a man in just one of the drafts."""
        return self.old.about_men != self.new.about_men


@dataclass(frozen=True)
class DraftComparison:
    """What changed from one draft to the next.

    Attributes:
        old: The first draft's verdict.
        new: The second's.
        shares: Every speaker, those who say most first.
        genders: Each gender's share of the words, in the old draft and in the new.
        gained: Exchanges between women that only the new draft has, about a man or not.
        lost: Those that only the old one has.
        kept: The rest.
    """

    old: Verdict
    new: Verdict
    shares: tuple[ShareChange, ...]
    genders: dict[Gender, tuple[float, float]]
    gained: tuple[Exchange, ...]
    lost: tuple[Exchange, ...]
    kept: tuple[Revision, ...]

    @property
    def turned(self) -> tuple[Revision, ...]:
        """The exchanges that have come to be about a man, or have ceased to be."""
        return tuple(revision for revision in self.kept if revision.has_turned)

    @property
    def rewritten(self) -> tuple[Revision, ...]:
        """The other exchanges that are not word for word the same, the most changed first."""
        changed = (one for one in self.kept if one.is_reworded and not one.has_turned)
        return tuple(sorted(changed, key=lambda one: -abs(one.new.words - one.old.words)))

    def __repr__(self) -> str:
        exchanges = f"{len(self.gained)} exchanges gained, {len(self.lost)} lost"
        return f"<Comparison: from {self.old.score} to {self.new.score}, {exchanges}>"


def compare_drafts(
    old: Work, old_verdict: Verdict, new: Work, new_verdict: Verdict
) -> DraftComparison:
    """Compare two identified works, each with its verdict."""
    before, after = old_verdict.exchanges, new_verdict.exchanges
    pairs = _same_exchanges(before, after)
    kept_old, kept_new = {i for i, _ in pairs}, {j for _, j in pairs}
    shares = sorted(_shares(old, new), key=lambda one: -max(one.old_share, one.new_share))
    genders = {
        gender: (
            sum(one.old_share for one in shares if one.old and one.old.gender is gender),
            sum(one.new_share for one in shares if one.new and one.new.gender is gender),
        )
        for gender in Gender
    }
    return DraftComparison(
        old=old_verdict,
        new=new_verdict,
        shares=tuple(shares),
        genders={gender: both for gender, both in genders.items() if any(both)},
        gained=tuple(one for j, one in enumerate(after) if j not in kept_new),
        lost=tuple(one for i, one in enumerate(before) if i not in kept_old),
        kept=tuple(Revision(before[i], after[j]) for i, j in pairs),
    )


def _same_exchanges(old: Sequence[Exchange], new: Sequence[Exchange]) -> list[tuple[int, int]]:
    """Pair their positions. An exchange that was cut in two is paired with both halves."""
    waiting = defaultdict(list)
    for i in reversed(range(len(old))):
        waiting[_letters(old[i])].append(i)
    pairs, new_phrases = [], {}
    for j, exchange in enumerate(new):
        if alike := waiting[_letters(exchange)]:
            pairs.append((alike.pop(), j))
        else:
            new_phrases[j] = _phrases(exchange)
    old_phrases = {i: _phrases(old[i]) for left in waiting.values() for i in left}
    bearers = defaultdict(list)
    for i, phrases in old_phrases.items():
        for phrase in phrases:
            bearers[phrase].append(i)
    for j, phrases in new_phrases.items():
        telling = (bearers[p] for p in phrases if len(bearers[p]) <= _MOST_BEARERS_OF_A_PHRASE)
        for i, shared in Counter(i for found in telling for i in found).items():
            if shared >= _LEAST_KEPT * min(len(phrases), len(old_phrases[i])):
                pairs.append((i, j))
    return sorted(pairs, key=lambda pair: pair[::-1])


def _letters(exchange: Exchange) -> str:
    return "".join(letters_of(speech.text) for speech in exchange.speeches)


def _phrases(exchange: Exchange) -> set[tuple[str, ...]]:
    words = [word for speech in exchange.speeches for word in plain_words(speech.text)]
    return set(zip(*(words[i:] for i in range(_WORDS_OF_A_PHRASE)), strict=False))


def _shares(old: Work, new: Work) -> Iterator[ShareChange]:
    old_words, new_words = _words(old), _words(new)
    before = {one.name: one for one in old.characters if one.name in old_words}
    after = {one.name: one for one in new.characters if one.name in new_words}
    pairs: list[tuple[Character | None, Character | None]] = []
    for was, now in (*_namesakes(old, new), *_renamed(old, new, old_words)):
        if was in before and now in after:
            pairs.append((before.pop(was), after.pop(now)))
    pairs += [(one, None) for one in before.values()]
    pairs += [(None, one) for one in after.values()]
    old_total, new_total = old_words.total() or 1, new_words.total() or 1
    for first, second in pairs:
        said = old_words[first.name] if first else 0
        says = new_words[second.name] if second else 0
        yield ShareChange(first, second, said, says, said / old_total, says / new_total)


def _words(work: Work) -> Counter[str]:
    words: Counter[str] = Counter()
    for turn in work.turns:
        words[turn.speaker] += len(turn.text.split())
    return words


def _namesakes(old: Work, new: Work) -> Iterator[tuple[str, str]]:
    """Yield the names that may be one person's: first the same ones, then those with an alias."""
    for count in (1, None):
        bearer = {name_key(name): one.name for one in new.characters for name in one.names[:count]}
        for one in old.characters:
            keys = map(name_key, one.names[:count])
            yield from ((one.name, bearer[key]) for key in keys if key in bearer)


def _renamed(old: Work, new: Work, words: Counter[str]) -> Iterator[tuple[str, str]]:
    """Yield each old speaker with the new one who says most of their words, if any does."""
    speaker_of = {letters_of(turn.text): turn.speaker for turn in new.turns}
    taken: Counter[tuple[str, str]] = Counter()
    for turn in old.turns:
        taken[turn.speaker, speaker_of.get(letters_of(turn.text), "")] += len(turn.text.split())
    return (pair for pair, count in taken.items() if 2 * count > words[pair[0]])
