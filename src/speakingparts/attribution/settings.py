"""Settings for reading novels."""

from typing import Literal

from pydantic import NonNegativeInt

from speakingparts.settings import Settings


class NovelSettings(Settings):
    """The thesis's values (4.5). `config.yaml` explains each."""

    annotator: Literal["builtin", "transformers", "stanza"] = "builtin"
    ner_model: str = "dslim/bert-base-NER"
    stanza_dir: str | None = None
    stanza_processors: tuple[str, ...] = (
        "tokenize",
        "mwt",
        "pos",
        "lemma",
        "depparse",
        "ner",
        "coref",
    )
    folders: Literal["auto", "book", "separate"] = "auto"
    speaker_model: str | None = None
    tokens_before: NonNegativeInt = 2000
    tokens_after: NonNegativeInt = 500
