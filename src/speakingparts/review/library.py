"""The files that are open, and the thread that reads them one after another.

A file is parsed once, and an edit only has it scored again.
"""

import logging
import queue
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from importlib import import_module
from typing import Any

from speakingparts.bechdel.scoring import DeciderStep
from speakingparts.bechdel.verdict import Verdict
from speakingparts.characters.mentions import Talk
from speakingparts.characters.series import SharedClues
from speakingparts.edits.answers import read_check
from speakingparts.edits.file import EditsFile
from speakingparts.edits.scopes import Identity, Surroundings
from speakingparts.errors import InputError, SpeakingPartsError
from speakingparts.files.books import chapters_in
from speakingparts.files.documents import read_document
from speakingparts.model import Work
from speakingparts.model.edits import Edits
from speakingparts.pipeline import Pipeline
from speakingparts.review.reading import GoneError, Reading
from speakingparts.review.sources import Dropped, DroppedBook, Source, in_a_folder
from speakingparts.review.text import Parsed

_NOT_OPEN = (
    "That file is not open. No copy of a script is kept, so open it again. "
    "Your corrections are saved, and will apply to it."
)
_ASK_AGAIN = "Ask for the corrections to be downloaded again"
_HIDDEN = "Verdicts are hidden during a blind check. Finish or stop it under Blind check."
_OUR_FAULT = (
    "speakingparts has a fault that this file brings out. "
    "Save it in another format, such as plain text, and open that."
)
# Read at the start, so that the first real file need not wait for word lists and models to load.
_REHEARSAL = b"INT. SHED - DAY\n\nANNA\nIs the pump still leaking?\n\nMARY\nIt is, Anna.\n"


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


@dataclass
class _Remembering:
    """A decider that judges the `unedited` work once. Every edit asks what it was without edits."""

    decider: DeciderStep
    unedited: Work
    verdict: Verdict | None = None

    def __call__(self, work: Work, talk: Talk) -> Verdict:
        if work != self.unedited:
            return self.decider(work, talk)
        self.verdict = self.verdict or self.decider(work, talk)
        return self.verdict

    def __getattr__(self, name: str) -> Any:
        return getattr(self.decider, name)


class Opened:
    """A file in the library, which fills in `parsed` or `fault`, and `shared` for an episode."""

    def __init__(self, source: Source, kind: str | None, pipeline: Pipeline) -> None:
        self.source = source
        self.key = source.key
        self.kind = kind
        self.saved = source.saved  # of the text that is read, whatever becomes of the file
        self.stage = Stage.WAITING
        self.fault = ""
        self.parsed: Parsed
        self.shared: SharedClues | None = None
        self._pipeline = pipeline
        self._scoring = pipeline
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
                decider = _Remembering(self._pipeline.steps.decider, work)
                self._scoring = self._pipeline.with_steps(decider=decider)
            return self._identified[1]

    def reading(self, edits: Edits) -> Reading:
        """Return the work with these edits. The last answer is kept, with its verdict."""
        with self._lock:
            state, unedited = self._state(edits), self.identified()
            if self._read is None or self._read[0] != state:
                work = self._pipeline.edit(unedited, edits)
                is_same = self._read is not None and self._read[1].work.edits == work.edits
                kept = self._read[1] if self._read and is_same else None
                self._read = (state, kept or Reading(work, self._scoring))
            return self._read[1]

    def is_scored(self, edits: Edits) -> bool:
        """Tell whether its verdict can be had without waiting."""
        read = self._read
        return read is not None and read[0] == self._state(edits) and read[1].is_scored

    def _state(self, edits: Edits) -> object:
        return self.shared, edits, [edit.id for edit in edits]


