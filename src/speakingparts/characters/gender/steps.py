"""The step `gender`, its settings, and what both of its techniques need."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Protocol

from pydantic import Field

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.first_names import NameDictionary, load_dictionary
from speakingparts.model import Work
from speakingparts.settings import DECIMAL_COMMA, Settings, Share


class GenderSettings(Settings):
    """The thesis's values (3.4). `config.yaml` explains each."""

    certainty: Annotated[float, Field(gt=0.5, le=1), DECIMAL_COMMA] = 0.7
    cast_similarity: Share = 0.8
    birth_years: tuple[int, int] = (1890, 2010)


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
