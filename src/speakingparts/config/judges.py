"""Settings for the quiz and its judges."""

from string import Template
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
)

from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.settings import Settings

_PLACEHOLDERS = ("title", "a", "b", "line")


def _checked(text: str) -> str:
    template = Template(text)
    if not template.is_valid() or set(template.get_identifiers()) - set(_PLACEHOLDERS):
        raise ValueError("a prompt can have $title, $a, $b and $line, and $$ for a dollar sign")
    return text


Prompt = Annotated[str, AfterValidator(_checked)]


class JudgeSettings(Settings):
    """`config.yaml` explains each."""

    seed: NonNegativeInt = 0
    lines_per_speaker: PositiveInt = 50
    answers_dir: str = "answers"
    sheet_format: Literal["xlsx", "csv"] = "xlsx"
    llms: list[LanguageModel] = Field(default_factory=list)
    system_prompt: Prompt = (
        "You know $title inside out. In this contest you name the speaker of a line from it, "
        "and there is a prize if you beat a human expert."
    )
    question: Prompt = (
        "Who in $title more probably said this line, $a or $b?\n\n$line\n\n"
        "Reply with the name alone."
    )
