"""The elements of a work: turns of speech and all that nobody speaks, each with its place."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from speakingparts.model.characters import NO_ID

# `sub_scene` rises by this much where the speakers are known to have parted, so no reply follows.
PARTING = 100
_LETTERS_IN_A_REPR = 50
_LETTERS_OF_A_HEADING = 70


class ElementKind(StrEnum):
    """What a stretch of a work is."""

    HEADING = "heading"
    ACTION = "action"  # between speeches
    DIRECTION = "direction"  # within a speech, or just before it
    NARRATION = "narration"
    SPEECH = "speech"
    OTHER = "other"  # such as a title page, a list of persons or a transition


@dataclass(frozen=True, slots=True)
class Place:
    """Where something is in its source. `Turn` explains the fields."""

    line: int
    page: int | None = None
    heading: str = ""
    time: str = ""
    printed_page: str = ""

    @property
    def where(self) -> str:
        """The page or the line alone. Editors go by the number that is printed on a page."""
        return (
            f"line {self.line}" if self.page is None else f"page {self.printed_page or self.page}"
        )

    def __str__(self) -> str:
        """Say it so that a person can find it. The lines of a PDF's text would help nobody.

        >>> str(Place(6)), str(Place(9, time="01:02")), str(Place(212, page=4, heading="ACT I"))
        ('line 6', 'line 9 (01:02)', 'page 4 (ACT I)')
        >>> str(Place(900, page=28, printed_page="27"))
        'page 27 (PDF page 28)'
        """
        heading = textwrap.shorten(self.heading, _LETTERS_OF_A_HEADING, placeholder=" …")
        sheet = f"PDF page {self.page}" if self.printed_page not in ("", str(self.page)) else ""
        landmarks = ", ".join(filter(None, (sheet, heading, self.time)))
        return f"{self.where} ({landmarks})" if landmarks else self.where


@dataclass(frozen=True, slots=True)
class Turn:
    """One unbroken stretch of speech.

    A speech that a direction or a speech tag interrupts is several turns in a row.

    Attributes:
        work: The name of the work.
        scene: Counted through the whole work. In a novel, a chapter or a part of one.
        sub_scene: Counts the interruptions by action within the scene.
        speaker: A character's name, or empty if nobody could be found.
        text: The words spoken.
        line: The 1-based line of the file, or row of the table, where the turn starts.
        start: Offset into the decoded text; None if the source is a table.
        end: The offset just past the turn.
        episode: Empty unless the work is a series.
        confidence: The probability that the speaker is right; None where the text names them.
        page: The 1-based page of a PDF.
        printed_page: The number that this page bears, such as "27" or "27A", if it has one.
        heading: The slug line, chapter or act above it.
        time: Its timestamp in subtitles or a transcript.
        cue: The name that the text gives the speaker here, where several names were merged.
        direction: How or to whom it is said, where a script notes that apart from the words:
            its cue's extension and the parentheticals above it, as in "(V.O.) (to Ann)".
        id: Its number within the work, which the `Work` gives it. A part of a work keeps it.
        speaker_id: The `id` of its speaker, which the `Work` fills in; None for nobody.
    """

    kind: ClassVar[ElementKind] = ElementKind.SPEECH

    work: str
    scene: int
    sub_scene: int
    speaker: str
    text: str
    line: int
    start: int | None = None
    end: int | None = None
    episode: str = ""
    confidence: float | None = None
    _: KW_ONLY
    page: int | None = None
    printed_page: str = ""
    heading: str = ""
    time: str = ""
    cue: str = field(default="", compare=False)
    direction: str = ""
    id: int = NO_ID
    speaker_id: int | None = None

    @property
    def place(self) -> Place:
        return Place(self.line, self.page, self.heading, self.time, self.printed_page)

    def __repr__(self) -> str:
        text = textwrap.shorten(self.text, _LETTERS_IN_A_REPR, placeholder=" …")
        return f"<Turn at line {self.line}, {self.speaker or 'nobody'}: {text!r}>"


class Unspoken(NamedTuple):
    """A heading, or a stretch of action, direction or narration.

    Attributes:
        kind: Which of those it is.
        text: On one line. Narration keeps the quote marks and spaces that adjoin a quotation.
        line: As a turn's.
        before: The id of the turn that comes next, or one more than the last.
        heading: As a turn's.
        page: As a turn's.
        joins_previous: Whether it is in one paragraph with the element before it.
        joins_next: The same for the element after it.
        printed_page: As a turn's.
    """

    kind: ElementKind
    text: str
    line: int
    before: int
    heading: str = ""
    page: int | None = None
    joins_previous: bool = False
    joins_next: bool = False
    printed_page: str = ""

    @property
    def place(self) -> Place:
        return Place(self.line, self.page, self.heading, printed_page=self.printed_page)


Element = Turn | Unspoken


def turns_from_columns(columns: Mapping[str, Iterable[Any]]) -> list[Turn]:
    """Make a turn of each row. A field without a column has its default."""
    rows = zip(*columns.values(), strict=False)
    return [Turn(**dict(zip(columns, row, strict=True))) for row in rows]
