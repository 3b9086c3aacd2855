"""Who speaks each quotation, by the six patterns of Table 4.3 and their fallback.

That a trigram may skip words, and the backward pass over a conversation, are our readings of the
thesis.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from speakingparts.attribution.alias_graph import Mention
from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.settings import NovelSettings
from speakingparts.language.spans import Span, count_before, within
from speakingparts.readers.novel.book import Book, Paragraph

# A trigram may skip an adverb or an adjective or two.
_MOST_WORDS_SKIPPED = 2
_SUBJECT_PRONOUNS = frozenset({"he", "she"})


class Pattern(StrEnum):
    """What gave a quotation its speaker."""

    CHARACTER_TRIGRAM = "Character trigram"
    ANAPHORA_TRIGRAM = "Anaphora trigram"
    DIALOGUE_CHAIN = "Dialogue chain"
    SINGLE_MENTION = "Single mention"
    PARAGRAPH_FINAL = "Paragraph final"
    CONVERSATION = "Conversation"
    MOST_MENTIONED = "No pattern: most mentioned"


class Match(NamedTuple):
    """A quotation's speaker, who is empty if nobody is mentioned near it."""

    speaker: str
    pattern: Pattern


def match_patterns(
    book: Book, annotations: Annotations, mentions: Sequence[Mention], settings: NovelSettings
) -> list[Match]:
    """Return each quotation's speaker, with the pattern that found them."""
    patterns = _Patterns(book, annotations, mentions)
    matches = [patterns.within_paragraph(paragraph) for paragraph in book.paragraphs]
    _conversation(book.paragraphs, matches)
    return [
        match or Match(patterns.most_mentioned(quotation, settings), Pattern.MOST_MENTIONED)
        for paragraph, found in zip(book.paragraphs, matches, strict=True)
        for quotation, match in zip(paragraph.quotations, found, strict=True)
    ]


@dataclass(frozen=True)
class _Patterns:
    book: Book
    annotations: Annotations
    mentions: Sequence[Mention]

    def within_paragraph(self, paragraph: Paragraph) -> list[Match | None]:
        """Apply the five patterns that look no further than the paragraph."""
        matches = [self.trigram(paragraph, i) for i in range(len(paragraph.quotations))]
        if matches and not any(matches):
            narrated = [
                mention
                for mention in within(self.mentions, paragraph.start, paragraph.end)
                if not self.book.is_quoted(mention.start)
            ]
            matches[-1] = _single_mention(narrated) or self.paragraph_final(paragraph, narrated)
        return _dialogue_chain(matches)

    def trigram(self, paragraph: Paragraph, index: int) -> Match | None:
        """Character trigram and anaphora trigram: the subject of the nearest verb."""
        quotation = paragraph.quotations[index]
        before, after = paragraph.narration_around(index)
        candidates = [  # A tie goes to the verb after the quotation.
            *((verb, after) for verb in within(self.annotations.verbs, *after)[:1]),
            *((verb, before) for verb in within(self.annotations.verbs, *before)[-1:]),
        ]
        for verb, narration in sorted(
            candidates, key=lambda pair: self.words_between(pair[0], quotation)
        ):
            subjects = [
                mention
                for mention in within(self.mentions, *narration)
                if self.could_be_subject(mention, verb, quotation)
            ]
            if subjects:
                subject = min(subjects, key=lambda mention: self.words_between(mention, verb))
                if subject.is_pronoun:
                    return Match(subject.character, Pattern.ANAPHORA_TRIGRAM)
                return Match(subject.character, Pattern.CHARACTER_TRIGRAM)
        return None

    def could_be_subject(self, mention: Mention, verb: Span, quotation: Span) -> bool:
        text = self.book.text
        word = text[mention.start : mention.end].lower()
        if mention.is_pronoun and word not in _SUBJECT_PRONOUNS:
            return False
        if text[mention.end : mention.end + 2] in ("'s", "’s"):
            return False
        to_verb = self.words_between(mention, verb)
        to_quotation = min(
            self.words_between(mention, quotation), self.words_between(verb, quotation)
        )
        if mention.start > verb.start:  # "said Ann", but not "said to Ann" or "he told Ann"
            return to_verb == 0 and to_quotation == 0
        return to_verb + to_quotation <= _MOST_WORDS_SKIPPED

    def paragraph_final(self, paragraph: Paragraph, narrated: Sequence[Mention]) -> Match | None:
        ends_paragraph = not within(
            self.annotations.words, paragraph.quotations[-1].end, paragraph.end
        )
        if narrated and ends_paragraph:
            return Match(narrated[-1].character, Pattern.PARAGRAPH_FINAL)
        return None

    def most_mentioned(self, quotation: Span, settings: NovelSettings) -> str:
        """The fallback: whoever is mentioned most in a window of tokens around the quotation."""
        words = self.annotations.words
        if not words:
            return ""
        first = max(count_before(words, quotation.start) - settings.tokens_before, 0)
        last = count_before(words, quotation.end) + settings.tokens_after
        window = words[min(first, len(words) - 1)].start, words[min(last, len(words)) - 1].end
        counts = Counter(mention.character for mention in within(self.mentions, *window))
        return counts.most_common(1)[0][0] if counts else ""

    def words_between(self, first: Span | Mention, second: Span | Mention) -> int:
        """Count the words between two spans."""
        start, end = min(first.end, second.end), max(first.start, second.start)
        return len(within(self.annotations.words, start, end))


def _single_mention(narrated: Sequence[Mention]) -> Match | None:
    characters = {mention.character for mention in narrated}
    return Match(characters.pop(), Pattern.SINGLE_MENTION) if len(characters) == 1 else None


def _dialogue_chain(matches: list[Match | None]) -> list[Match | None]:
    """Give each open quotation of a paragraph to the speaker of its neighbour."""
    neighbour = next(filter(None, matches), None)
    if neighbour is None:
        return matches
    chained: list[Match | None] = []
    for match in matches:
        neighbour = match or neighbour
        chained.append(match or Match(neighbour.speaker, Pattern.DIALOGUE_CHAIN))
    return chained


def _conversation(paragraphs: Sequence[Paragraph], matches: list[list[Match | None]]) -> None:
    """In unbroken dialogue, give an open paragraph to the speaker of the last but one.

    A second pass runs backwards, for the lines before a conversation's first anchor.
    """
    order = range(len(paragraphs))
    for indices in (order, order[::-1]):
        for anchor, between, target in zip(indices, indices[1:], indices[2:], strict=False):
            unbroken = all(matches[i] for i in (anchor, between, target))
            if not unbroken or any(matches[target]):
                continue
            first, second = matches[anchor][-1], matches[between][-1]
            if (
                first
                and paragraphs[anchor].chapter == paragraphs[target].chapter
                and not (second and second.speaker == first.speaker)
            ):
                matches[target] = [
                    Match(first.speaker, Pattern.CONVERSATION) for _ in matches[target]
                ]
