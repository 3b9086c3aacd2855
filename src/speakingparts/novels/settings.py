"""Settings for reading novels."""

from typing import Literal

from pydantic import NonNegativeInt

from speakingparts.settings import Settings


class NovelSettings(Settings):
    """The thesis's values (4.5). `config.yaml` explains each."""

    annotator: Literal["builtin"] = "builtin"
    tokens_before: NonNegativeInt = 2000
    tokens_after: NonNegativeInt = 500
