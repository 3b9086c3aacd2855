"""What a reader is, and the steps of a pipeline that readers call on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from speakingparts.characters.corrections import Correction
from speakingparts.characters.labels import LabelStep
from speakingparts.files.documents import Document
from speakingparts.model import Work
from speakingparts.readers.novel.book import AttributionStep, SceneStep
from speakingparts.readers.screenplay.parsers import ParserStep
from speakingparts.readers.screenplay.turns import CueStep


@dataclass(frozen=True)
class ReadingSteps:
    """The choices that a pipeline makes for its readers. Each reader takes those it needs.

    Attributes:
        parser: Labels the lines of a screenplay.
        cues: Says which cues of a screenplay are one character.
        labels: Finds the name in a transcript's label of a speaker.
        scenes: Divides prose into scenes.
        attribution: Finds who speaks in prose.
        corrections: What the user knows of the characters. Aliases help to find speakers in prose.
    """

    parser: ParserStep
    cues: CueStep
    labels: LabelStep
    scenes: SceneStep
    attribution: AttributionStep
    corrections: Sequence[Correction] = ()


@dataclass(frozen=True)
class Reader:
    """Reads one kind of text.

    Attributes:
        kind: What `--kind` and a corpus's `kind` call it. Readers may share a kind.
        fit: How well it explains a document, from 0 to 1. The reader that fits best reads it.
            Ours have 1 for a format of their own, 0.8 for cues, and under 0.5 for prose.
        read: Returns the work, without genders, or raises `InputError`.
        suffixes: Files to take from a folder, besides those of the known formats.
    """

    kind: str
    fit: Callable[[Document], float]
    read: Callable[[Document, ReadingSteps], Work]
    suffixes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Reader of {self.kind}>"
