"""A config, resolved against the files that are really there."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speakingparts.files.folders import TEXT_SUFFIXES, TRANSCRIPT_SUFFIXES, find_works
from speakingparts.model import Kind
from speakingparts.study.config import AnyCorpus, Config, model_folder, validate
from speakingparts.study.shards import shard


@dataclass(frozen=True)
class PresentCorpus:
    """A corpus that was found, with the folder that its paths start from."""

    config: AnyCorpus
    root: Path
    shards: Mapping[str, list[Path]]

    @property
    def files(self) -> list[Path]:
        return sorted(file for files in self.shards.values() for file in files)

    def optional(self, key: str) -> list[str]:
        """Return those files of an optional key that exist."""
        return [str(self.root / name) for name in self._listed(key) if (self.root / name).exists()]

    def by_work(self, key: str) -> dict[str, str]:
        """Return the existing files of a key that has one for each work."""
        paths = {work: self.root / name for work, name in getattr(self.config, key).items()}
        return {work: str(path) for work, path in paths.items() if path.exists()}

    def missing(self) -> list[str]:
        """Return the optional files that are configured and absent."""
        names = (name for key in self.config.optional_files for name in self._listed(key))
        return list(dict.fromkeys(name for name in names if not (self.root / name).exists()))

    def example(self, key: str) -> Path:
        """Return the file of the work that a key names, or else the corpus's first."""
        by_name = {file.stem: file for file in self.files}
        name = getattr(self.config, key)
        return by_name.get(name) or self.files[0]

    def _listed(self, key: str) -> list[str]:
        value = getattr(self.config, key, None)
        return list(value.values()) if isinstance(value, dict) else [value] if value else []


class Plan:
    """What a run of the workflow will do."""

    def __init__(self, values: Mapping[str, Any], sample: Path) -> None:
        self.config: Config = validate(values)
        self.models = {model_folder(model): model for model in self.config.embedding_models}
        self.corpora: dict[str, PresentCorpus] = {}
        self.absences: list[str] = []
        data_dir = Path(self.config.data_dir).expanduser()
        for corpus in self.config.corpora:
            self._add(corpus, sample if corpus.sample else data_dir)
        tables = [data_dir / name for name in self.config.name_tables]
        self.name_tables = [str(table) for table in tables if table.exists()]
        self.missing_name_tables = [table.name for table in tables if not table.exists()]

    def of_kind(self, *kinds: Kind) -> list[str]:
        """Return the names of the present corpora of these kinds."""
        return [name for name, corpus in self.corpora.items() if corpus.config.kind in kinds]

    def settings(self, section: str) -> dict[str, Any]:
        """Return a section of the config as plain values, which Snakemake can compare."""
        return getattr(self.config, section).model_dump(mode="json")

    def _add(self, corpus: AnyCorpus, root: Path) -> None:
        path = root / corpus.path
        if not path.exists():
            self.absences.append(
                f"{corpus.title or corpus.name} is absent. To include it, put {corpus.path} "
                "under data_dir (docs/data.md says where to get it)."
            )
            return
        suffixes = TRANSCRIPT_SUFFIXES if corpus.kind is Kind.TRANSCRIPT else TEXT_SUFFIXES
        files = find_works([path], suffixes)
        self.corpora[corpus.name] = PresentCorpus(
            corpus, root, shard(files, self.config.shard_megabytes)
        )
