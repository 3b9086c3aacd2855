"""An embedding model, and how it is run."""

import re
from typing import Any

from pydantic import model_validator

from speakingparts.settings import Settings

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class EmbeddingModel(Settings):
    """An entry of `embedding_models`. A plain name stands for the defaults.

    Attributes:
        name: A sentence-transformers name or a local folder.
        prefix: Put before every line. By default, the model's own.
        int8: Multiply in 8 bits, which is faster and slightly less exact.
    """

    name: str = DEFAULT_MODEL
    prefix: str | None = None
    int8: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @property
    def folder(self) -> str:
        """The folder for its results.

        >>> EmbeddingModel().folder, EmbeddingModel(name="intfloat/e5-small-v2", int8=True).folder
        ('all-MiniLM-L6-v2', 'intfloat-e5-small-v2-int8')
        """
        name = self.name.removeprefix("sentence-transformers/")
        folder = re.sub(r"[^\w.]+", "-", name).strip("-.")
        return f"{folder}-int8" if self.int8 else folder
