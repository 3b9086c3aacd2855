"""The traits that a user gives to characters, such as age or ethnicity. None is ever inferred."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from speakingparts.characters.corrections import CHARACTER
from speakingparts.errors import SpeakingPartsError
from speakingparts.files.keys import WORK, names_work, work_keys
from speakingparts.files.tables import Column, read_rows, unguarded
from speakingparts.language.words import words_of
from speakingparts.model import Character, Gender

GENDER = "gender"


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


def name_key(name: str) -> str:
    """Return what a name's spellings have in common, whatever their case and punctuation."""
    return " ".join(words_of(name)) or name
