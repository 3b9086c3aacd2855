"""Every word list, by its name. The TOML files beside this one arrange them by meaning.

A list is words in lower case and without full stops, and `@name` stands for all of another list.
The trained models of speakers, genders, replies and `p_pass` were fitted with these lists, so
measure those again after a change.

>>> "the" in WORDS["articles"], WORDS["articles"] < WORDS["empty_words"]
(True, True)
"""

import tomllib
from collections.abc import Mapping
from pathlib import Path

_FILES = (
    "grammar.toml",
    "names.toml",
    "people.toml",
    "address.toml",
    "talk.toml",
    "narration.toml",
    "things.toml",
    "directions.toml",
    "apparatus.toml",
)


def _read() -> dict[str, frozenset[str]]:
    texts = (Path(__file__).with_name(file).read_text(encoding="utf-8") for file in _FILES)
    written = tomllib.loads("\n".join(texts))  # which refuses a name that two lists have

    def words_in(entry: str) -> frozenset[str]:
        words = entry.split()
        included = (words_in(written[word[1:]]) for word in words if word.startswith("@"))
        return frozenset(word for word in words if not word.startswith("@")).union(*included)

    return {name: words_in(entry) for name, entry in written.items()}


WORDS: Mapping[str, frozenset[str]] = _read()
