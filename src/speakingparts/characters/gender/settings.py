"""Thresholds for gender."""

from typing import Annotated

from pydantic import Field

from speakingparts.settings import DECIMAL_COMMA, Settings, Share


class GenderSettings(Settings):
    """The thesis's values (3.4). `config.yaml` explains each."""

    certainty: Annotated[float, Field(gt=0.5, le=1), DECIMAL_COMMA] = 0.7
    cast_similarity: Share = 0.8
    birth_years: tuple[int, int] = (1890, 2010)
