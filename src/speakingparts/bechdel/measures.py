"""The standard measures of who gets to speak, for each work or episode.

Every measure is a part of a whole, so a group's figure is the sum of its works' parts over the
sum of their wholes. `docs/corpus.md` defines each in a line.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from speakingparts.bechdel.results import Result
from speakingparts.bechdel.verdict import PASS
from speakingparts.characters.traits import Grouping
from speakingparts.model import Character, Gender

WORDS = "womens_share_of_words"
LABELS = {
    WORDS: "Women's share of words",
    "womens_share_of_lines": "Women's share of lines",
    "womens_share_of_speakers": "Women's share of speakers",
    "womens_share_of_known_speakers": "Women's share of speakers of known gender",
    "woman_leads": "A woman has the lead",
    "balanced_cast": "The cast is balanced",
    "womens_centrality": "Women's centrality",
    "mens_centrality": "Men's centrality",
    "womens_talk_with_women": "Women's talk that is with women",
    "pass_rate": "Passes the Bechdel test",
    "mirrored_pass_rate": "Passes the same test for men",
    "mens_share_of_words": "Men's share of words",
    "unknown_share_of_words": "Words by speakers of unknown gender",
}
# These are yes or no for a work, and so a share of the works for a group.
OF_WORKS = ("woman_leads", "balanced_cast", "pass_rate", "mirrored_pass_rate")
# The least and the greatest share of women in a cast that is called balanced.
_BALANCED = (0.45, 0.55)
# An inferred gender of less confidence counts both ways in the bounds.
SURE_GENDER = 0.9
_NOBODY = Character("", is_person=False)


class Part(NamedTuple):
    """So much of a whole, with the `least` and the `most` that it could be, given the doubts."""

    part: float
    whole: float
    least: float
    most: float

    @classmethod
    def of_one(cls, is_so: bool, is_surely_so: bool, may_be_so: bool) -> "Part":
        return cls(is_so, 1, is_so and is_surely_so, is_so or may_be_so)

    def shares(self) -> tuple[float | None, ...]:
        """Return the part, the least and the most as shares, which are undefined of nothing."""
        amounts = self.part, self.least, self.most
        return tuple(amount / self.whole if self.whole else None for amount in amounts)


NOTHING = Part(0, 0, 0, 0)


@dataclass(frozen=True)
class Measured:
    """A work or an episode with its measures, by their keys. The `lead` has the most words."""

    result: Result
    lead: Character
    parts: Mapping[str, Part]


def label_of(key: str) -> str:
    """Return a measure's name for people.

    >>> label_of("share_of_words: age = 30s")
    'Share of words: age = 30s'
    """
    measure, colon, trait = key.partition(":")
    return LABELS.get(key) or measure.replace("_", " ").capitalize() + colon + trait


def trait_key(amount: str, trait: str, value: str) -> str:
    """Name the share of the `words`, `lines` or `speakers` that go to one value of a trait."""
    return f"share_of_{amount}: {trait} = {value}"


def measure(result: Result, traits: Sequence[Grouping] = ()) -> Measured:
    """Measure a work or an episode that was scored in detail."""
    by_name = {character.name: character for character in result.characters}
    speakers = [by_name.get(share.character, _NOBODY) for share in result.shares]
    amounts = {
        "words": [share.words for share in result.shares],
        "lines": [share.lines for share in result.shares],
        "speakers": [int(speaker.is_person) for speaker in speakers],
    }
    people = [speaker for speaker in speakers if speaker.is_person]
    lead = next(iter(people), _NOBODY)
    known = [one for one in people if one.gender is not Gender.UNKNOWN]
    parts = {f"womens_share_of_{name}": _share(speakers, own) for name, own in amounts.items()}
    unknown = _share(speakers, amounts["words"], Gender.UNKNOWN)
    verdict, mirrored = result.verdict, result.mirrored_score
    parts |= {
        "womens_share_of_known_speakers": _share(known, [1] * len(known)),
        "woman_leads": _share([lead], [int(lead.is_person)]),
        "balanced_cast": _balance(parts["womens_share_of_speakers"], len(known)),
        **_network(result, people),
        "pass_rate": Part.of_one(verdict.passes, not verdict.could_turn, verdict.could_turn),
        "mirrored_pass_rate": NOTHING if mirrored is None else _certain(mirrored == PASS, 1),
        "mens_share_of_words": _share(speakers, amounts["words"], Gender.MALE),
        "unknown_share_of_words": _certain(unknown.part, unknown.whole),
    }
    for trait in traits:
        parts |= _trait_shares(trait, [trait.group_of(result.name, s) for s in speakers], amounts)
    return Measured(result, lead, parts)


def _is_sure(character: Character) -> bool:
    is_confident = character.confidence is None or character.confidence >= SURE_GENDER
    return character.gender is not Gender.UNKNOWN and is_confident


def _certain(part: float, whole: float) -> Part:
    return Part(part, whole, part, part)


def _share(
    speakers: Sequence[Character], amounts: Sequence[int], gender: Gender = Gender.FEMALE
) -> Part:
    """Return the part of some amounts, one for each speaker, that goes to a gender."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for speaker, amount in zip(speakers, amounts, strict=True):
        counts[speaker.gender is gender, _is_sure(speaker)] += amount
    sure, doubtful, possible = counts[True, True], counts[True, False], counts[False, False]
    return Part(sure + doubtful, counts.total(), sure, sure + doubtful + possible)


