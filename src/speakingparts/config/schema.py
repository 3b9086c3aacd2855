"""The schema of `config.yaml`."""

import re
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, ValidationError, model_validator
from pydantic_core import ErrorDetails

from speakingparts.bechdel.settings import EvaluationSettings, Rules
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError
from speakingparts.config.fetching import FetchSettings
from speakingparts.files.text import read_text
from speakingparts.characters.casts.settings import FilmSources
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.config.judges import JudgeSettings, LanguageModel
from speakingparts.model import Kind
from speakingparts.attribution.settings import NovelSettings
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.settings import Name, Settings
from speakingparts.voices.settings import VoicesSettings


class Corpus(Settings):
    """What every corpus has. Its paths are relative to `data_dir`, or to the bundled sample."""

    # The keys that name further files. A run goes on without one that is absent.
    optional_files: ClassVar[tuple[str, ...]] = ("characters",)

    name: Name
    path: str
    title: str = ""
    sample: bool = False
    characters: str | None = None


class Series(Corpus):
    """Transcripts, whose voices are compared."""

    kind: Literal[Kind.TRANSCRIPT]
    reproduces: Literal["big-bang-theory", "friends"] | None = None
    speakers: list[str] = Field(default_factory=list)
    curve_pairs: list[tuple[str, str]] = Field(default_factory=list)
    quiz_pairs: list[tuple[str, str]] = Field(default_factory=list)
    interpretations: dict[str, dict[int, str]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _pairs_are_of_speakers(self) -> Self:
        for key in ("curve_pairs", "quiz_pairs"):
            strangers = {name for pair in getattr(self, key) for name in pair} - set(self.speakers)
            if strangers:
                raise ValueError(f"{key} has names that speakers lacks: {sorted(strangers)}")
        return self


class Collection(Corpus):
    """Works that each stand alone."""

    optional_files = (*Corpus.optional_files, "metadata")

    metadata: str | None = None
    group_by: list[str] = Field(default_factory=list)
    voices_of: list[str] = Field(default_factory=list)


class Screenplays(Collection):
    """Scripts, which are scored and compared with viewers' ratings."""

    optional_files = (
        *Collection.optional_files,
        "films",
        "cast",
        "population",
        "line_labels",
        "peers",
    )

    kind: Literal[Kind.SCREENPLAY]
    reproduces: Literal["thesis-screenplays"] | None = None
    films: str | None = None
    cast: str | None = None
    population: str | None = None
    line_labels: str | None = None
    tuned_scripts: list[str] = Field(default_factory=list)
    peers: dict[str, str] = Field(default_factory=dict)
    indentation_of: str | None = None
    network_of: str | None = None


class Novels(Collection):
    """Works of fiction, which are scored and compared with labels."""

    optional_files = (
        *Collection.optional_files,
        "expected",
        "gold_characters",
        "gold_speakers",
        "pdnc",
        "litbank",
        "peers",
    )

    kind: Literal[Kind.NOVEL]
    reproduces: Literal["thesis-novels"] | None = None
    expected: str | None = None
    gold_characters: dict[str, str] = Field(default_factory=dict)
    gold_speakers: dict[str, str] = Field(default_factory=dict)
    pdnc: str | None = None
    litbank: str | None = None
    peers: dict[str, str] = Field(default_factory=dict)


AnyCorpus = Series | Screenplays | Novels


class Config(Settings):
    """A whole study. `config.yaml` explains each key."""

    data_dir: str = "data"
    cache_dir: str = ".cache"
    shard_megabytes: PositiveInt = 16
    gpus: NonNegativeInt = 0
    embedding_models: list[EmbeddingModel] = Field(default_factory=lambda: [EmbeddingModel()])
    name_tables: list[str] = Field(default_factory=list)
    corpora: list[Annotated[AnyCorpus, Field(discriminator="kind")]] = Field(default_factory=list)
    p_pass_model: str | None = None
    film_sources: FilmSources = FilmSources()
    fetch: FetchSettings = FetchSettings()
    rules: Rules = Rules()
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
        message = re.sub(r"<Kind\.\w+: ('\w+')>", r"\1", error["msg"].removeprefix("Value error, "))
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
        kinds = {get_args(c.model_fields["kind"].annotation)[0]: c for c in get_args(AnyCorpus)}
        return kinds[path[2]]
    if path[0] == "embedding_models" or path[:2] == ["judges", "llms"] != path:
        return LanguageModel if path[0] == "judges" else EmbeddingModel
    return type(Config.model_fields[path[0]].default)
