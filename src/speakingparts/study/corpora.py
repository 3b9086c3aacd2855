"""A study's corpora as they are on disk: their files in shards, and whose voices are compared."""

import math
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from speakingparts.bechdel.episodes import seasons_by_folder
from speakingparts.bechdel.shows import show_folders_by_work
from speakingparts.config.corpora import AnyCorpus, SeriesCorpus
from speakingparts.files.folders import work_name
from speakingparts.model import Kind, Method
from speakingparts.study.given import GivenFiles
from speakingparts.study.results_folder import shard_file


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
        return self.given.names(*self.shards[shard])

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
    def is_a_series(self) -> bool:
        return self.config.kind == Kind.TRANSCRIPT or self.has_scripts_as_episodes

    @property
    def seasons_table(self) -> list[str]:
        """The table that may give the seasons of its episodes, if it is a series."""
        return self.table if self.is_a_series else []

    @cached_property
    def seasons_by_folder(self) -> dict[str, int]:
        return seasons_by_folder(self.files)

    @cached_property
    def show_folders(self) -> dict[str, str]:
        return show_folders_by_work(self.files)

    def outline(self) -> dict[str, Any]:
        """Return what a job that is given the files of several corpora needs to tell them apart."""
        return {
            "name": self.config.name,
            "title": self.title,
            "shards": len(self.shards),
            "has_characters": bool(self.optional("characters")),
            "group_by": self.config.group_by,
        }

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


def shard(files: Sequence[Path], megabytes: int) -> dict[str, list[Path]]:
    """Group files by a hash of their name, so that a new or edited file dirties one shard.

    The number of shards is the nearest power of two, which changes only when the corpus doubles.
    """
    size = megabytes_of(files) / megabytes
    count = 2 ** round(math.log2(max(size, 1)))
    shards = defaultdict(list)
    for file in files:
        shards[f"{zlib.crc32(os.fsencode(file.stem)) % count:03}"].append(file)
    return dict(sorted(shards.items()))


def megabytes_of(files: Iterable[Path | str]) -> float:
    """Return the size of those of the files that are there already."""
    size = 0
    for file in files:
        with suppress(FileNotFoundError):
            size += Path(file).stat().st_size
    return size / 2**20


@dataclass(frozen=True)
class Subject:
    """One comparison of voices. `work` is empty for a whole series.

    `method` is the preset that reads it, and `size` the bytes that decide how embedding is shared.
    """

    name: str
    title: str
    corpus: str
    method: Method
    shards: Sequence[str]
    size: int
    sample: bool
    work: str = ""
    reproduces: str | None = None
    speakers: Sequence[str] = ()
    curve_pairs: Sequence[tuple[str, str]] = ()
    quiz_pairs: Sequence[tuple[str, str]] = ()
    interpretations: Mapping[str, Mapping[int, str]] = field(default_factory=dict)

    @property
    def works(self) -> list[str]:
        return [shard_file(self.corpus, self.method, shard, "works") for shard in self.shards]

    @property
    def turns(self) -> list[str]:
        return [shard_file(self.corpus, self.method, shard, "turns") for shard in self.shards]


def subjects_of(present: PresentCorpus) -> Iterator[Subject]:
    """Yield the series itself, or those works of `voices_of` that are there."""
    corpus, shards = present.config, present.shards
    if not corpus.voices:
        return
    if isinstance(corpus, SeriesCorpus):
        yield Subject(
            name=corpus.name,
            title=present.title,
            corpus=corpus.name,
            method=Method.PUBLISHED,
            shards=list(shards),
            size=sum(file.stat().st_size for file in present.files),
            sample=corpus.sample,
            reproduces=corpus.reproduces,
            speakers=corpus.speakers,
            curve_pairs=corpus.curve_pairs,
            quiz_pairs=corpus.quiz_pairs or corpus.curve_pairs,
            interpretations=corpus.interpretations,
        )
        return
    for shard, files in shards.items() if corpus.voices_of else ():
        for work in sorted(set(map(work_name, files)).intersection(corpus.voices_of)):
            yield Subject(
                name=corpus.name + "-" + re.sub(r"\W+", "-", work),
                title=f"{work} in {present.title}",
                corpus=corpus.name,
                method=Method.BEST,
                shards=[shard],
                size=0,
                sample=corpus.sample,
                work=work,
            )
