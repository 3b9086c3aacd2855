"""The schema of `config.yaml`."""

from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

from platformdirs.unix import Unix
from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, ValidationError, model_validator
from pydantic_core import ErrorDetails

from speakingparts.attribution.settings import NovelSettings
from speakingparts.backends.chat_settings import LanguageModel, SecondReaderSettings
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.bechdel.verdict import Rules
from speakingparts.characters.casts.facts import FilmSources
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.config.corpora import CORPUS_CLASSES, AnyCorpus
from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.config.fetching import FetchSettings
from speakingparts.config.judges import JudgeSettings
from speakingparts.config.pipelines import Pipelines, StepChoices
from speakingparts.errors import InputError
from speakingparts.files.text import read_text
from speakingparts.machine import user_cache
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.settings import Settings
from speakingparts.voices.settings import VoicesSettings


class Config(Settings):
    """A whole study. `config.yaml` explains each key."""

    data_dir: str = "data"
    cache_dir: str = ".cache"
    shard_megabytes: PositiveInt = 32
    gpus: NonNegativeInt = 0
    embedding_models: list[EmbeddingModel] = Field(default_factory=lambda: [EmbeddingModel()])
    name_tables: list[str] = Field(default_factory=list)
    corpora: list[AnyCorpus] = Field(default_factory=list)
    readers: list[str] = Field(default_factory=list)
    pipelines: Pipelines = Pipelines()
    reply_model: str | None = None
    p_pass_model: str | None = None
    film_sources: FilmSources = FilmSources()
    fetch: FetchSettings = FetchSettings()
    rules: Rules = Rules()
    second_reader: SecondReaderSettings | None = None
    voices: VoicesSettings = VoicesSettings()
    judges: JudgeSettings = JudgeSettings()
    gender: GenderSettings = GenderSettings()
    screenplays: ScreenplaySettings = ScreenplaySettings()
    novels: NovelSettings = NovelSettings()
    evaluation: EvaluationSettings = EvaluationSettings()

    @model_validator(mode="after")
    def _names_are_unique(self) -> Self:
        for names in (
            [corpus.name for corpus in self.corpora],
            [model.folder for model in self.embedding_models],
            [judge.name for judge in self.judges.llms],
        ):
            if repeated := [name for name, count in Counter(names).items() if count > 1]:
                raise ValueError(f"{repeated[0]!r} is listed twice")
        return self

    @property
    def cache(self) -> Path:
        """`cache_dir` if it is given. Outside a study, that is the user's own cache."""
        if "cache_dir" in self.model_fields_set:
            return Path(self.cache_dir)
        return user_cache()

    @property
    def second_readers_store(self) -> Path:
        """Beside the judges' answers or, outside a study, among the user's data. It is no cache."""
        folder: Path | str = Unix("speakingparts").user_data_path
        if self.second_reader and self.second_reader.answers_dir:
            folder = self.second_reader.answers_dir
        elif "answers_dir" in self.judges.model_fields_set:
            folder = self.judges.answers_dir
        return Path(folder).expanduser() / "second_reader.jsonl"

    def named_files(self) -> list[Path]:
        """Return the tables and models of the user's that a pipeline with this config reads."""
        models = (self.reply_model, self.p_pass_model, self.novels.speaker_model)
        return [*self.present_name_tables(), *(Path(model) for model in models if model)]

    def present_name_tables(self) -> list[Path]:
        """Return those of the `name_tables` that are there."""
        tables = (Path(self.data_dir).expanduser() / name for name in self.name_tables)
        return [table for table in tables if table.exists()]


def as_config(given: Path | str | Mapping[str, Any] | Config | None) -> Config:
    """Take a config as a file, as plain values, or as it is."""
    if isinstance(given, Config):
        return given
    return read_config(Path(given)) if isinstance(given, Path | str) else validate(given or {})


def read_yaml(path: Path) -> dict[str, Any]:
    """Read a config's values, in any usual encoding."""
    import yaml

    try:
        return yaml.safe_load(read_text(path)) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(path, f"It is not valid YAML ({error})", "Correct it") from error


def read_config(path: Path) -> Config:
    """Read a config on its own, outside the workflow. What it leaves out keeps its default."""
    return validate(read_yaml(path), path)


def validate(values: Mapping[str, Any], path: Path | str = "config.yaml") -> Config:
    """Check a config. The error for a mistyped key suggests the right one."""
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        problems = "; ".join(map(_describe, error.errors()))
        remedy = "Correct it there, or in the --config or --configfile that overrides it"
        raise InputError(path, problems, remedy) from None


def _describe(error: ErrorDetails) -> str:
    path = [str(part) for part in error["loc"]]
    is_corpus = path[:1] == ["corpora"] and len(path) > 2
    place = ".".join(path[:2] + path[3:] if is_corpus else path)
    if error["type"] != "extra_forbidden":
        message = error["msg"].removeprefix("Value error, ")
        return f"{place}: {message}" if place else message
    keys = _section(path).model_fields
    nearest = get_close_matches(path[-1], keys, n=1, cutoff=0.5)
    hint = f"did you mean {nearest[0]}?" if nearest else f"the keys are {', '.join(keys)}"
    return f"Unknown key {place} ({hint})"


def _section(path: list[str]) -> type[BaseModel]:
    """Return the model that holds the last key of a path."""
    if len(path) == 1:
        return Config
    if path[0] == "corpora":
        return CORPUS_CLASSES[path[2]]
    if path[0] == "embedding_models":
        return EmbeddingModel
    if path[:2] == ["judges", "llms"]:
        return LanguageModel
    if path[0] == "second_reader":
        return SecondReaderSettings
    if path[0] == "pipelines" and len(path) > 2:
        return StepChoices
    return type(Config.model_fields[path[0]].default)
