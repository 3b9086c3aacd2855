"""A book's mentions and utterances as arrays, and what is known of each utterance alone."""

from collections.abc import Sequence

import numpy as np

from speakingparts.attribution.network.people import People
from speakingparts.attribution.network.tags import Subject, Utterance
from speakingparts.attribution.network.text import Text
from speakingparts.model import Gender
from speakingparts.readers.novel.words import ANSWERING_VERBS, CONTINUING_VERBS, PREPOSITIONS

# In tokens: how far before an utterance its speaker is looked for.
CONTEXT = 3000
SIGN = {Gender.FEMALE: 1, Gender.MALE: -1}


class Positions:
    """The book's mentions and utterances as arrays of token positions."""

    def __init__(self, text: Text, utterances: Sequence[Utterance], people: People) -> None:
        self.text, self.utterances, self.people = text, utterances, people
        mentions, tokens, paragraphs = people.mentions, text.tokens, text.book.paragraphs
        self.at = np.array(list(mentions), dtype=int)
        self.who = np.array([who for who, _ in mentions.values()], dtype=int)
        self.quoted = np.array([tokens[i].quoted for i in mentions], dtype=bool)
        self.vocative = np.array(
            [text.is_vocative(i, stop) for i, (_, stop) in mentions.items()], dtype=bool
        )
        self.governed = np.array(
            [
                tokens[i].joined and (text.word(i - 1) in PREPOSITIONS or text.word(i) == "me")
                for i in mentions
            ],
            dtype=bool,
        )
        self.owner = np.array(
            [tokens[stop - 1].possessive for _, stop in mentions.values()], dtype=bool
        )
        self.paragraph_start = np.array([*(text.index(p.start) for p in paragraphs), len(tokens)])
        self.start = np.array([text.index(u.quotations[0].start) for u in utterances], dtype=int)
        self.stop = np.array([text.index(u.quotations[-1].end) for u in utterances], dtype=int)
        self.tagged = np.array([self._tagged(u) for u in utterances], dtype=int)
        count = len(people.characters)
        self.sign = np.array([SIGN.get(gender, 0) for gender in people.genders])
        self.tags = np.bincount(self.tagged[self.tagged >= 0], minlength=count)
        self.narrated = np.bincount(self.who[~self.quoted], minlength=count)
        self.described = np.array([c.name.islower() for c in people.characters])
        self.named = np.array([c.named for c in people.characters])

    def _tagged(self, utterance: Utterance) -> int:
        tag = utterance.tag
        return (
            self.people.mentions.get(tag.first, (-1, 0))[0]
            if tag and tag.subject is not Subject.PRONOUN
            else -1
        )

    def narration(self, rows: range) -> np.ndarray:
        """Count the words of narration before each utterance, and after the last."""
        gaps = []
        for i in range(rows.start, rows.stop + 1):
            is_edge = i in (rows.start, rows.stop)
            ends = (
                self.paragraph_start[self.utterances[i - 1].last_paragraph + 1]
                if not is_edge
                else 0
            )
            gaps.append(
                CONTEXT
                if is_edge
                else max(self.paragraph_start[self.utterances[i].paragraph] - ends, 0)
            )
        return np.array(gaps)

    def utterance_facts(self, rows: range) -> np.ndarray:
        gaps, facts = np.log1p(self.narration(rows)) / 4, []
        for offset, i in enumerate(rows):
            u, before = self.utterances[i], self.utterances[max(i - 1, 0)]
            tag, source = u.tag, self.text.book.text
            facts.append(
                [
                    *(tag is not None and tag.subject is subject for subject in Subject),
                    bool(tag and tag.leads),
                    bool(tag and tag.verb in CONTINUING_VERBS),
                    bool(tag and tag.verb in ANSWERING_VERBS),
                    gaps[offset],
                    gaps[offset] == 0,
                    gaps[offset + 1],
                    gaps[offset + 1] == 0,
                    gaps[max(offset - 1, 0)] == 0,
                    gaps[min(offset + 2, len(rows))] == 0,
                    np.log1p(self.stop[i] - self.start[i]) / 4,
                    np.log1p(self.start[i] - self.paragraph_start[u.paragraph]) / 4,
                    before.last_paragraph == u.paragraph,
                    source[before.quotations[-1].end - 1] == "?",
                    source[u.quotations[-1].end - 1] == "?",
                    source[self.text.book.paragraphs[max(u.paragraph - 1, 0)].end - 1] in ":,-—",
                ]
            )
        return np.array(facts, dtype=np.float32)
