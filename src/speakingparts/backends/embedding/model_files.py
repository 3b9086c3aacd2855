"""A model's files on this machine."""

import hashlib
import json
import os
import posixpath
from collections.abc import Iterator
from itertools import product
from pathlib import Path

_MODULES, _LENGTH, _TOKENIZER = "modules.json", "sentence_bert_config.json", "tokenizer_config.json"
# A model has one of these at the top of its folder.
_SIGNS = (_MODULES, "config.json")


def find_folder(name: str) -> Path | None:
    """Return the local folder, or that in the hub's cache, if it is there."""
    if Path(name).exists():
        return Path(name) if any(Path(name, sign).is_file() for sign in _SIGNS) else None
    return cached[1] if (cached := _cached(name)) else None


def is_half_cached(name: str) -> bool:
    """Tell whether the hub's cache has a model, but may lack a file that decides its vectors.

    Another program may have taken only the weights, and the library would guess the rest.
    """
    return next(_files_in_doubt(name), None) is not None


def complete_cache(name: str) -> None:
    """Download those files, or learn that the model has none. Raise if the hub cannot be asked."""
    from huggingface_hub import errors, hf_hub_download

    for repository, file in _files_in_doubt(name):
        try:
            hf_hub_download(repository, file, cache_dir=_cache_dir())
        except errors.EntryNotFoundError as error:
            if isinstance(error, errors.LocalEntryNotFoundError):
                raise


def _files_in_doubt(name: str) -> Iterator[tuple[str, str]]:
    """The cache also notes which files a model does not have. Those are in no doubt."""
    from huggingface_hub import try_to_load_from_cache

    if not Path(name).exists() and (cached := _cached(name)):
        repository, folder = cached
        for file in _settings_files(folder):
            if try_to_load_from_cache(repository, file, cache_dir=_cache_dir()) is None:
                yield repository, file


def _settings_files(folder: Path) -> Iterator[str]:
    """Yield the files that the library would do without in silence. The first lists the others."""
    yield _MODULES
    if not (folder / _MODULES).is_file():
        yield _TOKENIZER
        return
    for module in json.loads((folder / _MODULES).read_bytes()):
        if module["type"].endswith(".Transformer"):
            yield from (posixpath.join(module["path"], file) for file in (_LENGTH, _TOKENIZER))


def _cached(name: str) -> tuple[str, Path] | None:
    """Return the model's repository, and its folder in the hub's cache."""
    from huggingface_hub import try_to_load_from_cache

    repositories = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for repository, sign in product(repositories, _SIGNS):
        try:
            file = try_to_load_from_cache(repository, sign, cache_dir=_cache_dir())
        except ValueError:  # no name that the hub could have
            return None
        if isinstance(file, str):
            return repository, Path(file).parent
    return None


def _cache_dir() -> str | None:
    return os.environ.get("SENTENCE_TRANSFORMERS_HOME")


def digest_of(folder: Path, pattern: str = "**/*") -> str:
    """Identify the files of a folder by their names and content. Hidden ones do not count."""
    digest = hashlib.sha256()
    for file in sorted(folder.glob(pattern)):
        name = file.relative_to(folder)
        if file.is_file() and not any(part.startswith(".") for part in name.parts):
            with file.open("rb") as content:
                digest.update(bytes(name) + hashlib.file_digest(content, "blake2b").digest())
    return digest.hexdigest()
