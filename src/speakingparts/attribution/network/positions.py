"""A book's mentions, utterances and characters as arrays."""

from collections.abc import Sequence

import numpy as np

from speakingparts.attribution.network.roster import NOBODY, Roster
from speakingparts.attribution.network.subjects import SubjectKind
from speakingparts.attribution.network.tags import Utterance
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
