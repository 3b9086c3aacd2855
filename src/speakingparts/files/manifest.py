"""The guard of output folders: a record of what was written, so that nothing else is replaced."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text

MANIFEST = ".speakingparts.json"
FORMAT_VERSION = 1


class Written(NamedTuple):
    """A file's maker, and the checksums that show it unedited. Two, while it is being replaced."""

    command: str
    sha256: tuple[str, ...]


def checksum(file: Path) -> str:
    """Return a file's SHA-256."""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def is_as_written(file: Path, written: Written | None) -> bool:
    """Tell whether a file is one that we wrote, and that nobody has edited since."""
    is_plain_file = file.is_file() and not file.is_symlink()
    return written is not None and is_plain_file and checksum(file) in written.sha256


def why_kept(file: Path, written: Written | None) -> str:
    """Say why a file must not be replaced or removed. Nothing, if it is ours or is not there."""
    if not os.path.lexists(file) or is_as_written(file, written):
        return ""
    if written:
        return "It has been edited since speakingparts wrote it, and would be lost"
    return "There is no record that speakingparts wrote it, and it would be lost"


def read_manifest(folder: Path) -> dict[str, Written]:
    """Return the files by their paths from the folder. A damaged record vouches for none."""
    try:
        record = json.loads((folder / MANIFEST).read_bytes())
        if record["format"] > FORMAT_VERSION:
            raise InputError(folder / MANIFEST, "A later release wrote it", "Upgrade speakingparts")
        return {
            name: Written(entry["command"], tuple(entry["sha256"]))
            for name, entry in record["files"].items()
            if not Path(name).is_absolute() and ".." not in Path(name).parts
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def write_manifest(folder: Path, files: Mapping[str, Written]) -> None:
    """Replace the folder's record."""
    entries = {name: files[name]._asdict() for name in sorted(files)}
    write_text(folder / MANIFEST, json.dumps({"format": FORMAT_VERSION, "files": entries}) + "\n")


def outputs_in(folder: Path) -> set[Path]:
    """Return the unedited files that a folder's record says commands wrote there."""
    written = read_manifest(folder).items()
    return {folder / name for name, one in written if is_as_written(folder / name, one)}