def _balance(women: Part, known: int) -> Part:
    """Go by the speakers of known gender. The bounds try every number of women that could be."""
    if not known:
        return NOTHING
    low, high = _BALANCED
    counts = range(int(women.least), int(women.most) + 1)
    possible = [low <= count / women.whole <= high for count in counts]
    return Part.of_one(low <= women.part / known <= high, all(possible), any(possible))


def _network(result: Result, people: Sequence[Character]) -> dict[str, Part]:
    by_name = {person.name: person for person in people}
    partners: Counter[str] = Counter()
    of_women, replies = [], []
    for tie in result.tie_rows():
        pair = tie.character_a, tie.character_b
        if all(name in by_name for name in pair):
            partners.update(pair)
            for one, other in (pair, pair[::-1]):
                if by_name[one].gender is Gender.FEMALE:
                    of_women.append(by_name[other])
                    replies.append(tie.replies)

    def centrality(person: Character) -> float:
        return partners[person.name] / max(len(people) - 1, 1)

    return {
        "womens_centrality": _mean(people, centrality, Gender.FEMALE),
        "mens_centrality": _mean(people, centrality, Gender.MALE),
        "womens_talk_with_women": _share(of_women, replies),
    }


def _mean(people: Sequence[Character], of: Callable[[Character], float], gender: Gender) -> Part:
    """Return a gender's mean, as the part of one work.

    For the bounds, those who may be of that gender join it in turn, from either end.
    """
    own = [of(one) for one in people if one.gender is gender]
    if not own:
        return NOTHING
    sure = [of(one) for one in people if one.gender is gender and _is_sure(one)]
    possible = sorted(of(one) for one in people if not _is_sure(one))
    means = [
        total / count
        for order in (possible, possible[::-1])
        for count, total in enumerate(accumulate(order, initial=sum(sure)), start=len(sure))
        if count
    ]
    return Part(sum(own) / len(own), 1, min(means), max(means))


def _trait_shares(
    trait: Grouping, values: Sequence[str], amounts: Mapping[str, Sequence[int]]
) -> Iterator[tuple[str, Part]]:
    """Whoever has no value in the table could have any."""
    for name, own in amounts.items():
        counts: Counter[str] = Counter()
        for value, amount in zip(values, own, strict=True):
            counts[value] += amount
        for value in trait.values:
            part = Part(counts[value], counts.total(), counts[value], counts[value] + counts[""])
            yield trait_key(name, trait.by, value), part
        yield trait_key(name, trait.by, "not given"), _certain(counts[""], counts.total())
