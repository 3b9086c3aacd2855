"""The thesis's method step by step: its alias graph, and the pattern behind each quotation."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from speakingparts.attribution.alias_graph import alias_graph, find_mentions
from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.annotators.choice import annotate
from speakingparts.attribution.patterns import Match, Pattern, match_patterns
from speakingparts.attribution.settings import NovelSettings
from speakingparts.characters.corrections import Correction
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.text import fold_space
from speakingparts.language.spans import count_before, within
from speakingparts.language.words import PersonName, parse_name, tidy_name
from speakingparts.model import Turn
from speakingparts.model.tables import Table
from speakingparts.readers.novel.book import Attributed, Book, Paragraph
from speakingparts.readers.novel.quotations import ANY_TAG
from speakingparts.report.papers import keyed
from speakingparts.report.style import PALETTE, new_figure, notice, shorten
from speakingparts.study.speakers.gold import Quotation, mark


@dataclass(frozen=True)
class Trace:
    """A book, with a match for each of its quotations."""

    book: Book
    annotations: Annotations
    matches: Sequence[Match]


@dataclass(frozen=True)
class TracedPatterns:
    """The technique `patterns` of the step `attribution`. It keeps `traces`, by the book's text."""

    settings: NovelSettings
    cache: Path | None = None
    traces: dict[str, Trace] = field(default_factory=dict)

    def __call__(self, book: Book, known: Sequence[Correction]) -> Attributed:
        annotations = annotate(book, self.settings, self.cache)
        found = find_mentions(book, annotations, known)
        matches = match_patterns(book, annotations, found.mentions, self.settings)
        self.traces[book.text] = Trace(book, annotations, matches)
        speakers = [(match.speaker, None) for match in matches]
        return Attributed(found.characters, speakers, annotations.notes)


_MOST_NAMES = 10
_PANELS = ("After step 4: names that could be one character", "After step 7: pruned")


def alias_edges(title: str, trace: Trace | None) -> Table:
    """Return every edge after step 4, those of the commonest names first, and whether it is kept.

    A name that step 7 removes has no character.
    """
    if trace is None:
        return NotEnoughDataError(f"{title} could not be read as a novel.")
    graph = alias_graph(trace.book, trace.annotations)
    written: dict[PersonName, str] = {}
    for span in trace.annotations.names:
        name = span.of(trace.book.text)
        written.setdefault(parse_name(name), tidy_name(name))
    character = {name: written[group[0]] for group in graph.groups for name in group}
    kept = set(map(frozenset, graph.kept))
    edges = {frozenset(edge): edge for edge in graph.edges if edge[0] != edge[1]}
    if not edges:
        return NotEnoughDataError(f"No two names in {title} could be one character's.")

    def uses(edge: tuple[PersonName, PersonName]) -> int:
        return graph.counts[edge[0]] * graph.counts[edge[1]]

    return pd.DataFrame(
        {
            "title": title,
            "name_a": written[a],
            "name_b": written[b],
            "kept": frozenset((a, b)) in kept,
            "character_a": character.get(a, ""),
            "character_b": character.get(b, ""),
        }
        for a, b in sorted(edges.values(), key=uses, reverse=True)
    )


def alias_plot(edges: Table) -> Figure:
    """Draw the names around the one that loses most edges, in a colour for each character."""
    if isinstance(edges, NotEnoughDataError):
        return notice(str(edges))
    pairs = list(zip(edges["name_a"], edges["name_b"], edges["kept"], strict=True))
    character = dict(zip(edges["name_a"], edges["character_a"], strict=True))
    character |= dict(zip(edges["name_b"], edges["character_b"], strict=True))
    ring = sorted(_names_shown(pairs), key=lambda name: (character[name], name))
    angles = {name: 2 * math.pi * (i + 0.25) / len(ring) for i, name in enumerate(ring)}
    places = {name: (math.cos(angle), math.sin(angle)) for name, angle in angles.items()}
    colours = dict(zip(dict.fromkeys(map(character.get, ring)), PALETTE, strict=False))

    figure, panels = new_figure(10, 3.8, columns=2)
    for axes, heading, is_pruned in zip(panels, _PANELS, (False, True), strict=True):
        for a, b, is_kept in pairs:
            if a in places and b in places and (is_kept or not is_pruned):
                line = {"color": "0.3", "ls": "-"} if is_kept else {"color": "0.6", "ls": "--"}
                axes.plot(*zip(places[a], places[b], strict=True), **line)
        for name, (x, y) in places.items():
            if character[name] or not is_pruned:
                colour = colours[character[name]] if is_pruned else "0.8"
                axes.plot(x, y, "o", ms=10, color=colour, mec="0.2")
                side = "left" if x > 0 else "right"
                axes.text(1.14 * x, 1.14 * y, shorten(name, 22), ha=side, va="center", size=9)
        axes.set(title=heading, xlim=(-2.3, 2.3), ylim=(-1.4, 1.4), aspect="equal")
        axes.set_axis_off()
    figure.suptitle(shorten(edges["title"].iloc[0], 80))
    return figure


def _names_shown(pairs: list[tuple[str, str, bool]]) -> list[str]:
    """Spread out from that name, along the edges of the commonest names first."""
    lost = Counter(name for a, b, is_kept in pairs if not is_kept for name in (a, b))
    names = [lost.most_common(1)[0][0] if lost else pairs[0][0]]
    while len(names) < _MOST_NAMES:
        leaving = (b if a in names else a for a, b, _ in pairs if (a in names) != (b in names))
        if (name := next(leaving, None)) is None:
            break
        names.append(name)
    return names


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
