"""Files that are written whole or not at all."""

import errno
import glob
import os
import re
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from speakingparts.errors import InputError

_DRAFT = re.compile(r"\.[0-9a-f]{12,}\.part")
# No write takes this long, so an older draft is that of a writer who was killed.
_SECONDS_OF_A_WRITE = 600


@contextmanager
def replacing(path: Path | str, private: bool = False) -> Iterator[Path]:
    """Yield a temporary name beside `path`, which takes its place if all goes well.

    A `private` file can be read by its owner alone, from the moment that it is made.
    """
    path = Path(path)
    draft = path.with_name(f".{_tag_of(path)}{uuid.uuid4().hex[:12]}.part{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if private:
            draft.touch(mode=0o600, exist_ok=False)
        yield draft
        draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def clear_drafts(path: Path) -> None:
    """Remove what killed writers left beside a file. Nobody else may be writing that file now."""
    for draft in path.parent.glob(f".*.part{glob.escape(path.suffix)}"):
        with suppress(OSError):
            is_stale = time.time() - draft.stat().st_mtime > _SECONDS_OF_A_WRITE
            if _DRAFT.match(draft.name) and (is_stale or draft.name[1:].startswith(_tag_of(path))):
                draft.unlink()


def _tag_of(path: Path) -> str:
    """Tell one file's drafts from another's. Its whole name might make theirs too long."""
    return f"{zlib.crc32(os.fsencode(path.name)):08x}"


def write_text(path: Path | str, text: str) -> None:
    """Write UTF-8, with the line ends as they are."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def cannot_write(path: Path | str, error: OSError) -> InputError:
    """Say why a write failed."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return InputError(path, "The disk is full", "Free some space and run again")
    cause = f"It cannot be written ({error.strerror or error})"
    return InputError(path, cause, "Check the folder and its permissions, or choose another")
