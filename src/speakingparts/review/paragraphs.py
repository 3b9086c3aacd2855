"""A work's elements as paragraphs to read. They depend on no edit, so they are made once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from speakingparts.model import Kind, Turn, Work
from speakingparts.model.turns import Element, ElementKind, Unspoken


class Piece(NamedTuple):
    """Words that are spoken in the turn with this id, or that nobody speaks."""

    text: str
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class ShownParagraph:
    """A speech, a heading, or some action or narration.

    Attributes:
        pieces: Its text.
        cue: The speaker's name as the text has it, where the text gives one.
        page: In a PDF, the page on which it starts.
        is_heading: Whether a scene or a chapter starts with it.
    """

    pieces: tuple[Piece, ...]
    cue: str = ""
    page: int | None = None
    is_heading: bool = False

    @property
    def turns(self) -> list[int]:
        return [piece.turn for piece in self.pieces if piece.turn is not None]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def paragraphs_of(work: Work) -> list[ShownParagraph]:
    """Lay out a work as it was parsed."""
    groups: list[list[Element]] = []
    for element in _with_scenes_headed(work):
        last = groups[-1][-1] if groups else None
        is_joined = isinstance(last, Unspoken) and last.joins_next
        if is_joined or (last and isinstance(element, Unspoken) and element.joins_previous):
            groups[-1].append(element)
        else:
            groups.append([element])
    return list(map(_paragraph, groups))


def _with_scenes_headed(work: Work) -> Iterator[Element]:
    """Yield the elements, and a heading where a transcript's scene changes without one."""
    turns = [None, *work.turns] if work.kind == Kind.TRANSCRIPT or not work.unspoken else []
    opening = {b.id: b for a, b in pairwise(turns) if b and (a is None or a.scene != b.scene)}
    for one in work.unspoken:
        if one.kind is ElementKind.HEADING:
            opening.pop(one.before, None)
    has_scenes = len({turn.scene for turn in work.turns}) > 1
    for element in work.elements:
        turn = opening.pop(element.id if isinstance(element, Turn) else element.before, None)
        if turn and (has_scenes or turn.heading):
            heading = turn.heading or f"Scene {turn.scene}"
            yield Unspoken(ElementKind.HEADING, heading, turn.line, turn.id, page=turn.page)
        yield element


def _paragraph(elements: Sequence[Element]) -> ShownParagraph:
    turn = next((one for one in elements if isinstance(one, Turn)), None)
    return ShownParagraph(
        pieces=tuple(map(_piece, elements)),
        cue=turn.cue if turn else "",
        page=elements[0].page,
        is_heading=elements[0].kind is ElementKind.HEADING,
    )


def _piece(element: Element) -> Piece:
    if isinstance(element, Turn):
        return Piece(element.text, element.id)
    if element.kind is not ElementKind.DIRECTION:
        return Piece(element.text)
    return Piece(f" {element.text} " if element.text[:1] in "([" else f" ({element.text}) ")
