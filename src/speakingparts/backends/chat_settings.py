"""Which language model to ask, and how."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from speakingparts.settings import Name, Settings


class ChatSettings(Settings):
    """A language model, and the route to it.

    Attributes:
        model: The endpoint's name for it, or a Hugging Face name or folder if `local`.
        base_url: An OpenAI-compatible endpoint.
        local: Run it here with transformers.
        api_key_env: The environment variable that holds the key. Without one, none is sent.
        temperature: None leaves it to the endpoint. So it is for a model that rejects any.
        max_tokens: The longest reply. None leaves it to the endpoint. At its default, an
            endpoint's model that reasons first is given room for its thoughts too.
        reasoning_effort: For an endpoint's model that takes one, such as "low".
        corpora: Where the workflow asks it. By default, everywhere but in the bundled sample,
            unless that is all there is.
    """

    model: str
    base_url: Annotated[str, Field(pattern=r"^https?://[^@?]+$")] | None = None
    local: bool = False
    api_key_env: Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")] | None = None
    temperature: NonNegativeFloat | None = 0
    max_tokens: PositiveInt | None = 24
    reasoning_effort: str | None = None
    corpora: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_one_route(self) -> Self:
        if self.local == bool(self.base_url):
            raise ValueError("give either base_url or local: true")
        if self.local and self.reasoning_effort:
            raise ValueError("reasoning_effort is only for a model at a base_url")
        return self

    @property
    def title(self) -> str:
        """What messages call it."""
        return f"The model {self.model}"

    @property
    def has_default_length(self) -> bool:
        """Whether `max_tokens` is ours, which is meant for the answer alone."""
        return self.max_tokens == type(self).model_fields["max_tokens"].default

    @property
    def where(self) -> str:
        """Where its questions go."""
        return self.base_url or "the model on this machine"


class LanguageModel(ChatSettings):
    """An entry of `judges.llms`. The tables call it by its `name`."""

    name: Name

    @property
    def title(self) -> str:
        return f"The judge {self.name}"


class SecondReaderSettings(ChatSettings):
    """The config's `second_reader`.

    Attributes:
        name: What verdicts call it, if not by its `model`.
        most_exchanges: How many it is asked about in one work, or in one episode of a series.
        answers_dir: Where its replies are kept. `Config.second_readers_store` has the default.
        scored_passages: How many labelled passages the workflow scores it on. None is all.
        seed: For drawing those.
    """

    name: str = ""
    max_tokens: PositiveInt | None = 300
    most_exchanges: PositiveInt = 3
    answers_dir: str | None = None
    scored_passages: NonNegativeInt | None = 200
    seed: NonNegativeInt = 0

    @property
    def title(self) -> str:
        return f"The second reader {self.name or self.model}"
