"""The schema of `config.yaml`."""

from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from string import Template
from typing import Annotated, Any, Literal, Self

from platformdirs.unix import Unix
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from speakingparts.attribution.settings import NovelSettings
from speakingparts.backends.chat_settings import LanguageModel, SecondReaderSettings
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.bechdel.verdict import Rules
from speakingparts.characters.casts.facts import FilmSources
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.config.corpora import CORPUS_CLASSES, AnyCorpus
from speakingparts.errors import InputError
from speakingparts.files.text import read_text
from speakingparts.machine import user_cache
from speakingparts.readers.screenplay.indentation import ScreenplaySettings
from speakingparts.settings import ProperShare, Settings
from speakingparts.voices.settings import VoicesSettings


class EvaluationSettings(Settings):
    """The thesis's values (5.1, 5.2). `config.yaml` explains each."""

    seed: NonNegativeInt = 0
    folds: Annotated[int, Field(ge=2)] = 5
    cross_validate_speakers: bool = False
    speaker_folds: Annotated[int, Field(ge=2)] = 3
    test_share: ProperShare = 0.2
    first_year: int = 1970
    least_takings: NonNegativeInt = 2_000_000


# What `fetch` brings. IMDb's datasets come only when they are asked for.
CORPORA = ("big-bang-theory", "friends", "films", "novels", "failing-novels")
IMDB = "imdb"


class FetchSettings(Settings):
    """`config.yaml` explains each."""

    mirror: str | None = None
    downloads: str | None = None
    attempts: PositiveInt = 5
    timeout_seconds: PositiveFloat = 30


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


class StepChoices(Settings):
    """For each step a technique, a preset whose step to borrow, or `module:attribute`."""

    parser: str | None = None
    cues: str | None = None
    labels: str | None = None
    scenes: str | None = None
    attribution: str | None = None
    clues: str | None = None
    series: str | None = None
    gender: str | None = None
    decider: str | None = None
    p_pass: str | None = None


class Pipelines(Settings):
    """What is swapped in each preset."""

    best: StepChoices = StepChoices()
    published: StepChoices = StepChoices()

    def swaps(self, preset: str) -> dict[str, str]:
        """Return the chosen value of each step that is swapped."""
        return getattr(self, preset).model_dump(exclude_none=True)

    def notes(self, *presets: str) -> list[str]:
        """Tell the reader of a report that a preset is not what its name says."""
        return [
            f"The config changes {preset}: its {step} is {choice}."
            for preset in presets
            for step, choice in self.swaps(preset).items()
        ]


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
