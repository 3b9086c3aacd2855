"""Settings for the Bechdel test."""

from typing import Annotated

from pydantic import Field, NonNegativeInt

from speakingparts.settings import Settings, Share


class Rules(Settings):
    """The rules that people dispute, for our decider. `config.yaml` explains each."""

    named_only: bool = True
    men_may_be_present: bool = True
    least_speeches: Annotated[int, Field(ge=2)] = 2
    least_words: NonNegativeInt = 5
    sure_speaker: Share = 0.9
    change_of_subject: Annotated[int, Field(ge=2)] = 5
