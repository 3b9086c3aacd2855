"""Whose voices a study compares: each series, and single screenplays and novels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from speakingparts.config.corpora import AnyCorpus, SeriesCorpus
from speakingparts.files.folders import work_name
from speakingparts.model import Method
from speakingparts.study.paths import shard_file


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


def subjects_of(corpus: AnyCorpus, shards: Mapping[str, Sequence[Path]]) -> Iterator[Subject]:
    """Yield the series itself, or those works of `voices_of` that are there."""
    title = corpus.title or corpus.name
    if isinstance(corpus, SeriesCorpus):
        size = sum(file.stat().st_size for files in shards.values() for file in files)
        yield Subject(
            name=corpus.name,
            title=title,
            corpus=corpus.name,
            method=Method.PUBLISHED,
            shards=list(shards),
            size=size,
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
                title=f"{work} in {title}",
                corpus=corpus.name,
                method=Method.BEST,
                shards=[shard],
                size=0,
                sample=corpus.sample,
                work=work,
            )
