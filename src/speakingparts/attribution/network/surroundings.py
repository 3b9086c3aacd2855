"""The mentions in and around a run of utterances, and the questions that features ask of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from speakingparts.attribution.network.positions import GENDER_SIGN, Positions
from speakingparts.model import Gender

# In tokens: how quickly a mention fades.
REACHES = {"sentence": 30, "page": 200, "scene": 1500}


class TokenRanges(NamedTuple):
    """For each utterance, a range of tokens."""

    start: np.ndarray
    stop: np.ndarray


class Surroundings:
    """What lies around one block. Each answer is an array of utterances by people.

    A `kind` says which mentions count. It is one of the masks `is_...`, or is made of several.

    Args:
        positions: The whole book.
        rows: The block's utterances.
        window: The book's mentions that are near enough to matter.
        people: The characters who are considered, in ascending order.
    """

    def __init__(
        self, positions: Positions, rows: range, window: slice, people: np.ndarray
    ) -> None:
        self.positions, self.rows, self.people = positions, rows, people
        self.utterances = [positions.utterances[row] for row in rows]
        self.speech = TokenRanges(positions.start[rows], positions.stop[rows])
        self.gender_sign = positions.gender_sign[people]

        self.mention_at = positions.mention_at[window]
        self.column_of_mention = np.searchsorted(people, positions.mentioned[window])
        self._mentions_by_people = np.eye(len(people), dtype=np.float32)[self.column_of_mention]
        self.is_quoted = positions.is_quoted[window]
        self.is_vocative = positions.is_vocative[window]
        self.is_object = positions.is_object[window]
        self.is_subject = ~self.is_quoted & ~self.is_object & ~positions.is_possessive[window]
        self.is_other_narration = ~self.is_quoted & ~self.is_subject
        self.is_spoken_of = self.is_quoted & ~self.is_vocative
        self.shows_presence = ~self.is_quoted | self.is_vocative

        self.tagged = (positions.tagged_speaker[rows][:, None] == people).astype(np.float32)
        self.addressed = self.mentioned_in(self.speech, self.is_vocative)
        self.agreement_with_tag = self.agreement(
            [utterance.tag.gender if utterance.tag else None for utterance in self.utterances]
        )

    def mentioned_in(self, stretch: TokenRanges, kind: np.ndarray) -> np.ndarray:
        """Mark everyone with a mention of a kind in the stretch."""
        return np.minimum(self._inside(stretch, kind) @ self._mentions_by_people, 1)

    def first_in(self, stretch: TokenRanges, kind: np.ndarray) -> np.ndarray:
        """Mark whose mention is the first of a kind in the stretch."""
        inside = self._inside(stretch, kind)
        return (inside & (inside.cumsum(1) == 1)) @ self._mentions_by_people

    def last_in(self, stretch: TokenRanges, kind: np.ndarray) -> np.ndarray:
        """Mark whose mention is the last of a kind in the stretch."""
        inside = self._inside(stretch, kind)
        from_the_end = inside[:, ::-1].cumsum(1)[:, ::-1]
        return (inside & (from_the_end == 1)) @ self._mentions_by_people

    def salience_before(self, reach: int, kind: np.ndarray) -> np.ndarray:
        """Count the mentions before the speech, each faded by its distance."""
        return self._faded(self.speech.start[:, None] - 1 - self.mention_at, reach, kind)

    def salience_after(self, reach: int, kind: np.ndarray) -> np.ndarray:
        """Count the mentions after the speech, each faded by its distance."""
        return self._faded(self.mention_at - self.speech.stop[:, None], reach, kind)

    def agreement(self, genders: Sequence[Gender | None]) -> np.ndarray:
        """Return 1 where a person has the gender, -1 where the other, 0 if either is unknown."""
        signs = [GENDER_SIGN.get(gender or Gender.UNKNOWN, 0) for gender in genders]
        return np.outer(signs, self.gender_sign)

    def agreement_with_pronouns(self, stretch: TokenRanges) -> tuple[np.ndarray, np.ndarray]:
        """Return the `agreement` with the first narrated "he" or "she", and with the last."""
        at, sign = self.positions.pronoun_at, self.positions.pronoun_sign
        first, stop = np.searchsorted(at, stretch.start), np.searchsorted(at, stretch.stop)
        has_any = first < stop
        return (
            np.outer(sign[first] * has_any, self.gender_sign),
            np.outer(sign[stop - 1] * has_any, self.gender_sign),
        )

    def _inside(self, stretch: TokenRanges, kind: np.ndarray) -> np.ndarray:
        at = self.mention_at
        return (at >= stretch.start[:, None]) & (at < stretch.stop[:, None]) & kind

    def _faded(self, distance: np.ndarray, reach: int, kind: np.ndarray) -> np.ndarray:
        weight = np.exp(-np.abs(distance) / reach, dtype=np.float32)
        return np.where((distance >= 0) & kind, weight, 0) @ self._mentions_by_people
