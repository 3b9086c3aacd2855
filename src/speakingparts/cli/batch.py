"""From files to verdicts for the command line, on every core when there are many."""

import os
import signal
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from speakingparts.bechdel.p_pass import load_pass_model
from speakingparts.bechdel.rows import Rows
from speakingparts.bechdel.scoring import score_all
from speakingparts.files.folders import read_each, work_name
from speakingparts.characters.casts.lookup import look_up_films
from speakingparts.characters.casts.sources import open_sources
from speakingparts.characters.sources import GenderSources, load_sources
from speakingparts.machine import available_cores, progress
from speakingparts.model import Kind, Method, Work
from speakingparts.reading import read_work
from speakingparts.config.schema import Config, read_config

# Below this many bytes, starting processes costs more than it saves.
_LEAST_BYTES_TO_SHARE = 2_000_000


@dataclass(frozen=True)
class Scorer:
    """Everything needed to take one file to its rows."""

    kind: Kind | None
    method: Method
    config: Config
    sources: GenderSources
    cache: Path
    in_detail: bool = True

    def __call__(self, file: Path) -> Rows:
        model = load_pass_model(self.config.p_pass_model)
        works = read_each([file], self.read)
        return score_all(works, self.sources, self.config.rules, model, self.in_detail)

    def read(self, file: Path) -> Work:
        config = self.config
        return read_work(
            file,
            self.kind,
            self.method,
            self.sources.corrections,
            config.screenplays,
            config.novels,
            self.cache,
        )


def prepare(
    files: Sequence[Path],
    kind: Kind | None,
    method: Method,
    config_file: Path | None,
    films: Sequence[Path],
    casts: Sequence[Path],
    characters: Sequence[Path],
) -> Scorer:
    """Read the config and the tables, and look the films up."""
    config = read_config(config_file) if config_file else Config()
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "speakingparts")
    cache = Path(config.cache_dir) if "cache_dir" in config.model_fields_set else user_cache
    records = look_up_films(
        map(work_name, files), open_sources(films, casts, config.film_sources, cache)
    )
    tables = [path for name in config.name_tables if (path := Path(config.data_dir, name)).exists()]
    sources = load_sources(config.gender, tables, (), characters)
    return Scorer(
        kind, method, config, replace(sources, casts={w: r.cast for w, r in records.items()}), cache
    )


def score_files(files: Sequence[Path], scorer: Scorer, in_detail: bool) -> Rows:
    """Return the rows of all files, in their order."""
    scorer = replace(scorer, in_detail=in_detail)
    if len(files) == 1:
        return scorer(files[0])
    workers = min(available_cores(), len(files))
    if workers == 1 or sum(file.stat().st_size for file in files) < _LEAST_BYTES_TO_SHARE:
        return _joined(map(scorer, files), len(files))
    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(scorer,)) as pool:
        try:
            return _joined(pool.map(_score_in_worker, files), len(files))
        finally:
            pool.shutdown(cancel_futures=True)


# A worker gets the scorer once, because it holds the name dictionary.
_WORKER: list[Scorer] = []


def _start_worker(scorer: Scorer) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool, without tracebacks
    _WORKER.append(scorer)


def _score_in_worker(file: Path) -> Rows:
    return _WORKER[0](file)


def _joined(parts: Iterable[Rows], count: int) -> Rows:
    rows = Rows()
    for part in progress(parts, "Scoring", "works", count):
        rows.extend(part)
    return rows
