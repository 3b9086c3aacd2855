"""Whose voices a study compares: each series, and single screenplays and novels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from speakingparts.config.schema import AnyCorpus, Series
from speakingparts.files.folders import work_name
from speakingparts.model import Method


@dataclass(frozen=True)
class Subject:
    """One comparison of voices. `work` is empty for a whole series."""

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


def subjects_of(corpus: AnyCorpus, shards: Mapping[str, Sequence[Path]]) -> Iterator[Subject]:
    """Yield the series itself, or those works of `voices_of` that are there."""
    title = corpus.title or corpus.name
    if isinstance(corpus, Series):
        size = sum(file.stat().st_size for files in shards.values() for file in files)
        yield Subject(
            *(corpus.name, title, corpus.name, Method.PUBLISHED, list(shards), size, corpus.sample),
            reproduces=corpus.reproduces,
            speakers=corpus.speakers,
            curve_pairs=corpus.curve_pairs,
            quiz_pairs=corpus.quiz_pairs or corpus.curve_pairs,
            interpretations=corpus.interpretations,
        )
        return
    for shard, files in shards.items() if corpus.voices_of else ():
        for work in sorted(set(map(work_name, files)).intersection(corpus.voices_of)):
            name = corpus.name + "-" + re.sub(r"\W+", "-", work)
            place = (corpus.name, Method.BEST, [shard], 0, corpus.sample)
            yield Subject(name, f"{work} in {title}", *place, work=work)
