"""A corpus of the config, with the files that it really has."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from speakingparts.bechdel.episodes import seasons_by_folder
from speakingparts.bechdel.shows import show_folders_by_work
from speakingparts.config.corpora import AnyCorpus
from speakingparts.files.folders import work_name
from speakingparts.model import Kind
from speakingparts.study.given import GivenFiles
from speakingparts.study.paths import shard_file


@dataclass(frozen=True)
class PresentCorpus:
    """A corpus that was found, with the folder that its paths start from.

    Its methods return files under the names that rules take as inputs.
    """

    config: AnyCorpus
    root: Path
    shards: Mapping[str, list[Path]]
    given: GivenFiles

    @cached_property
    def files(self) -> list[Path]:
        return sorted((file for files in self.shards.values() for file in files), key=str)

    @property
    def title(self) -> str:
        return self.config.title or self.config.name

    @property
    def work_names(self) -> list[str]:
        return [work_name(file) for file in self.files]

    def texts(self, shard: str) -> list[str]:
        return [self.given.name(file) for file in self.shards[shard]]

    def stage_files(self, table: str, method: str) -> list[str]:
        """Return one table of each shard."""
        return [shard_file(self.config.name, method, shard, table) for shard in self.shards]

    @property
    def table(self) -> list[str]:
        """The table about its works, if it has one."""
        return self.optional("metadata") or self.optional("films") or self.optional("expected")

    @property
    def has_scripts_as_episodes(self) -> bool:
        return getattr(self.config, "series", False)

    @property
    def seasons_table(self) -> list[str]:
        """The table that may give the seasons of its episodes, if it is a series."""
        is_series = self.config.kind == Kind.TRANSCRIPT or self.has_scripts_as_episodes
        return self.table if is_series else []

    @cached_property
    def seasons_by_folder(self) -> dict[str, int]:
        return seasons_by_folder(self.files)

    @cached_property
    def show_folders(self) -> dict[str, str]:
        return show_folders_by_work(self.files)

    def optional(self, key: str) -> list[str]:
        """Return those files of an optional key that exist."""
        paths = (self.root / name for name in self.config.named_by(key))
        return [self.given.name(path) for path in paths if path.exists()]

    def by_work(self, key: str) -> dict[str, str]:
        """Return the existing files of a key that has one for each work."""
        paths = {work: self.root / name for work, name in getattr(self.config, key).items()}
        return {work: str(path) for work, path in paths.items() if path.exists()}

    def missing(self) -> list[str]:
        """Return the optional files that are configured and absent."""
        names = self.config.named_by(*self.config.optional_files)
        return list(dict.fromkeys(name for name in names if not (self.root / name).exists()))

    def example(self, key: str = "") -> str:
        """Return the file of the work that a key names, or else the corpus's first."""
        return self.given.name(self.files[self.work_names.index(self.example_name(key))])

    def example_name(self, key: str) -> str:
        """Return that work's name."""
        name, names = getattr(self.config, key, ""), self.work_names
        return name if name in names else names[0]
