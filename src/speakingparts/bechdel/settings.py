"""Settings for the Bechdel test and its evaluation."""

from typing import Annotated

from pydantic import Field, NonNegativeInt

from speakingparts.settings import ProperShare, Settings, Share


class Rules(Settings):
    """The rules that people dispute, for the method `best`. `config.yaml` explains each."""

    named_only: bool = True
    men_may_be_present: bool = True
    least_speeches: Annotated[int, Field(ge=2)] = 2
    least_words: NonNegativeInt = 5
    sure_speaker: Share = 0.9
    change_of_subject: Annotated[int, Field(ge=2)] = 5


class EvaluationSettings(Settings):
    """The thesis's values (5.1, 5.2). `config.yaml` explains each."""

    seed: NonNegativeInt = 0
    folds: Annotated[int, Field(ge=2)] = 5
    cross_validate_speakers: bool = False
    speaker_folds: Annotated[int, Field(ge=2)] = 3
    test_share: ProperShare = 0.2
    first_year: int = 1970
    least_takings: NonNegativeInt = 2_000_000
