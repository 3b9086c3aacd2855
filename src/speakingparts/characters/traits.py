"""The traits that a user gives to characters, such as age or ethnicity. None is ever inferred."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from speakingparts.characters.corrections import CHARACTER
from speakingparts.errors import SpeakingPartsError
from speakingparts.files.keys import IMDB_ID, WORK, names_work, work_keys
from speakingparts.files.tables import Column, header_of, read_rows, unguarded
from speakingparts.language.words import words_of
from speakingparts.model import Character, Gender

GENDER = "gender"
# What a characters table says that is no trait. `characters.csv` has some of these.
_NO_TRAITS = (
    WORK,
    IMDB_ID,
    CHARACTER,
    Column("gender", ("sex",)),
    Column("aliases", ("alias",)),
    *map(Column, ("named", "evidence", "confidence")),
)
# These, and a column with more values, are taken for traits only when they are asked for.
_SELDOM_TRAITS = Column("note", ("notes", "comment", "comments", "actor", "id", "unnamed: 0"))
_MOST_VALUES = 12


@dataclass(frozen=True)
class Grouping:
    """What puts a character in a group: their gender, or a column of a characters table.

    Attributes:
        by: The name of the column.
        listed: Its cells, by work and by name. A row for every work is under no work.
    """

    by: str
    listed: Mapping[tuple[str, str], str] | None = None

    @classmethod
    def read(cls, by: str, table: Path | str | None) -> "Grouping":
        """Gender needs no table. For any other column, a row's aliases count as its name."""
        if by.casefold() == GENDER:
            return cls(GENDER)
        if table is None:
            raise SpeakingPartsError(f"Groups by {by} need a characters table with that column.")
        rows = read_rows(
            Path(table), [WORK, CHARACTER, Column("aliases", required=False), Column(by)]
        )
        spellings: dict[str, str] = {}
        listed = {
            (work, name_key(unguarded(name))): spellings.setdefault(row[by].casefold(), row[by])
            for row in rows
            if row[by]
            for work in (work_keys(row) if row["work"] else [""])
            for name in (row["character"], *row["aliases"].split(";"))
            if name.strip()
        }
        return cls(by, listed)

    @cached_property
    def values(self) -> list[str]:
        return sorted(set((self.listed or {}).values()), key=in_natural_order)

    def in_tens(self) -> "Grouping":
        """Turn 34 into "30 to 39", where every value is a whole number, as ages are."""
        if not self.listed or not all(value.isdecimal() for value in self.values):
            return self
        tens = {key: int(value) // 10 * 10 for key, value in self.listed.items()}
        return Grouping(self.by, {key: f"{ten} to {ten + 9}" for key, ten in tens.items()})

    @cached_property
    def _works(self) -> list[str]:
        """As the table writes them."""
        return list(dict.fromkeys(work for work, _ in self.listed or () if work))

    def group_of(self, work: str, character: Character) -> str:
        """Return the group, or nothing."""
        if self.listed is None:
            return "" if character.gender is Gender.UNKNOWN else character.gender.value
        scopes = (*(given for given in self._works if names_work(given, work)), "")
        keys = ((scope, name_key(name)) for scope in scopes for name in character.names)
        return next((self.listed[key] for key in keys if key in self.listed), "")


def read_traits(table: Path | str | None, asked_for: Iterable[str] = ()) -> list[Grouping]:
    """Return a grouping for each column of the user's own in a characters table."""
    if table is None:
        return []
    asked, traits = {name.casefold() for name in asked_for}, []
    for title in dict.fromkeys(header_of(Path(table), [CHARACTER])):
        if title and all(column.place_in([title]) is None for column in _NO_TRAITS):
            trait = Grouping.read(title, table)
            if len(trait.values) > _MOST_VALUES:
                trait = trait.in_tens()
            is_likely = (
                len(trait.values) <= _MOST_VALUES and _SELDOM_TRAITS.place_in([title]) is None
            )
            if trait.values and (is_likely or title.casefold() in asked):
                traits.append(trait)
    return traits


def in_natural_order(name: str) -> list[str | int]:
    """Return a key that sorts 9 before 10."""
    pieces = re.split(r"(\d{1,9})", name.casefold())
    return [int(piece) if number % 2 else piece for number, piece in enumerate(pieces)]


def name_key(name: str) -> str:
    """Return what a name's spellings have in common, whatever their case and punctuation."""
    return " ".join(words_of(name)) or name
