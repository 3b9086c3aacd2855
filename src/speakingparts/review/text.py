"""The text as the page shows it: a work's paragraphs, and who speaks in each after the edits."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from speakingparts.characters.series import Profile, profile_of
from speakingparts.model import Gender, Kind, Place, Turn, Work
from speakingparts.model.turns import Element, ElementKind, Unspoken
from speakingparts.review.reading import Reading, episodes_in
from speakingparts.review.views import Shown

# Below this, an estimated speaker is marked as a guess.
_SURE = 0.8
# In wrapped prose a tenth of the lines start with a capital, and in a play with any verse more.
_CAPITALS_WITH_VERSE = 0.35
_LINE_START = re.compile(r"\n[\W_]*(\w)")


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
        place: Where it starts.
        is_heading: Whether a scene or a chapter starts with it.
    """

    pieces: tuple[Piece, ...]
    place: Place
    cue: str = ""
    is_heading: bool = False

    @property
    def turns(self) -> list[int]:
        return [piece.turn for piece in self.pieces if piece.turn is not None]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(frozen=True)
class Parsed:
    """All that no edit can change."""

    work: Work
    source: str = field(default="", repr=False)

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.work)

    @cached_property
    def episodes(self) -> list[str]:
        return episodes_in(self.work)

    @cached_property
    def paragraphs(self) -> list[ShownParagraph]:
        return paragraphs_of(self.work, self.source)

    @cached_property
    def paragraph_of(self) -> dict[int, int]:
        """The number of the paragraph in which each turn starts, by the turn's id."""
        numbered = reversed(list(enumerate(self.paragraphs)))
        return {turn: number for number, paragraph in numbered for turn in paragraph.turns}


def paragraphs_of(work: Work, source: str = "") -> list[ShownParagraph]:
    """Lay out a work as it was parsed from the text `source`."""
    groups: list[list[Element]] = []
    for element in _with_scenes_headed(work):
        last = groups[-1][-1] if groups else None
        is_joined = isinstance(last, Unspoken) and last.joins_next
        if is_joined or (last and isinstance(element, Unspoken) and element.joins_previous):
            groups[-1].append(element)
        else:
            groups.append([element])
    verse = _verse_in(work, source) if work.kind == Kind.PLAY else {}
    return [_paragraph(group, verse) for group in groups]


def _verse_in(play: Work, source: str) -> dict[int, str]:
    """Return the turns whose every line starts with a capital, with their lines. Prose reflows."""
    written = {turn.id: source[turn.start or 0 : turn.end or 0] for turn in play.turns}
    starts = {
        turn.id: [letter.isupper() for letter in _LINE_START.findall(written[turn.id])]
        for turn in play.turns
        if written[turn.id].split() == turn.text.split()
    }
    if sum(map(sum, starts.values())) <= _CAPITALS_WITH_VERSE * sum(map(len, starts.values())):
        return {}
    return {turn: written[turn] for turn, capitals in starts.items() if all(capitals)}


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
            yield Unspoken(
                ElementKind.HEADING,
                heading,
                turn.line,
                turn.id,
                page=turn.page,
                printed_page=turn.printed_page,
            )
        yield element


def _paragraph(elements: Sequence[Element], verse: Mapping[int, str]) -> ShownParagraph:
    turn = next((one for one in elements if isinstance(one, Turn)), None)
    pieces = [_piece(element, verse) for element in elements]
    if turn and turn.direction and all(piece.turn is not None for piece in pieces):
        pieces.insert(0, Piece(f"{turn.direction} "))  # as in a table, which has no other elements
    return ShownParagraph(
        pieces=tuple(pieces),
        cue=turn.cue if turn else "",
        place=elements[0].place,
        is_heading=elements[0].kind is ElementKind.HEADING,
    )


def _piece(element: Element, verse: Mapping[int, str]) -> Piece:
    if isinstance(element, Turn):
        return Piece(verse.get(element.id, element.text), element.id)
    if element.kind is not ElementKind.DIRECTION:
        return Piece(element.text)
    return Piece(f" {element.text} " if element.text[:1] in "([" else f" ({element.text}) ")


class Speaker(NamedTuple):
    """Who says the turns from `first` to `last`, which stand together in a paragraph."""

    name: str
    gender: Gender
    first: int
    last: int
    is_guess: bool


class PageRow(NamedTuple):
    """A paragraph.

    Attributes:
        number: Its place in the file's paragraphs.
        speakers: By the turn at which each begins to speak.
        new_page: What to call the page that starts here, if one does.
        within: The exchange that it is a part of.
        opens: The exchanges that start here.
    """

    number: int
    paragraph: ShownParagraph
    speakers: dict[int, Speaker]
    new_page: str
    within: Shown | None
    opens: list[Shown]


def _numbers_of(parsed: Parsed, reading: Reading) -> range:
    """Return the numbers of the paragraphs to show: all, or those of an episode."""
    if not reading.episode:
        return range(len(parsed.paragraphs))
    first, last = reading.work.turns[0].id, reading.work.turns[-1].id
    start = parsed.paragraph_of.get(first - 1, -1) + 1
    is_the_end = last + 1 not in parsed.paragraph_of
    return range(start, len(parsed.paragraphs) if is_the_end else parsed.paragraph_of[last] + 1)


def rows_of(parsed: Parsed, reading: Reading, exchanges: Sequence[Shown]) -> Iterator[PageRow]:
    """Yield the rows of a work or an episode."""
    within: dict[int, Shown] = {}
    opens: dict[int, list[Shown]] = {}
    for shown in exchanges:
        opens.setdefault(parsed.paragraph_of[shown.first], []).append(shown)
        for speech in shown.exchange.speeches:
            for turn in speech.turns:
                within.setdefault(turn.id, shown)
    page = None
    for number in _numbers_of(parsed, reading):
        paragraph = parsed.paragraphs[number]
        turns = [reading.turns[turn] for turn in paragraph.turns if turn in reading.turns]
        if paragraph.turns and not turns:
            continue  # of another episode, in a table that mixes them
        yield PageRow(
            number=number,
            paragraph=paragraph,
            speakers={speaker.first: speaker for speaker in _speakers(turns, reading)},
            new_page=_page_in_words(paragraph.place, parsed)
            if paragraph.place.page != page
            else "",
            within=next((within[turn.id] for turn in turns if turn.id in within), None),
            opens=opens.get(number, []),
        )
        page = paragraph.place.page


def _page_in_words(place: Place, parsed: Parsed) -> str:
    if not place.printed_page and parsed.paragraphs[-1].place.printed_page:
        return f"Front page {place.page}"
    return "P" + str(replace(place, heading="", time=""))[1:]


def _speakers(turns: Sequence[Turn], reading: Reading) -> Iterator[Speaker]:
    for name, group in groupby(turns, key=lambda turn: turn.speaker):
        run = list(group)
        yield Speaker(
            name=name,
            gender=reading.characters[name].gender if name else Gender.UNKNOWN,
            first=run[0].id,
            last=run[-1].id,
            is_guess=all(turn.confidence is not None and turn.confidence < _SURE for turn in run),
        )
