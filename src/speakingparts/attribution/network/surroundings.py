"""The mentions in and around a run of utterances, and the questions that features ask of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from speakingparts.attribution.network.roster import NOBODY, Roster
from speakingparts.attribution.network.tags import SubjectKind, Utterance
from speakingparts.attribution.network.text import MarkedText
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import PRONOUNS
from speakingparts.model import Gender

# In tokens: how far before an utterance its speaker is looked for.
CONTEXT = 3000
GENDER_SIGN = {Gender.FEMALE: 1, Gender.MALE: -1}


class Positions:
    """Every position is an index of a token, and every character an index into the roster."""

    def __init__(self, text: MarkedText, utterances: Sequence[Utterance], roster: Roster) -> None:
        self.text, self.utterances, self.roster = text, utterances, roster
        tokens, paragraphs = text.tokens, text.book.paragraphs
        self.paragraph_start = np.array([*(text.index(p.start) for p in paragraphs), len(tokens)])

        # For each mention, in the order of the text.
        mentions = dict(sorted(roster.mentions.items()))
        self.mention_at = np.array(list(mentions), dtype=int)
        self.mentioned = np.array([mention.who for mention in mentions.values()], dtype=int)
        self.is_quoted = np.array([tokens[first].quoted for first in mentions], dtype=bool)
        self.is_vocative = np.array(
            [text.is_vocative(first, mention.stop) for first, mention in mentions.items()],
            dtype=bool,
        )
        self.is_object = np.array([self._is_object(first) for first in mentions], dtype=bool)
        self.is_possessive = np.array(
            [tokens[mention.stop - 1].possessive for mention in mentions.values()], dtype=bool
        )

        # For each utterance.
        self.start = np.array([text.index(u.quotations[0].start) for u in utterances], dtype=int)
        self.stop = np.array([text.index(u.quotations[-1].end) for u in utterances], dtype=int)
        self.tagged_speaker = np.array([self._tagged_speaker(u) for u in utterances], dtype=int)
        self.narrator = np.array([roster.narrator_at(start) for start in self.start], dtype=int)

        # For each narrated "he" or "she", and one more past each end of the book.
        pronouns = [i for i, t in enumerate(tokens) if t.lower in ("he", "she") and not t.quoted]
        self.pronoun_at = np.array([-1, *pronouns, len(tokens)])
        self.pronoun_sign = np.array(
            [0, *(GENDER_SIGN[PRONOUNS[text.word(i)]] for i in pronouns), 0]
        )

        # For each character.
        count = len(roster.characters)
        tagged = self.tagged_speaker[self.tagged_speaker != NOBODY]
        self.gender_sign = np.array([GENDER_SIGN.get(gender, 0) for gender in roster.genders])
        self.times_tagged = np.bincount(tagged, minlength=count)
        self.times_narrated = np.bincount(self.mentioned[~self.is_quoted], minlength=count)
        self.is_described = np.array([c.name.islower() for c in roster.characters])
        self.is_named = np.array([c.named for c in roster.characters])
        prominence = self.times_tagged + self.times_narrated / 1e6  # which only breaks ties
        self.by_prominence = np.argsort(-prominence, kind="stable")

    def narration_gaps(self, rows: range) -> np.ndarray:
        """Count the words of narration before each utterance, and after the last.

        The two ends count as long gaps, so that no conversation runs on past them.
        """
        gaps = [CONTEXT]
        for row in rows[1:]:
            last_ended = self.paragraph_start[self.utterances[row - 1].last_paragraph + 1]
            gaps.append(max(self.paragraph_start[self.utterances[row].paragraph] - last_ended, 0))
        return np.array([*gaps, CONTEXT])

    def _is_object(self, first: int) -> bool:
        """Tell whether a mention follows a preposition, or is "me"."""
        text = self.text
        is_governed = (
            text.word(first - 1) in WORDS["short_prepositions"] or text.word(first) == "me"
        )
        return text.tokens[first].joined and is_governed

    def _tagged_speaker(self, utterance: Utterance) -> int:
        if utterance.tag is None or utterance.tag.subject is SubjectKind.PRONOUN:
            return NOBODY
        if utterance.tag.subject is SubjectKind.NARRATOR:
            return self.roster.narrator_at(utterance.tag.first)
        return self.roster.who_is_at(utterance.tag.first)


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
