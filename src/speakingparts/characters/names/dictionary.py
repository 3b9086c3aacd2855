"""How often each first name was given to girls and to boys."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from speakingparts.characters.names.us_births import us_births
from speakingparts.files.tables import Column, read_rows, whole_number
from speakingparts.model import Gender

_ESTABLISHED = 1000
_COLUMNS = (
    Column("name"),
    Column("female", ("count.female", "count_female")),
    Column("male", ("count.male", "count_male")),
)


@dataclass(frozen=True, slots=True)
class Births:
    """The bearers of one name."""

    female: int = 0
    male: int = 0

    @property
    def total(self) -> int:
        return self.female + self.male

    @property
    def gender(self) -> Gender:
        return Gender.FEMALE if self.female > self.male else Gender.MALE

    @property
    def certainty(self) -> float:
        """The share of bearers who have the commoner gender; 0 for an unknown name."""
        return max(self.female, self.male) / max(self.total, 1)


@dataclass(frozen=True)
class NameDictionary:
    """Counts by lower-case name."""

    female: dict[str, int]
    male: dict[str, int]

    def births(self, name: str) -> Births:
        """Look a name up."""
        key = register_key(name)
        return Births(self.female.get(key, 0), self.male.get(key, 0))


def register_key(name: str) -> str:
    """Return a name as the registers have it: in lower case, and without accents."""
    return unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()


def load_dictionary(
    years: tuple[int, int] = (1890, 2010), tables: tuple[Path, ...] = ()
) -> NameDictionary:
    """Return the US births of these years, plus the counts of further tables such as the UK's."""
    return _load(years, tables)


@cache
def _load(years: tuple[int, int], tables: tuple[Path, ...]) -> NameDictionary:
    female, male = us_births(years)
    for table in tables:
        for row in read_rows(table, _COLUMNS, skip_ragged=True):
            name = row["name"].lower()
            for column, counts in (("female", female), ("male", male)):
                count = row.parse(column, whole_number, "a whole number") or 0
                counts[name] = counts.get(name, 0) + count
    return NameDictionary(female, male)


@cache
def load_entries(years: tuple[int, int]) -> NameDictionary:
    """Return in how many of these years the US register lists each name for girls and for boys."""
    return NameDictionary(*us_births(years, count_rows=True))


def is_first_name(word: str) -> bool:
    """Tell whether a word is an established first name. Almost any word has a few bearers."""
    return load_dictionary().births(word).total >= _ESTABLISHED
