"""Settings for the quiz and its judges."""

from string import Template
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)

from speakingparts.settings import Name, Settings

_PLACEHOLDERS = ("title", "a", "b", "line")


def _checked(text: str) -> str:
    template = Template(text)
    if not template.is_valid() or set(template.get_identifiers()) - set(_PLACEHOLDERS):
        raise ValueError("a prompt can have $title, $a, $b and $line, and $$ for a dollar sign")
    return text


Prompt = Annotated[str, AfterValidator(_checked)]


class LanguageModel(Settings):
    """An entry of `judges.llms`.

    Attributes:
        name: What the tables call it.
        model: The endpoint's name for it, or a Hugging Face name or folder if `local`.
        base_url: An OpenAI-compatible endpoint.
        local: Run it here with transformers.
        api_key_env: The environment variable that holds the key. Without one, none is sent.
        temperature: None leaves it to the endpoint, as some models require.
        max_tokens: The longest reply. None leaves it to the endpoint.
        corpora: Where to ask it. By default, every corpus but the bundled sample, if there is one.
    """

    name: Name
    model: str
    base_url: Annotated[str, Field(pattern=r"^https?://[^@?]+$")] | None = None
    local: bool = False
    api_key_env: Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")] | None = None
    temperature: NonNegativeFloat | None = 0
    max_tokens: PositiveInt | None = 24
    corpora: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_one_route(self) -> Self:
        if self.local == bool(self.base_url):
            raise ValueError("give either base_url or local: true")
        return self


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
