"""What several stages read from their inputs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from speakingparts.bechdel.results import Result, Results
from speakingparts.characters.casts.facts import Film, FilmRecord
from speakingparts.characters.series import SharedClues, with_shared_clues
from speakingparts.files.store import StoredWorks, load_objects
from speakingparts.model import Unreadable, Work
from speakingparts.study.jobs import Job

if TYPE_CHECKING:
    import pandas as pd

    from speakingparts.pipeline import Pipeline


def pipeline_of(job: Job, method: str) -> "Pipeline":
    """Build a preset with the job's config, and with whichever tables are among its inputs."""
    from speakingparts.pipeline import Pipeline

    name_tables = list(job.input.get("name_tables") or ())
    records = load_records(*job.input.get("films") or ())
    return Pipeline(
        method,
        config=job.config.model_copy(update={"data_dir": ".", "name_tables": name_tables}),
        characters=next(iter(job.input.get("characters") or ()), None),
        edits=next(iter(job.input.get("edits") or ()), None),
        cast={work: record.cast for work, record in records.items()},
    )


def load_records(*paths: str) -> dict[str, FilmRecord]:
    """Read what the stage `look_up_films` found, by work."""
    return dict(load_objects(tuple[str, FilmRecord], *paths))


def load_films(*paths: str) -> dict[str, Film]:
    """The same without the casts."""
    return {work: record.film for work, record in load_records(*paths).items()}


def load_scores(path: str) -> "pd.DataFrame":
    """Read the cells of `scores.csv` as the rule `bechdel_scores` kept them, by work."""
    import pandas as pd

    from speakingparts.report.groups import Group

    (scores,) = (
        one.tables["scores"] for one in load_objects(Group, path) if one.name == "verdicts"
    )
    table = pd.DataFrame(scores.rows, columns=scores.columns).set_index("work")
    return table.astype({"score": float, "p_pass": float})


def pooled(
    works: Iterable[Work | Unreadable], series: str | Iterable[str]
) -> Iterator[Work | Unreadable]:
    """Give each episode what the stage `find_series` found in the others, if it had to run."""
    return map(partial(_with_shared, _load_shared(series)), works)


class PooledWorks(StoredWorks):
    """A shard's works, each pooled when it is asked for."""

    def __init__(self, index: str, turns: str, series: str | Iterable[str]) -> None:
        super().__init__(index, turns)
        self._shared = _load_shared(series)

    def __getitem__(self, number: Any) -> Any:
        return _with_shared(self._shared, super().__getitem__(number))


class GenderedWorks(PooledWorks):
    """The same with what the rule `gender_tables` found, which it stored for the whole corpus."""

    def __init__(
        self, index: str, turns: str, series: str | Iterable[str], genders: Sequence[str]
    ) -> None:
        super().__init__(index, turns, series)
        self._settled = StoredWorks(*genders)

    def __getitem__(self, number: Any) -> Any:
        settled = self._settled[self._settled.names.index(self.names[number])]
        if isinstance(settled, Unreadable) or settled.turns:
            return settled
        parsed = super().__getitem__(number)
        return replace(settled, turns=parsed.turns, unspoken=parsed.unspoken)


def _load_shared(series: str | Iterable[str]) -> dict[str, SharedClues]:
    files = [series] if isinstance(series, str) else series
    return dict(load_objects(tuple[str, SharedClues], *files))


def _with_shared(shared: Mapping[str, SharedClues], work: Work | Unreadable) -> Work | Unreadable:
    if isinstance(work, Work) and work.name in shared:
        return with_shared_clues(work, shared[work.name])
    return work


def load_results(shards: Iterable[str]) -> Results:
    """Join shards in the order of their works, whichever shard each fell into."""
    results = load_objects(Result | Unreadable, *shards)
    return Results(sorted(results, key=lambda result: result.name))
