"""Output folders from before commands kept a manifest, which must still take a new run."""

import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from speakingparts.cli.guess import MODEL_FILE
from speakingparts.cli.options import complain
from speakingparts.files.manifest import Written, checksum, is_as_written

_BACKUP = ".earlier-results.zip"
_OUR_PAGE = re.compile(
    rb'<link rel="icon" href="data:,">\n<title>(.*?)</title>\n<style>', re.DOTALL
)
_LINK = re.compile(r'href="((?:pages/)?[\w.%-]+)"')


def unrecorded_outputs(folder: Path) -> dict[str, Written]:
    """Tell our files by `index.html`, which was written last and links to them.

    A file that is newer than the index has been edited, so no checksum vouches for it.
    """
    index = folder / "index.html"
    title = _our_title(index)
    if title is None:
        return {}
    command = "voices" if title.startswith(b"Voices") else "bechdel"
    names = {index.name, *map(unquote, _LINK.findall(index.read_text("utf-8", "replace")))}
    names |= {f"pages/{page.name}" for page in folder.glob("pages/*.html") if _our_title(page)}
    if command == "voices":
        names.add(MODEL_FILE)
    finished = index.stat().st_mtime_ns
    return {
        name: Written(command, () if file.stat().st_mtime_ns > finished else (checksum(file),))
        for name in names
        if ".." not in Path(name).parts and (file := folder / name).is_file()
    }


def back_up(folder: Path, files: Mapping[str, Written]) -> None:
    """Keep a copy of what is about to go, since dates alone cannot prove a file unedited."""
    with zipfile.ZipFile(
        folder / _BACKUP, "a", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for name, written in sorted(files.items()):
            if is_as_written(folder / name, written):
                archive.write(folder / name, name)
    complain(f"The results of an earlier release are kept in {folder / _BACKUP}.")


def _our_title(page: Path) -> bytes | None:
    match = _OUR_PAGE.search(page.read_bytes()) if page.is_file() else None
    return match[1] if match else None
