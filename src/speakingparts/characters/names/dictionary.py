"""How often each first name was given to girls and to boys."""

import logging
import unicodedata
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from speakingparts.characters.names.kept import Counts, kept
from speakingparts.characters.names.us_births import us_births
from speakingparts.files.tables import Column, read_rows, whole_number
from speakingparts.files.text import read_bytes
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
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()


def load_dictionary(
    years: tuple[int, int] = (1890, 2010), tables: tuple[Path, ...] = ()
) -> NameDictionary:
    """Return the US births of these years, plus the counts of further tables such as the UK's."""
    return _load(years, tables)


@cache
def _load(years: tuple[int, int], tables: tuple[Path, ...]) -> NameDictionary:
    female, male, _ = us_births(years)
    for table in tables:
        more = kept(read_bytes(table), partial(_read_table, table))
        for cause in more.left_out:
            logging.getLogger(__name__).warning("%s: %s, and is left out.", table, cause)
        for counts, further in ((female, more.female), (male, more.male)):
            counts |= {name: counts.get(name, 0) + count for name, count in further.items()}
    return NameDictionary(female, male)


def _read_table(table: Path) -> Counts:
    read = Counts(female={}, male={}, left_out=[])
    for row in read_rows(table, _COLUMNS, left_out=read.left_out):
        name = row["name"].lower()
        for column, counts in (("female", read.female), ("male", read.male)):
            if count := row.parse(column, whole_number, "a whole number"):
                counts[name] = counts.get(name, 0) + count
    return read


@cache
def load_entries(years: tuple[int, int]) -> NameDictionary:
    """Return in how many of these years the US register lists each name for girls and for boys."""
    female, male, _ = us_births(years, count_rows=True)
    return NameDictionary(female, male)


def is_first_name(word: str) -> bool:
    """Tell whether a word is an established first name. Almost any word has a few bearers."""
    return load_dictionary().births(word).total >= _ESTABLISHED