class Library:
    """What the page can show. It serves nothing that was not given to `open`.

    While it `is_blind`, it gives out no reading, and so no verdict.
    """

    def __init__(self, pipeline: Pipeline, edits: EditsFile, kind: str | None = None) -> None:
        self.pipeline = pipeline
        self.edits = edits
        self.kind = kind
        self.awaits_check = False
        self._opened: dict[str, Opened] = {}
        self._last_surroundings: tuple[object, Surroundings] | None = None
        self._extracting = threading.Lock()
        self._waiting: queue.Queue[Opened] = queue.Queue()
        # One thread, as the library that reads PDFs allows no more. Ctrl-C does not wait for it.
        threading.Thread(target=self._read_in_turn, daemon=True).start()

    @property
    def is_blind(self) -> bool:
        """Whether a blind check is unfinished, or is to come before any verdict."""
        return self.awaits_check or read_check(self.edits).is_unfinished

    @property
    def opened(self) -> list[Opened]:
        """In the order in which they were opened."""
        return list(self._opened.values())

    @property
    def ready(self) -> list[Opened]:
        return [one for one in self.opened if one.is_ready]

    def open(self, source: Source, kind: str | None = None) -> Opened:
        """Have a file read, unless it is open already and was readable.

        With a `kind` it is read again as that, and with an empty one as whatever it looks like.
        """
        self.pipeline.registry.of_kind(kind or None)
        opened = Opened(source, self.kind if kind is None else kind or None, self.pipeline)
        known = self._opened.get(opened.key)
        if kind is not None or known is None or known.fault:
            self._opened[opened.key] = opened
            self._waiting.put(opened)
        return self._opened[opened.key]

    def join_chapters(self, together: Sequence[Opened]) -> list[Opened]:
        """Put one book in the place of files that would be its chapters in a folder.

        Return what is open of these files now. Those that are no chapters stay works of their own.
        """
        files = {one.source.name: one.source for one in together if isinstance(one.source, Dropped)}
        if len(set(map(str.casefold, files))) < len(together):  # no folder could hold them all
            return list(together)
        with self._extracting, in_a_folder(list(files.values())) as folder:
            is_book = self.pipeline.registry.is_book(folder, self.kind)
            chapters = [files[file.name] for file in chapters_in(folder)] if is_book else []
        if len(chapters) < 2:
            return list(together)
        self.close(*(one for one in together if one.source in chapters))
        others = [one for one in together if one.source not in chapters]
        return [self.open(DroppedBook(chapters)), *others]

    def take_in(self, source: Source) -> tuple[int, list[Opened]]:
        """Save the edits of a colleague's file. Return how many, and the open works they fit."""
        with source.as_file() as path:
            try:
                given = EditsFile(path).read()
            except InputError as error:
                raise InputError(source.name, error.args[1], _ASK_AGAIN) from error
        saved = self.edits.add(*given)
        ids = {edit.id for edit in saved if edit in given}
        outcomes = {one: one.reading(saved).whole.edits for one in self.ready}
        return len(given), [one for one in outcomes if any(o.id in ids for o in outcomes[one])]

    def close(self, *closed: Opened) -> None:
        for opened in closed:
            self._opened.pop(opened.key, None)
        self._pool(self.ready)

    def find(self, key: str) -> Opened:
        if key not in self._opened:
            raise GoneError(_NOT_OPEN)
        return self._opened[key]

    def reading(self, opened: Opened, episode: str = "") -> Reading:
        """Return a work with the edits that the file has at this moment."""
        if self.is_blind:
            raise SpeakingPartsError(_HIDDEN)
        if not opened.is_ready:
            raise GoneError(f"{opened.source.name} has not been read. Reload the page.")
        return opened.reading(self.edits.read()).part(episode)

    def surroundings(self, opened: Opened) -> Surroundings:
        """Return a work among its drafts and episodes. The last answer is kept."""
        state = opened.identity(), [one.identity() for one in self.ready]
        last = self._last_surroundings
        if last is None or last[0] != state:
            last = self._last_surroundings = state, Surroundings(*state)
        return last[1]

    def stop(self) -> None:
        """Let no more text be extracted. The library for PDFs must be idle when Python ends."""
        self._extracting.acquire()

    def _read_in_turn(self) -> None:
        rehearsal = Opened(Dropped("rehearsal.fountain", _REHEARSAL, ""), None, self.pipeline)
        if self._parse(rehearsal):
            self.pipeline.assess_alone(self.pipeline.identify(rehearsal.parsed.work))
        if self._waiting.empty():
            import_module("pypdfium2")
        while True:
            opened = self._waiting.get()
            is_read = self._opened.get(opened.key) is opened and self._parse(opened)
            if self._waiting.empty():
                self._pool([o for o in self.opened if o.is_ready or (is_read and o is opened)])
            opened.stage = Stage.READY if is_read else Stage.UNREADABLE

    def _parse(self, opened: Opened) -> bool:
        try:
            with opened.source.as_file() as path:
                opened.stage = Stage.EXTRACTING
                with self._extracting:
                    document = read_document(path)
                opened.stage = Stage.PARSING
                work = self.pipeline.parse_document(document, opened.kind)
        except SpeakingPartsError as error:
            opened.fault = error.reason if isinstance(error, InputError) else str(error)
        except Exception:  # the thread has to outlive any one file
            logging.getLogger(__name__).exception("Reading %s failed.", opened.source.name)
            opened.fault = _OUR_FAULT
        else:
            opened.parsed = Parsed(work, document.text)
        return not opened.fault

    def _pool(self, works: Sequence[Opened]) -> None:
        """Let episodes share their clues. Two may have one name, so the key is added to it."""
        names = {one: f"{one.parsed.work.name}\0{one.key}" for one in works}
        profiles = [replace(one.parsed.profile, work=name) for one, name in names.items()]
        shared = self.pipeline.steps.series(profiles)
        for opened, name in names.items():
            opened.shared = shared.get(name)
