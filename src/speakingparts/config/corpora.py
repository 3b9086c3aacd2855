"""The entries of the config's `corpora`, by kind of text."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Discriminator, Field, PositiveInt, Tag, model_validator

from speakingparts.model import Kind
from speakingparts.settings import Name, Settings


class Corpus(Settings):
    """What every corpus has. Its paths are relative to `data_dir`, or to the bundled sample."""

    # The keys that name further files. A run goes on without one that is absent.
    optional_files: ClassVar[tuple[str, ...]] = ("characters", "edits", "metadata")
    # The sections of the config that can change how a work is parsed.
    parsed_with: ClassVar[tuple[str, ...]] = ("screenplays", "novels")

    name: Name
    kind: str
    path: str
    files: list[str] = Field(default_factory=list)
    title: str = ""
    sample: bool = False
    characters: str | None = None
    edits: str | None = None
    metadata: str | None = None
    group_by: list[str] = Field(default_factory=list)
    voices: bool = True
    voices_by: list[str] = Field(default_factory=list)

    @property
    def has_voices_of_groups(self) -> bool:
        return self.voices and bool(self.voices_by)

    def named_by(self, *keys: str) -> list[str]:
        """Return the files that some optional keys name. A key may have one for each work."""
        values = (getattr(self, key, None) for key in keys)
        listed = (value.values() if isinstance(value, dict) else [value] for value in values)
        return [name for names in listed for name in names if name]

    @model_validator(mode="after")
    def _groups_have_their_table(self) -> Self:
        if not self.characters and {by.casefold() for by in self.voices_by} - {"gender"}:
            raise ValueError("voices_by names a column, which needs a table under `characters`")
        return self


class SeriesCorpus(Corpus):
    """Transcripts, whose voices are compared."""

    parsed_with = ()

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
    """Works that each stand alone. Any kind that has no class of its own is one of these."""

    series: bool = False
    voices_of: list[str] = Field(default_factory=list)


class Screenplays(Collection):
    """Scripts, which are scored and compared with viewers' ratings."""

    optional_files = (
        *Collection.optional_files,
        "films",
        "cast",
        "population",
        "line_labels",
        "passages",
        "peers",
    )
    parsed_with = ("screenplays",)

    kind: Literal[Kind.SCREENPLAY]
    reproduces: Literal["thesis-screenplays"] | None = None
    films: str | None = None
    cast: str | None = None
    population: str | None = None
    line_labels: str | None = None
    passages: str | None = None
    tuned_scripts: list[str] = Field(default_factory=list)
    peers: dict[str, str] = Field(default_factory=dict)
    indentation_of: str | None = None
    network_of: str | None = None
    excerpt_of: str | None = None
    excerpt_line: PositiveInt | None = None
    role_excerpt_of: str | None = None
    role_excerpt_line: PositiveInt | None = None


class Novels(Collection):
    """Works of fiction, which are scored and compared with labels."""

    optional_files = (
        *Collection.optional_files,
        "expected",
        "gold_characters",
        "gold_speakers",
        "pdnc",
        "litbank",
        "wild",
        "peers",
    )
    parsed_with = ("novels",)

    kind: Literal[Kind.NOVEL]
    reproduces: Literal["thesis-novels"] | None = None
    expected: str | None = None
    gold_characters: dict[str, str] = Field(default_factory=dict)
    gold_speakers: dict[str, str] = Field(default_factory=dict)
    pdnc: str | None = None
    litbank: str | None = None
    wild: str | None = None
    peers: dict[str, str] = Field(default_factory=dict)


class Plays(Collection):
    """Stage and radio plays."""

    parsed_with = ()

    kind: Literal[Kind.PLAY]


CORPUS_CLASSES: dict[str, type[Corpus]] = {
    Kind.TRANSCRIPT: SeriesCorpus,
    Kind.SCREENPLAY: Screenplays,
    Kind.PLAY: Plays,
    Kind.NOVEL: Novels,
    "other": Collection,
}


def _class_tag(entry: Any) -> str:
    kind = entry.get("kind") if isinstance(entry, dict) else getattr(entry, "kind", None)
    return str(kind) if isinstance(kind, str) and kind in CORPUS_CLASSES else "other"


AnyCorpus = Annotated[
    Annotated[SeriesCorpus, Tag(Kind.TRANSCRIPT.value)]
    | Annotated[Screenplays, Tag(Kind.SCREENPLAY.value)]
    | Annotated[Plays, Tag(Kind.PLAY.value)]
    | Annotated[Novels, Tag(Kind.NOVEL.value)]
    | Annotated[Collection, Tag("other")],
    Discriminator(_class_tag),
]
