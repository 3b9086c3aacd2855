"""A file that is open. It is parsed once, and an edit only has it scored again."""

import threading
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from speakingparts.characters.series import Profile, SharedClues, profile_of
from speakingparts.edits.scopes import Identity
from speakingparts.model import Work
from speakingparts.model.edits import Edits
from speakingparts.pipeline import Pipeline
from speakingparts.review.paragraphs import ShownParagraph, paragraphs_of
from speakingparts.review.reading import Reading, episodes_in
from speakingparts.review.sources import Source


class Stage(StrEnum):
    """How far a file has come, as the page says it."""

    WAITING = "Waiting its turn"
    EXTRACTING = "Reading the text"
    PARSING = "Finding who says what"
    READY = "Ready"
    UNREADABLE = "Could not be read"

    @property
    def is_pending(self) -> bool:
        return self not in (Stage.READY, Stage.UNREADABLE)


@dataclass(frozen=True)
class Parsed:
    """All that no edit can change."""

    work: Work

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.work)

    @cached_property
    def episodes(self) -> list[str]:
        return episodes_in(self.work)

    @cached_property
    def paragraphs(self) -> list[ShownParagraph]:
        return paragraphs_of(self.work)

    @cached_property
    def paragraph_of(self) -> dict[int, int]:
        """The number of the paragraph in which each turn starts, by the turn's id."""
        numbered = reversed(list(enumerate(self.paragraphs)))
        return {turn: number for number, paragraph in numbered for turn in paragraph.turns}


class Opened:
    """A file in the library, which fills in `parsed` or `fault`, and `shared` for an episode."""

    def __init__(self, source: Source, kind: str | None, pipeline: Pipeline) -> None:
        self.source = source
        self.key = source.key
        self.kind = kind
        self.stage = Stage.WAITING
        self.fault = ""
        self.parsed: Parsed
        self.shared: SharedClues | None = None
        self._pipeline = pipeline
        self._lock = threading.RLock()
        self._identified: tuple[SharedClues | None, Identity] | None = None
        self._read: tuple[object, Reading] | None = None

    @property
    def url(self) -> str:
        return f"/works/{self.key}"

    @property
    def is_ready(self) -> bool:
        return self.stage is Stage.READY

    @property
    def is_pending(self) -> bool:
        return self.stage.is_pending

    def identified(self) -> Work:
        """Return the work with its genders, and without any edit."""
        return self.identity().work

    def identity(self) -> Identity:
        with self._lock:
            shared = self.shared
            if self._identified is None or self._identified[0] != shared:
                work = self._pipeline.identify(self.parsed.work, shared)
                self._identified, self._read = (shared, Identity(work)), None
            return self._identified[1]

    def reading(self, edits: Edits) -> Reading:
        """Return the work with these edits. The last answer is kept, with its verdict."""
        with self._lock:
            state, unedited = self._state(edits), self.identified()
            if self._read is None or self._read[0] != state:
                work = self._pipeline.edit(unedited, edits)
                is_same = self._read is not None and self._read[1].work.edits == work.edits
                kept = self._read[1] if self._read and is_same else None
                self._read = (state, kept or Reading(work, self._pipeline))
            return self._read[1]

    def is_scored(self, edits: Edits) -> bool:
        """Tell whether its verdict can be had without waiting."""
        read = self._read
        return read is not None and read[0] == self._state(edits) and read[1].is_scored

    def _state(self, edits: Edits) -> object:
        return self.shared, edits, [edit.id for edit in edits]
