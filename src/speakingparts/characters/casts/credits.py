"""Cast lists, and finding a script's character in one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import Levenshtein

from speakingparts.characters.gender.spellings import gender_in
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, read_all_rows
from speakingparts.language.words import words_of
from speakingparts.model import Gender

_COLUMNS = (
    WORK,
    IMDB_ID,
    Column("character", ("role", "character_name", "speaker", "part")),
    Column("gender", ("sex",)),
)


@dataclass(frozen=True)
class Credit:
    """A part in the finished film. The gender is the performer's."""

    character: str
    gender: Gender

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The part's name in lower case, without a remark such as "(voice)"."""
        return tuple(words_of(self.character.partition("(")[0]))

    @cached_property
    def key(self) -> str:
        return " ".join(self.words)

    @cached_property
    def is_relative(self) -> bool:
        """Whether the part is only called after someone else, as in "Ann Hale's Father"."""
        return any(word.endswith("'s") for word in self.words)

    def is_spelt_like(self, words: Sequence[str], least_similarity: float) -> bool:
        """Tell whether the whole name is close to these words, or its first or last to the one."""
        parts = (self.words[0], self.words[-1]) if len(words) == 1 and self.words else ()
        return not self.is_relative and any(
            similarity(" ".join(words), part) > least_similarity for part in (self.key, *parts)
        )


def read_casts(*paths: Path | str) -> dict[str, list[Credit]]:
    """Return the credits of each work in a table."""
    casts = defaultdict(list)
    for row in read_all_rows(paths, _COLUMNS):
        credit = Credit(row["character"], gender_in(row) or Gender.UNKNOWN)
        for key in work_keys(row):
            casts[key].append(credit)
    return dict(casts)


def find_credit(name: str, cast: Sequence[Credit], least_similarity: float) -> Credit | None:
    """Match exactly, else as part of one credit only, else by spelling (findIMDB, thesis 3.4)."""
    key = " ".join(words_of(name))
    if not key or not cast:
        return None
    if exact := [credit for credit in cast if credit.key == key]:
        return exact[0]
    containing = [credit for credit in cast if f" {key} " in f" {credit.key} "]
    if len(containing) == 1:
        return containing[0]
    nearest = max(cast, key=lambda credit: similarity(key, credit.key))
    return nearest if similarity(key, nearest.key) >= least_similarity else None


def similarity(first: str, second: str) -> float:
    """Return 1 minus the Levenshtein distance over the length of the longer name.

    >>> similarity("sarah", "sara")
    0.8
    """
    return 1 - Levenshtein.distance(first, second) / max(len(first), len(second), 1)
