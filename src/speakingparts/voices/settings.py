"""Settings for the comparison of voices."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from speakingparts.settings import ProperShare, Settings


class VoicesSettings(Settings):
    """The values of the paper and its code, then ours. `config.yaml` explains each."""

    seed: NonNegativeInt = 0
    components: Annotated[int, Field(ge=2)] = 300
    test_share: ProperShare = 1 / 3
    clusters: PositiveInt = 10
    mapped_components: Annotated[int, Field(ge=2, multiple_of=2)] = 6
    top_coefficients: PositiveInt = 10
    frequent_components: PositiveInt = 7
    extreme_lines: PositiveInt = 10
    arrow_threshold: NonNegativeFloat = 0.1
    folds: Annotated[int, Field(ge=2)] = 5
    resamples: PositiveInt = 500
    marking_words: PositiveInt = 12
    fine_tune_epochs: NonNegativeInt = 0
