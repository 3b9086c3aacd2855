"""The mentions in and around a run of utterances, and the questions that features ask of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from speakingparts.attribution.network.actors import Actor
from speakingparts.attribution.network.roster import NOBODY, Roster
from speakingparts.attribution.network.tags import SubjectKind, Utterance
from speakingparts.attribution.network.text import MarkedText
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import PRONOUNS
from speakingparts.model import Gender

# In tokens: how far before an utterance its speaker is looked for.
CONTEXT = 3000
# In tokens: a break between scenes parts two speeches as so much narration does.
_SCENE_BREAK = 300
_WITHIN_TALK = 60
_PAUSES = WORDS["pauses"]
_GENDER_SIGN = {Gender.FEMALE: 1, Gender.MALE: -1}

# A name, and values that broadcast to utterances by people.
Feature = tuple[str, np.ndarray]


class Positions:
    """Every position is an index of a token, and every character an index into the roster."""

    def __init__(
        self,
        text: MarkedText,
        utterances: Sequence[Utterance],
        roster: Roster,
        actors: Sequence[Actor],
    ) -> None:
        self.text, self.utterances, self.roster, self.actors = text, utterances, roster, actors
        tokens = text.tokens
        self.paragraph_start = np.array(text.paragraph_starts)
        self.scene_of_paragraph = np.array([paragraph.scene for paragraph in text.book.paragraphs])
        self.actor_at = np.array([actor.subject.first for actor in actors], dtype=int)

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
        self.start = np.array([u.speech.start for u in utterances], dtype=int)
        self.stop = np.array([u.speech.stop for u in utterances], dtype=int)
        self.tagged_speaker = np.array([self._tagged_speaker(u) for u in utterances], dtype=int)
        self.narrator = np.array([roster.narrator_at(start) for start in self.start], dtype=int)

        # For each narrated "he" or "she", and one more past each end of the book.
        pronouns = [i for i, t in enumerate(tokens) if t.lower in ("he", "she") and not t.quoted]
        self.pronoun_at = np.array([-1, *pronouns, len(tokens)])
        self.pronoun_sign = np.array(
            [0, *(_GENDER_SIGN[PRONOUNS[text.word(i)]] for i in pronouns), 0]
        )

        self.pause_at = [i for i, t in enumerate(tokens) if t.lower in _PAUSES and not t.quoted]

        # For each character.
        count = len(roster.characters)
        tagged = self.tagged_speaker[self.tagged_speaker != NOBODY]
        self.gender_sign = np.array([_GENDER_SIGN.get(gender, 0) for gender in roster.genders])
        self.times_tagged = np.bincount(tagged, minlength=count)
        self.times_narrated = np.bincount(self.mentioned[~self.is_quoted], minlength=count)
        self.is_described = np.array([c.name.islower() for c in roster.characters])
        self.is_named = np.array([c.named for c in roster.characters])
        prominence = self.times_tagged + self.times_narrated / 1e6  # which only breaks ties
        self.by_prominence = np.argsort(-prominence, kind="stable")
        self.is_present = np.isin(np.arange(count), list(roster.present))
        self.first_mention = np.full(count, len(tokens))
        np.minimum.at(self.first_mention, self.mentioned, self.mention_at)
        self.meetings = {
            "talks_with": self._turns_apart((1, 3)),
            "takes_turns_of": self._turns_apart((2, 4)),
            "narrated_with": self._shared_sentences(),
        }

    def _turns_apart(self, distances: Sequence[int]) -> Counter[tuple[int, int]]:
        """Count how often tags have two characters so many speeches apart in one conversation.

        An odd distance shows two people, and an even one that one may be the other.
        """
        talk = np.cumsum(self.narration_gaps(range(len(self.utterances)))[:-1] > _WITHIN_TALK)
        placed = list(zip(talk.tolist(), self.tagged_speaker.tolist(), strict=True))
        pairs = (pair for step in distances for pair in zip(placed, placed[step:], strict=False))
        return _both_ways((a, b) for (one, a), (other, b) in pairs if one == other)

    def _shared_sentences(self) -> Counter[tuple[int, int]]:
        """Count how often a narrated sentence mentions two characters one after the other."""
        narrated = (one[~self.is_quoted].tolist() for one in (self.mention_at, self.mentioned))
        placed = [(self.text.sentence[at], who) for at, who in zip(*narrated, strict=True)]
        return _both_ways((a, b) for (one, a), (other, b) in pairwise(placed) if one == other)

    def narration_gaps(self, rows: range) -> np.ndarray:
        """Count the words of narration before each utterance, and after the last.

        The two ends count as long gaps, so that no conversation runs on past them.
        """
        gaps = [CONTEXT]
        for row in rows[1:]:
            last_ended = self.paragraph_start[self.utterances[row - 1].last_paragraph + 1]
            gap = max(self.paragraph_start[self.utterances[row].paragraph] - last_ended, 0)
            scenes = self.scene_of_paragraph[
                [u.paragraph for u in self.utterances[row - 1 : row + 1]]
            ]
            gaps.append(gap + _SCENE_BREAK * (scenes[0] != scenes[1]))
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


def _both_ways(pairs: Iterable[tuple[int, int]]) -> Counter[tuple[int, int]]:
    return Counter(pair for a, b in pairs if a != b for pair in ((a, b), (b, a)))


# In tokens: how quickly a mention fades.
REACHES = {"sentence": 30, "page": 200, "scene": 1500}
# So many of the book's most frequent speakers are considered even where they are not mentioned.
_REGULARS = 6


def shifted(values: np.ndarray, step: int) -> np.ndarray:
    """Return for each utterance the row of the one `step` later, or zeros past the ends."""
    result = np.zeros_like(values)
    if step >= 0:
        later = values[step:]
        result[: len(later)] = later
    else:
        result[-step:] = values[:step]
    return result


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
    """

    def __init__(self, positions: Positions, rows: range) -> None:
        bounds = positions.start[rows[0]] - CONTEXT, positions.stop[rows[-1]] + CONTEXT // 3
        window = slice(*np.searchsorted(positions.mention_at, bounds))
        people = np.union1d(positions.mentioned[window], positions.by_prominence[:_REGULARS])
        self.positions, self.rows, self.people = positions, rows, people
        self.text, self.gender_sign = positions.text, positions.gender_sign[people]
        self.utterances = [positions.utterances[row] for row in rows]
        self.tags = [utterance.tag for utterance in self.utterances]
        self.forms_of_address = [[*self.text.forms_of_address(u.speech)] for u in self.utterances]

        # Each utterance's speech, the paragraphs that hold it, and the one on either side.
        starts = positions.paragraph_start
        self.first_paragraph = np.array([utterance.paragraph for utterance in self.utterances])
        following = np.array([utterance.last_paragraph + 1 for utterance in self.utterances])
        top, bottom = starts[self.first_paragraph], starts[following]
        self.speech = TokenRanges(positions.start[rows], positions.stop[rows])
        self.paragraphs = TokenRanges(top, bottom)
        self.above = TokenRanges(starts.take(self.first_paragraph - 1, mode="clip"), top)
        self.below = TokenRanges(bottom, starts.take(following + 1, mode="clip"))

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
        self.agreement_with_tag = self.agreement([tag.gender if tag else None for tag in self.tags])

        # The actors that are near enough, and after them a row of zeros that stands for none.
        first, stop = np.searchsorted(positions.actor_at, bounds)
        self.actors, self.actor_at = positions.actors[first:stop], positions.actor_at[first:stop]
        self.is_actor = np.isin(self.mention_at, self.actor_at)
        self.actors_by_people = np.zeros((len(self.actors) + 1, len(people)), np.float32)
        column_of = {who: column for column, who in enumerate(people.tolist())}
        for row, actor in enumerate(self.actors):
            for who in actor.shares.keys() & column_of.keys():
                self.actors_by_people[row, column_of[who]] = actor.shares[who]

    def actor_in(self, stretch: TokenRanges, last: bool = False) -> np.ndarray:
        """Return the row in `actors_by_people` of each stretch's first actor, or of its last."""
        first, stop = np.searchsorted(self.actor_at, stretch)
        return np.where(first < stop, stop - 1 if last else first, len(self.actors))

    def acting_in(self, stretch: TokenRanges) -> np.ndarray:
        """Count how often each person acts in the stretch."""
        first, stop = np.searchsorted(self.actor_at, stretch)
        so_far = np.cumsum(self.actors_by_people, axis=0) - self.actors_by_people
        return np.maximum(so_far[stop] - so_far[first], 0)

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
        signs = [_GENDER_SIGN.get(gender or Gender.UNKNOWN, 0) for gender in genders]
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
