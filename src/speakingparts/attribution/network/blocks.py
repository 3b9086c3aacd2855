"""Utterances in blocks, each with its candidates for speaker and their features."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from speakingparts.attribution.network.actors import Actor
from speakingparts.attribution.network.features import text_features
from speakingparts.attribution.network.roster import Roster
from speakingparts.attribution.network.surroundings import (
    REACHES,
    Positions,
    Surroundings,
    TokenRanges,
)
from speakingparts.attribution.network.tags import Utterance
from speakingparts.attribution.network.text import MarkedText

CANDIDATES = 12
# A chapter is cut into blocks of at most this many utterances, which keeps the work linear.
_LONGEST_BLOCK = 300
# In tokens: a page or two.
_NEAR = 600


@dataclass(frozen=True)
class NamedFeatures:
    """Utterances by candidates by features, and the name of each feature."""

    names: tuple[str, ...]
    values: np.ndarray

    @classmethod
    def stacked(cls, columns: dict[str, np.ndarray]) -> "NamedFeatures":
        """Join arrays of utterances by candidates."""
        return cls(tuple(columns), np.stack(list(columns.values()), axis=2, dtype=np.float32))

    def __add__(self, other: "NamedFeatures") -> "NamedFeatures":
        values = np.concatenate([self.values, other.values], axis=2)
        return NamedFeatures(self.names + other.names, values)


@dataclass(frozen=True)
class Block:
    """A run of utterances with their candidates.

    Attributes:
        rows: The book's indices of its utterances.
        people: The roster's index of each character who appears in or around the block.
        candidates: For each utterance, indices into `people`.
        features: What the text says about each candidate.
        narration_gaps: The words of narration before each utterance, and after the last.
        addressed: Utterances by people: who is addressed by name.
        is_near: Utterances by candidates: who is narrated or addressed within a page or two.
        allowed: Utterances by candidates: whom a description in the tag does not rule out.
        is_stated: Utterances by candidates: whom the tag calls by name, or "I".
    """

    rows: range
    people: np.ndarray
    candidates: np.ndarray
    features: NamedFeatures
    narration_gaps: np.ndarray
    addressed: np.ndarray
    is_near: np.ndarray
    allowed: np.ndarray
    is_stated: np.ndarray

    @property
    def candidates_in_roster(self) -> np.ndarray:
        """Utterances by candidates: indices into the roster."""
        return self.people[self.candidates]


def find_blocks(
    text: MarkedText, utterances: Sequence[Utterance], roster: Roster, actors: Sequence[Actor]
) -> Iterator[Block]:
    """Yield the book's utterances in blocks."""
    if not roster.characters or not utterances:
        return
    positions = Positions(text, utterances, roster, actors)
    chapter_of = [text.book.paragraphs[utterance.paragraph].chapter for utterance in utterances]
    for _, chapter in groupby(range(len(utterances)), key=chapter_of.__getitem__):
        rows = list(chapter)
        for part in np.array_split(rows, math.ceil(len(rows) / _LONGEST_BLOCK)):
            yield _block(positions, range(part[0], part[-1] + 1))


def _block(positions: Positions, rows: range) -> Block:
    around = Surroundings(positions, rows)
    people = around.people
    candidates = np.argsort(-_shortlist_scores(around), axis=1, kind="stable")[:, :CANDIDATES]

    def of_candidates(values: np.ndarray) -> np.ndarray:
        return np.take_along_axis(np.broadcast_to(values, (len(rows), len(people))), candidates, 1)

    columns = {name: of_candidates(values) for name, values in text_features(around)}
    nearby = TokenRanges(around.speech.start - _NEAR, around.speech.stop + _NEAR)
    is_near = of_candidates(around.mentioned_in(nearby, around.shows_presence)) > 0
    return Block(
        rows=rows,
        people=people,
        candidates=candidates,
        features=NamedFeatures.stacked(columns),
        narration_gaps=positions.narration_gaps(rows),
        addressed=around.addressed,
        is_near=is_near,
        is_stated=columns["tagged"] * (columns["tag_has_name"] + columns["tag_has_narrator"]) > 0,
        allowed=_allowed({name: values > 0 for name, values in columns.items()}, is_near),
    )


def _allowed(holds: dict[str, np.ndarray], is_near: np.ndarray) -> np.ndarray:
    """Keep a described speaker from being taken for a bystander.

    "A ferryman" is someone new. "The judge" and "the owl" are themselves, unless the text gives
    someone that noun. "The girl" may be anyone nearby.
    """
    is_itself = holds["tag_has_occupation"]
    could_be = np.where(
        is_itself & holds["tag_has_description"],
        holds["goes_by_noun_of_tag"],
        is_near | holds["goes_by_noun_of_tag"] | holds["tag_has_relation"],
    )
    is_described = holds["tag_has_description"] | holds["tag_has_relation"]
    is_described &= holds["tagged"].any(1, keepdims=True)
    return ~is_described | holds["tagged"] | (could_be & ~holds["tag_has_newcomer"])


def _shortlist_scores(around: Surroundings) -> np.ndarray:
    """Rank people roughly, to choose the candidates. Whoever the tag names comes first."""
    positions, people = around.positions, around.people
    closeness = sum(
        salience(reach, around.shows_presence) / reach**0.5
        for reach in REACHES.values()
        for salience in (around.salience_before, around.salience_after)
    )
    closeness += (
        around.acting_in(TokenRanges(around.speech.start - 50, around.speech.stop + 20)) / 8
    )
    tags_by_name = np.where(positions.is_described[people], 0, positions.times_tagged[people])
    talkativeness = np.log1p(tags_by_name) + np.log1p(around.tagged.sum(0))
    wrong_gender = around.agreement_with_tag < 0
    return 99 * around.tagged + np.log(closeness + 1e-3) + 0.6 * talkativeness - 2 * wrong_gender
