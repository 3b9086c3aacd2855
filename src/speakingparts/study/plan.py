"""A config, resolved against the files that are really there."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.characters.casts.tmdb import CACHE_FOLDER, has_expired
from speakingparts.config.corpora import AnyCorpus
from speakingparts.config.plugins import import_object
from speakingparts.config.schema import CORPORA, Config, validate
from speakingparts.files.atomic import write_text
from speakingparts.files.folders import files_in, find_works
from speakingparts.files.formats import TABLE_SUFFIXES
from speakingparts.model import Kind, Method
from speakingparts.readers.registry import Registry, passed_over
from speakingparts.study.corpora import PresentCorpus, shard, subjects_of
from speakingparts.study.given import STATE, GivenFiles
from speakingparts.study.results_folder import DOWNLOADED, FILMS, OPINIONS, SERIES, check_inputs
from speakingparts.study.staleness import job_settings

# Embedding a byte takes about this many times as long as parsing one.
_COST_OF_EMBEDDING = 4


class Plan:
    """What a run of the workflow will do."""

    def __init__(
        self, values: Mapping[str, Any], sample: Path, given: GivenFiles | None = None
    ) -> None:
        self._given = given or GivenFiles()
        self.config: Config = validate(values)
        self.models = {model.folder: model for model in self.config.embedding_models}
        self.corpora: dict[str, PresentCorpus] = {}
        self.absences: list[str] = []
        self._registry = Registry(
            map(import_object, self.config.readers), self.config.novels.folders
        )
        data_dir = Path(self.config.data_dir).expanduser()
        for corpus in self.config.corpora:
            self._add(corpus, sample if corpus.sample else data_dir)
        subjects = (one for corpus in self.corpora.values() for one in subjects_of(corpus))
        self.subjects = {subject.name: subject for subject in subjects}
        self.absences += [*self._absent_voices(), *self._unlisted()]
        self.name_tables = self._given.names(*self.config.present_name_tables())
        tables = [data_dir / name for name in self.config.name_tables]
        self.missing_name_tables = [table.name for table in tables if not table.exists()]
        check_inputs(self.inputs())

    def of_kind(self, kind: Kind) -> list[str]:
        """Return the names of the present corpora of a kind."""
        return [name for name, corpus in self.corpora.items() if corpus.config.kind == kind]

    def corpus_of(self, name: str) -> PresentCorpus:
        """Return a corpus by its name, or by the name of one of its subjects."""
        return self.corpora[self.subjects[name].corpus if name in self.subjects else name]

    def settings(self, parts: Iterable[str], wildcards: Mapping[str, str]) -> dict[str, Any]:
        """Return these parts of the config, for the job with these wildcards."""
        values = dict(wildcards.items())
        corpus = self.corpus_of(values["corpus"]).config if "corpus" in values else None
        return job_settings(self.config, parts, values, corpus)

    def parsing_inputs(self, name: str, shard: str) -> dict[str, list[str]]:
        """Return a shard's texts, and the other files that can change how they are parsed."""
        corpus, model = self.corpora[name], self.config.novels.speaker_model
        inputs = {"texts": corpus.texts(shard)}
        if "novels" in corpus.config.parsed_with:
            inputs["models"] = [*self.annotator, *self._given.names(model)]
            inputs["characters"] = corpus.optional("characters")  # aliases change who speaks
        return inputs

    def series(self, name: str, method: str) -> list[str]:
        """Return the file of what a corpus's works show of one another, if the method pools them.

        Without it, a shard's results do not depend on the other shards.
        """
        step = self.config.pipelines.swaps(Method(method)).get("series", method)
        if step in ("keep_apart", Method.PUBLISHED):
            return []
        return [SERIES.format(corpus=self.corpus_of(name).config.name, method=method)]

    def about_genders(self, corpus: PresentCorpus) -> dict[str, list[str]]:
        """Return the files, besides its texts, from which a corpus's genders are inferred.

        The sample does without tables of names, so that its results are the same everywhere.
        """
        is_films = corpus.config.kind == Kind.SCREENPLAY
        return {
            "name_tables": [] if corpus.config.sample else self.name_tables,
            "films": [FILMS.format(corpus=corpus.config.name)] if is_films else [],
        }

    def about_characters(self, corpus: PresentCorpus) -> dict[str, list[str]]:
        """Return those, and the user's corrections and edits."""
        own = {key: corpus.optional(key) for key in ("characters", "edits")}
        return self.about_genders(corpus) | own

    def expiry_of_casts(self, corpus: PresentCorpus) -> str:
        """Return a stamp that changes whenever answers of TMDB's have become too old to keep."""
        if not self.config.film_sources.tmdb or corpus.config.sample:
            return ""
        name = corpus.config.name
        kept = [Path(FILMS.format(corpus=name)), *(self.config.cache / CACHE_FOLDER).glob("*.json")]
        expired = [file.stat().st_mtime for file in kept if file.exists() and has_expired(file)]
        # The stamp outlives the expired files, or their going would rerun the job once more.
        stamp = STATE / "expired" / name
        if expired:
            write_text(stamp, str(max(expired)))
        return stamp.read_text("utf-8") if stamp.exists() else ""

    @property
    def annotator(self) -> list[str]:
        """The sign that the novels' annotator is downloaded, if it has to be."""
        return [DOWNLOADED.format(model="annotator")] if "annotator" in self.downloads else []

    @property
    def main_corpora(self) -> list[PresentCorpus]:
        """All but the sample, unless that is all there is."""
        corpora = list(self.corpora.values())
        return [corpus for corpus in corpora if not corpus.config.sample] or corpora

    @property
    def main_subjects(self) -> list[str]:
        """All but the sample, unless that is all there is."""
        real = [name for name, one in self.subjects.items() if not one.sample]
        return real or list(self.subjects)

    def trials(self, subjects: Iterable[str]) -> list[dict[str, Any]]:
        """Describe each subject under each model, in the order of Snakemake's `expand`."""
        return [
            {
                "corpus": name,
                "model": model,
                "title": self.subjects[name].title,
                "reproduces": self.subjects[name].reproduces,
                "interpretations": self.interpretations(name, model),
            }
            for name in subjects
            for model in self.models
        ]

    @property
    def main_series(self) -> list[str]:
        """Those on which the paper's claims are tested. Single works are, if there is no series."""
        main = self.main_subjects
        return [name for name in main if not self.subjects[name].work] or main

    def embedding_shards(self, subject: str) -> dict[str, Any]:
        """Return the wildcards of the jobs that share the embedding of a subject's lines."""
        cost = self.subjects[subject].size * _COST_OF_EMBEDDING
        count = max(math.ceil(cost / (self.config.shard_megabytes * 2**20)), 1)
        return {"shard": range(count), "shards": count}

    def interpretations(self, subject: str, model: str) -> list[list[Any]]:
        """Return the numbers of components, each with its words."""
        by_model = self.subjects[subject].interpretations
        return sorted(map(list, by_model.get(self.models[model].name, {}).items()))

    def llms(self, subject: str) -> dict[str, LanguageModel]:
        """Return a subject's judges. Nobody pays for the sample unless it is all there is."""
        llms = self.config.judges.llms
        return {llm.name: llm for llm in llms if subject in (llm.corpora or self.main_subjects)}

    @property
    def read_twice(self) -> list[str]:
        """The corpora that have a second reader. The sample has one only if it is all there is."""
        if self.config.second_reader is None:
            return []
        chosen = self.config.second_reader.corpora or [c.config.name for c in self.main_corpora]
        return [name for name in self.corpora if name in chosen]

    def opinions(self, name: str, method: str) -> list[str]:
        """Return the file of a second reader's rulings, if any. The papers' method has none."""
        is_asked = method == Method.BEST and name in self.read_twice
        return [OPINIONS.format(corpus=name)] if is_asked else []

    def sheets(self, subject: str) -> list[str]:
        """Return the sheets that people have filled in."""
        folder = Path(self.config.judges.answers_dir, subject)
        found = files_in(folder, TABLE_SUFFIXES - {".jsonl"})
        return self._given.names(*find_works(found, TABLE_SUFFIXES))

    @cached_property
    def downloads(self) -> dict[str, tuple[str, dict[str, Any]]]:
        """Each pretrained model that the run needs: its use, and the settings that name it."""
        models = {name: ("embedding", self.models[name].model_dump()) for name in self.models}
        has_groups = any(corpus.config.has_voices_of_groups for corpus in self.corpora.values())
        models = models if self.subjects or has_groups else {}
        for llm in (llm for subject in self.subjects for llm in self.llms(subject).values()):
            if llm.local:
                models[f"judge.{llm.name}"] = "judge", llm.model_dump()
        if (reader := self.config.second_reader) and reader.local and self.read_twice:
            models["second_reader"] = "judge", {"model": reader.model}
        has_prose = any("novels" in one.config.parsed_with for one in self.corpora.values())
        if has_prose and self.config.novels.annotator != "builtin":
            models["annotator"] = "annotator", self.config.novels.model_dump(mode="json")
        return models

    def model_folders(self, model: str) -> list[str]:
        """Return the user's folder for one of the `downloads`, if it is not a name on the hub."""
        use, settings = self.downloads[model]
        if use == "annotator":
            key = "stanza_dir" if settings["annotator"] == "stanza" else "ner_model"
        else:
            key = "name" if use == "embedding" else "model"
        folder = Path(settings[key]).expanduser() if settings[key] else None
        return self._given.names(folder) if folder and folder.is_dir() else []

    def inputs(self) -> list[str]:
        """Return every file or folder of the user's that results depend on."""
        paths = self._given.names(*self.config.named_files(), *self.config.film_sources.databases)
        paths += (folder for model in self.downloads for folder in self.model_folders(model))
        for corpus in self.corpora.values():
            paths += self._given.names(*corpus.files)
            paths += (path for key in corpus.config.optional_files for path in corpus.optional(key))
        paths += (sheet for subject in self.subjects for sheet in self.sheets(subject))
        return list(dict.fromkeys(paths))

    def _add(self, corpus: AnyCorpus, root: Path) -> None:
        path = root / corpus.path
        self._registry.of_kind(corpus.kind)  # a mistyped kind is an error, also without the corpus
        # A download that failed leaves an empty folder, which must not stop the next one.
        if not path.exists() or (path.is_dir() and not any(path.glob("[!.]*"))):
            fetch = ", as the target fetch does" if corpus.name in CORPORA else ""
            self.absences.append(
                f"{corpus.title or corpus.name} is absent. To include it, put {corpus.path} "
                f"under data_dir{fetch}."
            )
            return
        paths = [path / file for file in corpus.files] or [path]
        in_use = [root / name for name in corpus.named_by(*corpus.optional_files)]
        files = self._registry.find_files(paths, corpus.kind, in_use=in_use)
        self.corpora[corpus.name] = PresentCorpus(
            corpus, root, shard(files, self.config.shard_megabytes), self._given
        )

    def _unlisted(self) -> Iterator[str]:
        """Where corpora list their `files`, tell of those in the folder that none of them has."""
        corpora = self.corpora.values()
        tables = (c.root / n for c in corpora for n in c.config.named_by(*c.config.optional_files))
        known = [*tables, *(file for corpus in corpora for file in corpus.files)]
        folders = {corpus.root / corpus.config.path for corpus in corpora if corpus.config.files}
        for folder in folders:
            yield from passed_over(folder, known, "No corpus lists them under `files`")

    def _absent_voices(self) -> Iterator[str]:
        found = {(subject.corpus, subject.work) for subject in self.subjects.values()}
        for name, corpus in self.corpora.items():
            for work in getattr(corpus.config, "voices_of", ()) if corpus.config.voices else ():
                if (name, work) not in found:
                    yield f"{name} has no work called {work}, so its voices are not compared."
