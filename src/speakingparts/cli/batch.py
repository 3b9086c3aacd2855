"""From files to verdicts for the command line, on every core when there are many."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from speakingparts.bechdel.p_pass import load_pass_model
from speakingparts.bechdel.rows import Rows
from speakingparts.bechdel.scoring import score_all
from speakingparts.files.folders import read_each
from speakingparts.films.lookup import look_up_films
from speakingparts.films.sources import open_sources
from speakingparts.gender.sources import GenderSources, load_sources
from speakingparts.model import Kind, Method, Work
from speakingparts.reading import read_work
from speakingparts.study.config import Config, read_config
from speakingparts.study.jobs import available_cores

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

    def __call__(self, file: Path) -> Rows:
        model = load_pass_model(self.config.p_pass_model)
        return score_all(read_each([file], self._read), self.sources, self.config.rules, model)

    def _read(self, file: Path) -> Work:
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
        (f.stem for f in files), open_sources(films, casts, config.film_sources, cache)
    )
    tables = [path for name in config.name_tables if (path := Path(config.data_dir, name)).exists()]
    sources = load_sources(config.gender, tables, (), characters)
    return Scorer(
        kind, method, config, replace(sources, casts={w: r.cast for w, r in records.items()}), cache
    )


def score_files(files: Sequence[Path], scorer: Scorer) -> Rows:
    """Return the rows of all files, in their order."""
    workers = min(available_cores(), len(files))
    if workers == 1 or sum(file.stat().st_size for file in files) < _LEAST_BYTES_TO_SHARE:
        return _joined(map(scorer, files))
    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(scorer,)) as pool:
        return _joined(pool.map(_score_in_worker, files))


# A worker gets the scorer once, because it holds the name dictionary.
_WORKER: list[Scorer] = []


def _start_worker(scorer: Scorer) -> None:
    _WORKER.append(scorer)


def _score_in_worker(file: Path) -> Rows:
    return _WORKER[0](file)


def _joined(parts: Iterable[Rows]) -> Rows:
    rows = Rows()
    for part in parts:
        rows.scores += part.scores
        rows.characters += part.characters
        rows.exchanges += part.exchanges
    return rows
