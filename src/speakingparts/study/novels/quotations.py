"""Quotations by type and by pattern, with counts and accuracy (thesis, Tables 4.2 and 4.3)."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import pandas as pd

from speakingparts.attribution.patterns import Pattern
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.text import fold_space
from speakingparts.language.spans import count_before, within
from speakingparts.model import Turn
from speakingparts.model.tables import Table
from speakingparts.readers.novel.book import Paragraph
from speakingparts.readers.novel.speech_tags import ANY_TAG
from speakingparts.report.papers import keyed
from speakingparts.study.novels.traces import Trace
from speakingparts.study.speakers.accuracy import mark
from speakingparts.study.speakers.gold import Quotation

_DEFINITIONS = {
    Pattern.CHARACTER_TRIGRAM: "The quotation, a speech verb and a name, next to each other",
    Pattern.ANAPHORA_TRIGRAM: "The same with a pronoun for the name",
    Pattern.DIALOGUE_CHAIN: "Another quotation of the paragraph has a speaker",
    Pattern.SINGLE_MENTION: "The paragraph's narration mentions one character",
    Pattern.PARAGRAPH_FINAL: "It ends the paragraph, and goes to the last one mentioned",
    Pattern.CONVERSATION: "The speaker of the last paragraph but one",
    Pattern.MOST_MENTIONED: "Whoever is mentioned most in the text around it",
}
_PRONOUNS = frozenset({"he", "she", "I"})
# In characters. An example is a whole paragraph that fits in a cell.
_EXAMPLE_LENGTHS = range(25, 111)


class QuotationType(StrEnum):
    """How a paragraph says who speaks. The thesis gives examples of all but the last."""

    EXPLICIT = "Explicit"
    PRONOMINAL = "Pronominal"
    NOMINAL = "Nominal"
    CONVERSATION = "Conversation"
    OTHER = "Narration without a speech tag"


class _Row(NamedTuple):
    type: QuotationType
    pattern: Pattern
    speaker: str
    paragraph: str


def quotations_of(
    trace: Trace, turns: Sequence[Turn] = (), gold: Sequence[Quotation] = ()
) -> pd.DataFrame:
    """Return a row per quotation. `right` is empty for one that `gold` does not label."""
    rows = pd.DataFrame(list(_rows(trace)), columns=list(_Row._fields))
    right = {}
    if gold:
        spans = trace.book.quotations
        for labelled, is_right in zip(gold, mark(gold, turns)["correct"], strict=True):
            middle = sum(labelled.spans[0]) // 2
            index = count_before(spans, middle + 1) - 1
            if index >= 0 and middle < spans[index].end:
                right[index] = is_right
    return rows.assign(right=pd.Series(right, dtype=float))


def quotation_tables(by_title: dict[str, pd.DataFrame]) -> dict[str, Table]:
    """Sum up what `quotations_of` gave for each of these texts."""
    found = {title: rows for title, rows in by_title.items() if len(rows)}
    if not found:
        error = NotEnoughDataError("Needs `gold_speakers`, or a first work that has quotations.")
        return dict.fromkeys(("quotation_types", "quotation_patterns"), error)
    rows, texts = pd.concat(found.values(), ignore_index=True), "; ".join(found)

    def summary(chosen: pd.Series, with_example: bool = True) -> dict[str, object]:
        part = rows[chosen]
        return {
            "quotations": len(part),
            "share": len(part) / len(rows),
            "labelled": part["right"].count(),
            "accuracy": part["right"].mean(),
            **(_example(part) if with_example else {}),
            "texts": texts,
        }

    types = [{"type": str(one), **summary(rows["type"] == one)} for one in QuotationType]
    patterns = {
        one.name: {"pattern": str(one), "definition": words, **summary(rows["pattern"] == one)}
        for one, words in _DEFINITIONS.items()
    }
    fits = rows["pattern"] != Pattern.MOST_MENTIONED
    patterns["any"] = {"pattern": "Any of the six", **summary(fits, with_example=False)}
    return {"quotation_types": pd.DataFrame(types), "quotation_patterns": keyed(patterns)}


def _rows(trace: Trace) -> Iterator[_Row]:
    matches = iter(trace.matches)
    for paragraph in (one for one in trace.book.paragraphs if one.quotations):
        own = [next(matches) for _ in paragraph.quotations]
        kind = _type_of(paragraph, {match.pattern for match in own}, trace)
        text = fold_space(trace.book.text[paragraph.start : paragraph.end])
        yield from (_Row(kind, match.pattern, match.speaker, text) for match in own)


def _type_of(paragraph: Paragraph, patterns: set[Pattern], trace: Trace) -> QuotationType:
    if Pattern.CHARACTER_TRIGRAM in patterns:
        return QuotationType.EXPLICIT
    if Pattern.ANAPHORA_TRIGRAM in patterns:
        return QuotationType.PRONOMINAL
    around = map(paragraph.narration_around, range(len(paragraph.quotations)))
    narration = sorted({span for both in around for span in both})
    if not any(within(trace.annotations.words, *span) for span in narration):
        return QuotationType.CONVERSATION
    tags = (ANY_TAG.search(span.of(trace.book.text)) for span in narration)
    if tag := next(filter(None, tags), None):
        if not _PRONOUNS.isdisjoint(tag[0].split()):
            return QuotationType.PRONOMINAL
        return QuotationType.NOMINAL if tag[0].islower() else QuotationType.EXPLICIT
    return QuotationType.OTHER


def _example(part: pd.DataFrame) -> dict[str, str]:
    """Return the first short paragraph whose speaker is not known to be wrong."""
    fitting = part[part["paragraph"].map(len).isin(_EXAMPLE_LENGTHS) & (part["right"] != 0)]
    if fitting.empty:
        return {"example": "", "speaker": ""}
    return {"example": fitting["paragraph"].iloc[0], "speaker": fitting["speaker"].iloc[0]}
