"""A config, resolved against the files that are really there."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from speakingparts.config.fetching import CORPORA
from speakingparts.config.judges import LanguageModel
from speakingparts.config.schema import AnyCorpus, Config, validate
from speakingparts.files.folders import (
    TABLE_SUFFIXES,
    TEXT_SUFFIXES,
    TRANSCRIPT_SUFFIXES,
    files_in,
    find_works,
    work_name,
)
from speakingparts.model import Kind
from speakingparts.study.shards import shard
from speakingparts.study.subjects import subjects_of

# Embedding a byte takes about this many times as long as parsing one.
_COST_OF_EMBEDDING = 4


@dataclass(frozen=True)
class PresentCorpus:
    """A corpus that was found, with the folder that its paths start from."""

    config: AnyCorpus
    root: Path
    shards: Mapping[str, list[Path]]

    @cached_property
    def files(self) -> list[Path]:
        return sorted((file for files in self.shards.values() for file in files), key=str)

    @property
    def table(self) -> list[str]:
        """The table about its works, if it has one."""
        return self.optional("metadata") or self.optional("films") or self.optional("expected")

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
        name = getattr(self.config, key)
        return next((file for file in self.files if work_name(file) == name), self.files[0])

    def _listed(self, key: str) -> list[str]:
        value = getattr(self.config, key, None)
        return list(value.values()) if isinstance(value, dict) else [value] if value else []


class Plan:
    """What a run of the workflow will do."""

    def __init__(self, values: Mapping[str, Any], sample: Path) -> None:
        self.config: Config = validate(values)
        self.models = {model.folder: model for model in self.config.embedding_models}
        self.corpora: dict[str, PresentCorpus] = {}
        self.absences: list[str] = []
        data_dir = Path(self.config.data_dir).expanduser()
        for corpus in self.config.corpora:
            self._add(corpus, sample if corpus.sample else data_dir)
        self.subjects = {
            subject.name: subject
            for corpus in self.corpora.values()
            for subject in subjects_of(corpus.config, corpus.shards)
        }
        self.absences += self._absent_voices()
        tables = [data_dir / name for name in self.config.name_tables]
        self.name_tables = [str(table) for table in tables if table.exists()]
        self.missing_name_tables = [table.name for table in tables if not table.exists()]

    def of_kind(self, *kinds: Kind) -> list[str]:
        """Return the names of the present corpora of these kinds."""
        return [name for name, corpus in self.corpora.items() if corpus.config.kind in kinds]

    def settings(self, section: str) -> dict[str, Any]:
        """Return a section of the config as plain values, which Snakemake can compare."""
        return getattr(self.config, section).model_dump(mode="json")

    def embedding_shards(self, subject: str) -> int:
        """Return how many jobs share the embedding of a subject's lines."""
        cost = self.subjects[subject].size * _COST_OF_EMBEDDING
        return max(math.ceil(cost / (self.config.shard_megabytes * 2**20)), 1)

    def llms(self, subject: str) -> dict[str, LanguageModel]:
        """Return a subject's judges. Nobody pays for the sample unless it is all there is."""
        real = [name for name, one in self.subjects.items() if not one.sample] or self.subjects
        return {
            llm.name: llm for llm in self.config.judges.llms if subject in (llm.corpora or real)
        }

    def sheets(self, subject: str) -> list[str]:
        """Return the sheets that people have filled in."""
        folder = Path(self.config.judges.answers_dir, subject)
        found = files_in(folder, TABLE_SUFFIXES - {".jsonl"})
        return [str(file) for file in find_works(found, TABLE_SUFFIXES)]

    @cached_property
    def downloads(self) -> dict[str, tuple[str, dict[str, Any]]]:
        """Each pretrained model that the run needs: its use, and the settings that name it."""
        models = {name: ("embedding", self.models[name].model_dump()) for name in self.models}
        models = models if self.subjects else {}
        for llm in (llm for subject in self.subjects for llm in self.llms(subject).values()):
            if llm.local:
                models[f"judge.{llm.name}"] = "judge", llm.model_dump()
        if self.of_kind(Kind.NOVEL) and self.config.novels.annotator != "builtin":
            models["annotator"] = "annotator", self.settings("novels")
        return models

    def inputs(self) -> list[str]:
        """Return every file or folder of the user's that results depend on."""
        paths = [*self.name_tables, self.config.p_pass_model, self.config.novels.speaker_model]
        for corpus in self.corpora.values():
            paths += map(str, corpus.files)
            paths += (path for key in corpus.config.optional_files for path in corpus.optional(key))
        paths += (sheet for subject in self.subjects for sheet in self.sheets(subject))
        return list(dict.fromkeys(filter(None, paths)))

    def _add(self, corpus: AnyCorpus, root: Path) -> None:
        path = root / corpus.path
        suffixes = TRANSCRIPT_SUFFIXES if corpus.kind is Kind.TRANSCRIPT else TEXT_SUFFIXES
        # A download that failed leaves an empty folder, which must not stop the next one.
        if not path.exists() or (path.is_dir() and not any(path.glob("[!.]*"))):
            fetch = ", as the target fetch does" * (corpus.name in CORPORA)
            self.absences.append(
                f"{corpus.title or corpus.name} is absent. To include it, put {corpus.path} "
                f"under data_dir{fetch}."
            )
            return
        files = find_works([path], suffixes)
        self.corpora[corpus.name] = PresentCorpus(
            corpus, root, shard(files, self.config.shard_megabytes)
        )

    def _absent_voices(self) -> Iterator[str]:
        found = {(subject.corpus, subject.work) for subject in self.subjects.values()}
        for name, corpus in self.corpora.items():
            for work in getattr(corpus.config, "voices_of", ()):
                if (name, work) not in found:
                    yield f"{name} has no work called {work}, so its voices are not compared."
