"""The two ways of settling gender, as steps of a pipeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.gender import first_source, log_odds
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.names.dictionary import NameDictionary, load_dictionary
from speakingparts.model import Work


class GenderStep(Protocol):
    """The step `gender`."""

    def __call__(self, work: Work, cast: Sequence[Credit], /) -> Work:
        """Return the work with a gender, and the evidence for it, for each character."""


@dataclass(frozen=True)
class WithDictionary:
    """What both steps need. `name_tables` add to the built-in counts of first names."""

    settings: GenderSettings
    name_tables: tuple[Path, ...] = ()

    @property
    def dictionary(self) -> NameDictionary:
        return load_dictionary(self.settings.birth_years, self.name_tables)


class ByLogOdds(WithDictionary):
    """Ours: all the evidence at once, with a confidence."""

    def __call__(self, work: Work, cast: Sequence[Credit]) -> Work:
        return log_odds.assign_genders(work, self.dictionary, cast, self.settings)


class ByFirstSource(WithDictionary):
    """The thesis's: the first source that knows a name decides."""

    def __call__(self, work: Work, cast: Sequence[Credit]) -> Work:
        return first_source.assign_genders(work, self.dictionary, cast, self.settings)
