"""Settings for the study's evaluations."""

from typing import Annotated

from pydantic import Field, NonNegativeInt

from speakingparts.settings import ProperShare, Settings


class EvaluationSettings(Settings):
    """The thesis's values (5.1, 5.2). `config.yaml` explains each."""

    seed: NonNegativeInt = 0
    folds: Annotated[int, Field(ge=2)] = 5
    cross_validate_speakers: bool = False
    speaker_folds: Annotated[int, Field(ge=2)] = 3
    test_share: ProperShare = 0.2
    first_year: int = 1970
    least_takings: NonNegativeInt = 2_000_000
