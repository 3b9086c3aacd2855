"""The file that keeps a person's edits. docs/edits.md describes its format."""

import json
import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_IWUSR
from typing import TypeVar

from speakingparts.edits.entries import (
    Content,
    DamageError,
    edits_in,
    entry_of,
    forget_unused_scopes,
    id_of,
    unused_keys,
)
from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write, clear_drafts, replacing
from speakingparts.files.text import printable, read_text
from speakingparts.model.edits import Edit, Edits

T = TypeVar("T")
FORMAT = "speakingparts edits"
# Version 2 adds keys to version 1. Their defaults say what an edit of version 1 meant.
FORMAT_VERSION = 2
# A change holds the lock for milliseconds.
_SECONDS_TO_WAIT = 20
_MEND = "Mend it in a text editor, or name another file. It was left as it is"


class EditsFile:
    """A file of edits, which need not exist yet. Any number of threads and processes may share it.

    Each change locks the file, reads it again and replaces it whole, so none is lost and a kill
    leaves either the old file or the new. One that is damaged, or from a later release, raises
    `InputError` and is never written to.
    """

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)

    def read(self) -> Edits:
        """Return the edits as they are now."""
        return self.view(edits_in)

    def add(self, *edits: Edit) -> Edits:
        """Save further edits, and return all. What is sent twice running is saved once."""
        with self.changing() as content:
            saved = edits_in(content).with_step(*edits)
            entries = {id_of(entry): entry for entry in content.get("edits", [])}
            content["edits"] = [entries.get(one.id) or entry_of(one, content) for one in saved]
        return saved

    def remove(self, *ids: str) -> Edits:
        """Undo the edits with these ids, if they are still there, and return the rest."""
        with self.changing() as content:
            content["edits"] = [e for e in content.get("edits", []) if id_of(e) not in ids]
        return edits_in(content)

    def view(self, part: Callable[[Content], T]) -> T:
        """Return what `part` finds in the file's content."""
        with self._refusing_damage():
            return part(self._content())

    @contextmanager
    def changing(self) -> Iterator[Content]:
        """Yield the file's content under its lock, and save what becomes of it."""
        # Through a link, the file itself is changed and the link stays.
        real = Path(os.path.realpath(self.path))
        with self._locked(real), self._refusing_damage():
            content = self._content()
            edits_in(content)
            if real.exists() and not (real.stat().st_mode & S_IWUSR and os.access(real, os.W_OK)):
                remedy = "Make it writable, or name another file with --edits"
                raise InputError(self.path, "It is read-only, so nothing was saved", remedy)
            yield content
            forget_unused_scopes(content)
            _save(content | {"version": FORMAT_VERSION}, real)

    def _content(self) -> Content:
        text = read_text(self.path) if _exists(self.path) else ""
        if not text.strip():
            return {"format": FORMAT, "version": FORMAT_VERSION, "edits": []}
        try:
            content = json.loads(text, strict=False)
        except (ValueError, RecursionError) as error:
            remedy = f"Edits are JSON, and a table of characters goes to --characters. {_MEND}"
            raise InputError(
                self.path, f"It is no whole file of edits ({error})", remedy
            ) from error
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            cause = f'It is no file of edits, which would have "format": "{FORMAT}"'
            raise InputError(self.path, cause, _MEND)
        version = content.get("version")
        if not isinstance(version, int) or version < 1:
            raise DamageError("`version` is not a whole number from 1")
        if version > FORMAT_VERSION:
            cause = f"A later release wrote it, in version {version} of the format"
            raise InputError(self.path, cause, "Upgrade speakingparts. It was left as it is")
        return content

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except DamageError as error:
            raise InputError(self.path, f"It is damaged: {error}", _MEND) from error

    @contextmanager
    def _locked(self, real: Path) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            real.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(real.with_name(f".{real.name}.lock")).acquire(_SECONDS_TO_WAIT)
        except Timeout as error:
            cause = "Another program has kept it locked"
            raise InputError(self.path, cause, "Close that program and try again") from error
        except OSError as error:
            raise cannot_write(self.path, error) from error
        with lock:
            yield

    def __repr__(self) -> str:
        return f"EditsFile({str(self.path)!r})"


def read_edits(*paths: Path | str) -> Edits:
    """Read files of edits that have to exist, such as those that a user names."""
    for path in paths:
        if not _exists(Path(path)):
            raise InputError(path, "There is no such file of edits", "Check the path")
        for note in EditsFile(path).view(lambda content: list(unused_keys(content))):
            logging.getLogger(__name__).warning("%s", printable(f"{path}: {note}"))
    return Edits(edit for path in paths for edit in EditsFile(path).read())


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        raise InputError(path, error.strerror or "Cannot be read", "Check the path") from error


def _save(content: Content, path: Path) -> None:
    """Replace the file. It quotes a script, so it is private unless its owner has shared it."""
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    clear_drafts(path)  # under the lock, any draft is that of a writer who was killed
    with replacing(path, private=True) as draft, draft.open("wb") as file:
        if path.exists():
            shutil.copymode(path, draft)
        file.write(text.encode("utf-8", "backslashreplace"))
        file.flush()
        os.fsync(file.fileno())
