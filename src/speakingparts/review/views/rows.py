"""The paragraphs of the text with their speakers and exchanges, as the edits have left them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from speakingparts.model import Gender, Turn
from speakingparts.review.opened import Parsed
from speakingparts.review.paragraphs import ShownParagraph
from speakingparts.review.reading import Reading
from speakingparts.review.views.exchanges import Shown

# Below this, an estimated speaker is marked as a guess.
_SURE = 0.8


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
        new_page: The page that starts here, if one does.
        within: The exchange that it is a part of.
        opens: The exchanges that start here.
    """

    number: int
    paragraph: ShownParagraph
    speakers: dict[int, Speaker]
    new_page: int | None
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
            new_page=paragraph.page if paragraph.page != page else None,
            within=next((within[turn.id] for turn in turns if turn.id in within), None),
            opens=opens.get(number, []),
        )
        page = paragraph.page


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
