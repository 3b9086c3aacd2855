"""Everything outside a text that tells who its characters are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from speakingparts.characters.gender import log_odds
from speakingparts.characters.gender import first_source
from speakingparts.characters.casts.credits import Credit, read_casts
from speakingparts.characters.corrections import Correction, apply_corrections, read_corrections
from speakingparts.characters.names.dictionary import NameDictionary, load_dictionary
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.model import Method, Work


@dataclass(frozen=True)
class GenderSources:
    """The dictionary, the cast lists by work, and the user's corrections."""

    settings: GenderSettings
    dictionary: NameDictionary
    casts: Mapping[str, Sequence[Credit]] = field(default_factory=dict)
    corrections: Sequence[Correction] = ()

    def assign(self, work: Work) -> Work:
        """Return the work with a gender, and the evidence for it, for each character."""
        cast = self.casts.get(work.name, ())
        method = published if work.method is Method.PUBLISHED else best
        inferred = method.assign_genders(work, self.dictionary, cast, self.settings)
        return apply_corrections(inferred, self.corrections)


def load_sources(
    settings: GenderSettings,
    name_tables: Sequence[Path | str] = (),
    casts: Sequence[Path | str] = (),
    characters: Sequence[Path | str] = (),
) -> GenderSources:
    """Read the sources. Every file is optional."""
    return GenderSources(
        settings,
        load_dictionary(settings.birth_years, tuple(map(Path, name_tables))),
        read_casts(*casts),
        read_corrections(*characters),
    )
