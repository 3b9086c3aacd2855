"""Reads cast lists, and finds a script's character in one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import Levenshtein

from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, Row, read_all_rows
from speakingparts.language.words import TITLES, words_of
from speakingparts.model import Character, Gender

_SPELLINGS = {
    spelling: gender
    for gender, spellings in {
        Gender.FEMALE: ("f", "female", "w", "woman", "actress"),
        Gender.MALE: ("m", "male", "man", "actor"),
        Gender.NONBINARY: ("nb", "non-binary", "nonbinary", "non binary"),
        Gender.UNKNOWN: ("u", "x", "?", "unknown", "na", "n/a"),
    }.items()
    for spelling in spellings
}

_COLUMNS = (
    WORK,
    IMDB_ID,
    Column("character", ("role", "character_name", "speaker", "part")),
    Column("gender", ("sex",)),
)


def gender_in(row: Row) -> Gender | None:
    """Return the row's gender, or None if the cell is empty."""
    expected = "female, male, non-binary or unknown"
    return row.parse("gender", lambda cell: _SPELLINGS[cell.lower()], expected)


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


def credit_of(character: Character, cast: Sequence[Credit], similarity: float) -> Credit | None:
    """Match any of a character's names. Several matches will do if they agree on gender."""
    if not cast:
        return None
    for name in sorted(character.names, key=len, reverse=True):
        untitled = [word for word in words_of(name) if TITLES.get(word) is not Gender.UNKNOWN]
        words = tuple(untitled or words_of(name))
        matches = [credit for credit in cast if credit.words == words]
        if not matches and character.named and words:
            matches = _loose_matches(name, words, cast, similarity)
        genders = {credit.gender for credit in matches}
        if len(genders) == 1 and Gender.UNKNOWN not in genders:
            return matches[0]
    return None


def _loose_matches(
    name: str, words: tuple[str, ...], cast: Sequence[Credit], similarity: float
) -> list[Credit]:
    """Return the credits that begin with the words, else that have them, else of like spelling."""
    parts = [credit for credit in cast if not credit.is_relative]
    if beginning := [credit for credit in parts if credit.words[: len(words)] == words]:
        return beginning
    containing = [
        credit
        for credit in parts
        if set(words) <= set(credit.words) and "mrs" not in set(credit.words) - set(words)
    ]
    if containing or len(name) <= 4:
        return containing
    return [credit for credit in parts if credit.is_spelt_like(words, similarity)]
