"""A work's text as paragraphs. It depends on no edit, so it is made once."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from speakingparts.files.documents import Document
from speakingparts.files.text import fold_space
from speakingparts.model import Kind, Turn, Work
from speakingparts.readers.screenplay.headings import without_scene_numbers
from speakingparts.review.text import breaks
from speakingparts.review.text.plain import plain_text
from speakingparts.review.text.spans import TurnSpan, spans_of

_LONGEST_HEADING = 120


class Piece(NamedTuple):
    """Words that are spoken in the turn with this id, or that nobody speaks."""

    text: str
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class ShownParagraph:
    """A speech, a heading, or some action or narration.

    Attributes:
        pieces: Its text, but for the cue.
        cue: The speaker's label as the text has it.
        page: In a PDF, the page on which it starts.
        heading: What the list of headings calls it, if a scene or a chapter starts here.
        is_heading: Whether it is that heading and no more.
    """

    pieces: tuple[Piece, ...]
    cue: str = ""
    page: int | None = None
    heading: str = ""
    is_heading: bool = False

    @property
    def turns(self) -> list[int]:
        return [piece.turn for piece in self.pieces if piece.turn is not None]

    @property
    def text(self) -> str:
        return fold_space("".join(piece.text for piece in self.pieces))


def paragraphs_of(document: Document, work: Work) -> list[ShownParagraph]:
    """Lay out a work as it was parsed."""
    text = plain_text(document)
    if not text.strip():
        return list(turns_alone(work.turns))
    lines = breaks.Lines(text)
    # Offsets are of the file as decoded, which differs from the text where accents were composed.
    spans = spans_of(text, work.turns, trust_offsets=document.is_verbatim and not document.shifts)
    names = {character.name: character.names for character in work.characters}
    if work.kind == Kind.NOVEL:
        paragraphs = list(_cut(lines, breaks.breaks_in_prose(lines), spans, document.page_starts))
    else:
        firsts = breaks.breaks_in_script(lines, spans, names)
        speakers = {turn.id: names.get(turn.speaker, ()) for turn in work.turns}
        paragraphs = [
            _with_cue(paragraph, speakers)
            for paragraph in _cut(lines, firsts, spans, document.page_starts)
        ]
    return _with_headings(paragraphs, work)


def turns_alone(turns: Sequence[Turn]) -> Iterator[ShownParagraph]:
    """Lay out turns that have no text around them, under a heading for each scene."""
    has_scenes = len({turn.scene for turn in turns}) > 1
    scene = None
    for turn in turns:
        if turn.scene != scene and (has_scenes or turn.heading):
            heading = turn.heading or f"Scene {turn.scene}"
            yield ShownParagraph((Piece(heading),), heading=heading, is_heading=True)
        scene = turn.scene
        yield ShownParagraph((Piece(turn.text, turn.id),), page=turn.page)


def _cut(
    lines: breaks.Lines, firsts: set[int], spans: Sequence[TurnSpan], page_starts: Sequence[int]
) -> Iterator[ShownParagraph]:
    waiting = deque(spans)
    for first, after in pairwise(sorted(firsts | {len(lines)})):
        start, end = lines.starts[first], lines.starts[after]
        pieces = []
        while waiting and (waiting[0].start < end or after == len(lines)):
            turn, begins, ends = waiting[0]
            begins = max(begins, start)
            is_found = waiting[0].start < ends
            said = lines.text[begins : min(ends, end)] if is_found else f"{turn.text} "
            pieces += [Piece(lines.text[start:begins]), Piece(said, turn.id)]
            start = min(ends, end)
            if ends > end:
                break
            waiting.popleft()
        pieces.append(Piece(lines.text[start:end]))
        if any(piece.text.strip() for piece in pieces):
            page = bisect_right(page_starts, first + 1) if page_starts else None
            yield ShownParagraph(_trimmed(pieces), page=page)


def _trimmed(pieces: list[Piece]) -> tuple[Piece, ...]:
    """Drop the white space at both ends."""
    filled = [number for number, piece in enumerate(pieces) if piece.text.strip()]
    kept = [piece for piece in pieces[filled[0] : filled[-1] + 1] if piece.text]
    kept[0] = kept[0]._replace(text=kept[0].text.lstrip())
    kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return tuple(kept)


def _with_cue(paragraph: ShownParagraph, speakers: Mapping[int, Sequence[str]]) -> ShownParagraph:
    """Take the speaker's label off the front, as the margin shows who speaks."""
    first, *others = paragraph.pieces
    cue = breaks.CUE.match(first.text) if paragraph.turns else None
    if not cue or not breaks.is_label_of(cue["label"], speakers[paragraph.turns[0]]):
        return paragraph
    rest = first._replace(text=first.text[cue.end() :])
    if first.turn is not None and not (cue[0].endswith(":") and rest.text.strip()):
        return paragraph
    return replace(paragraph, pieces=_trimmed([rest, *others]), cue=fold_space(cue["label"]))


def _with_headings(paragraphs: list[ShownParagraph], work: Work) -> list[ShownParagraph]:
    """Mark every slug line, and the place of each other heading that a turn has."""
    headings = {turn.id: turn.heading for turn in work.turns}
    marked, current, since = list(paragraphs), "", 0
    for number, paragraph in enumerate(paragraphs):
        if paragraph.turns:
            heading = headings[paragraph.turns[0]]
            if heading and heading != current and not any(p.heading for p in marked[since:number]):
                at = _written_at(heading, paragraphs, range(since, number))
                marked[at] = replace(paragraphs[at], heading=heading, is_heading=at != number)
            current, since = heading, number + 1
        elif work.kind == Kind.SCREENPLAY and breaks.is_slug_line(paragraph.text):
            heading = without_scene_numbers(paragraph.text)
            marked[number] = replace(paragraph, heading=heading, is_heading=True)
    return marked


def _written_at(heading: str, paragraphs: Sequence[ShownParagraph], among: range) -> int:
    """Find the heading, or its last part, such as the scene of an act. Else it goes after them."""
    sought = heading.rpartition(", ")[2].casefold()
    for number in reversed(among):
        text = paragraphs[number].text.casefold()
        is_short = len(text) <= _LONGEST_HEADING
        if is_short and (sought in text or sought.startswith(text.rstrip(".") + " ")):
            return number
    return among.stop
