"""Files that are written whole or not at all."""

import errno
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from speakingparts.errors import InputError


@contextmanager
def replacing(path: Path | str) -> Iterator[Path]:
    """Yield a temporary name beside `path`, which takes its place if all goes well."""
    path = Path(path)
    draft = path.with_name(f".{uuid.uuid4().hex[:12]}.part{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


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
