"""The folder given as `--out`, in which nothing that is the user's is ever replaced."""

import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from speakingparts.cli.options import complain
from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write
from speakingparts.files.manifest import (
    Written,
    checksum,
    is_as_written,
    read_manifest,
    why_kept,
    write_manifest,
)

_DRAFT = ".draft-"


class OutputFolder:
    """A command may replace only what a command wrote, nobody has edited, and is not its input.

    Results are first written aside, so a refusal or a failure leaves the folder as it was.
    """

    def __init__(self, folder: Path, command: str, inputs: Iterable[Path | str | None]) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"The folder cannot be made ({error.strerror})"
            raise InputError(folder, cause, "Give another --out") from error
        self.folder, self.command = folder, command
        self._inputs = {_identity(Path(file)) for file in inputs if file and Path(file).exists()}
        self._written = read_manifest(folder)
        for drafts in folder.glob(f"{_DRAFT}{'[a-z0-9_]' * 8}"):  # as `tempfile` names them
            with _locked(drafts) as is_abandoned:
                if is_abandoned:
                    shutil.rmtree(drafts, ignore_errors=True)

    def check(self, names: Iterable[str]) -> None:
        """Raise unless all these files may be written. Call it early, to waste no time."""
        refusals = [error for name in names if (error := self._refusal(name))]
        if refusals:
            for other in refusals[1:]:
                complain(str(other))
            raise refusals[0]

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield an empty folder, whose content then takes the place of the last run's."""
        try:
            with self._drafts() as drafts:
                yield drafts
                self._move_in(drafts)
        except OSError as error:
            raise cannot_write(self.folder, error) from error

    @contextmanager
    def _drafts(self) -> Iterator[Path]:
        """Yield a folder that goes when the command ends, also by a signal that it can catch.

        After any other end its lock is free, and the next command removes it.
        """
        for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            if signal.getsignal(ending) is signal.SIG_DFL:
                signal.signal(ending, lambda number, _: sys.exit(128 + number))
        with (
            tempfile.TemporaryDirectory(prefix=_DRAFT, dir=self.folder) as drafts,
            _locked(Path(drafts)),
        ):
            yield Path(drafts)

    def _refusal(self, name: str) -> InputError | None:
        file = self.folder / name
        parents = (self.folder / parent for parent in Path(name).parents)
        if blocker := next((p for p in parents if p.exists() and not p.is_dir()), None):
            return _in_the_way(blocker, "It stands where a folder of results would go")
        if self._is_input(file):
            return _in_the_way(file, "It is an input, and a result would replace it")
        cause = why_kept(file, self._written.get(name))
        return _in_the_way(file, cause) if cause else None

    def _is_input(self, file: Path) -> bool:
        return file.exists() and _identity(file) in self._inputs

    def _move_in(self, drafts: Path) -> None:
        new = {
            file.relative_to(drafts).as_posix(): Written(self.command, (checksum(file),))
            for file in sorted(drafts.rglob("*"))
            if file.is_file()
        }
        self.check(new)
        # If the run is killed while it moves files, the next must know both the old and the new.
        either = {name: _either(new[name], self._written.get(name)) for name in new}
        write_manifest(self.folder, self._written | either)
        kept = {
            name: written
            for name, written in self._written.items()
            if name not in new and not self._clear_away(name, written)
        }
        for name in new:
            (self.folder / name).parent.mkdir(exist_ok=True)
            shutil.move(drafts / name, self.folder / name)
        write_manifest(self.folder, kept | new)

    def _clear_away(self, name: str, written: Written) -> bool:
        """Remove what would pass for a result of this run, and tell whether it is gone.

        Another command's tables and models stay. Its pages go, as their index is replaced.
        """
        file = self.folder / name
        if not file.exists():
            return True
        if (written.command != self.command and file.suffix != ".html") or self._is_input(file):
            return False
        if not is_as_written(file, written):
            complain(f"{file} is from an earlier run. It is kept because it has been edited.")
            return False
        file.unlink()
        return True


@contextmanager
def _locked(folder: Path) -> Iterator[bool]:
    """Hold a folder's lock, which ends with the process. Yield whether it could be had."""
    with ExitStack() as stack:
        try:
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_held = True
        except (OSError, ImportError):  # another command is writing, or there are no locks here
            is_held = False
        yield is_held


def _identity(file: Path) -> tuple[int, int]:
    """The same for every name and link that a file has."""
    status = file.stat()
    return status.st_dev, status.st_ino


def _either(new: Written, old: Written | None) -> Written:
    return Written(new.command, (*new.sha256, *(old.sha256 if old else ())))


def _in_the_way(file: Path, cause: str) -> InputError:
    return InputError(file, cause, "Nothing was written. Move or rename it, or give another --out")
