"""Word lists, which are TOML files beside the code that uses them."""

import tomllib
from pathlib import Path


def load_wordlists(module_file: str, name: str) -> dict[str, frozenset[str]]:
    """Read a file whose every key holds words separated by white space."""
    lists = tomllib.loads(Path(module_file).with_name(name).read_text(encoding="utf-8"))
    return {key: frozenset(words.split()) for key, words in lists.items()}
