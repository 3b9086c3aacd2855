"""A model's files on this machine."""

import hashlib
import os
from itertools import product
from pathlib import Path

# A model has one of these at the top of its folder.
_SIGNS = ("modules.json", "config.json")


def find_folder(name: str) -> Path | None:
    """Return the local folder, or that in the hub's cache, if it is there."""
    if Path(name).exists():
        return Path(name) if any(Path(name, sign).is_file() for sign in _SIGNS) else None
    from huggingface_hub import try_to_load_from_cache

    cache = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
    repositories = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for repository, sign in product(repositories, _SIGNS):
        try:
            file = try_to_load_from_cache(repository, sign, cache_dir=cache)
        except ValueError:  # no name that the hub could have
            return None
        if isinstance(file, str):
            return Path(file).parent
    return None


def digest_of(folder: Path, pattern: str = "**/*") -> str:
    """Identify the files of a folder by their names and content. Hidden ones do not count."""
    digest = hashlib.sha256()
    for file in sorted(folder.glob(pattern)):
        name = file.relative_to(folder)
        if file.is_file() and not any(part.startswith(".") for part in name.parts):
            with file.open("rb") as content:
                digest.update(bytes(name) + hashlib.file_digest(content, "blake2b").digest())
    return digest.hexdigest()
