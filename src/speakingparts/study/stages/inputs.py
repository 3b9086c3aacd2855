"""What several stages read from their inputs."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from speakingparts.bechdel.results import Result, Results
from speakingparts.characters.casts.facts import Film, FilmRecord
from speakingparts.characters.series import SharedClues, with_shared_clues
from speakingparts.files.store import StoredWorks, load_objects, load_readable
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
        characters=job.optional("characters"),
        edits=job.optional("edits"),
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


def identified_works(
    job: Job, pipeline: "Pipeline", only: Container[str] | None = None
) -> Iterator[Work]:
    """Yield the job's readable works, or those of some names, with their genders."""
    shared = _shared_clues(job.input.series)
    for work in load_readable(job.input.works, job.input.turns, only):
        yield pipeline.identify(work, shared.get(work.name))


def _shared_clues(series: Iterable[str]) -> dict[str, SharedClues]:
    """Read what `find_series` found, if it had to run."""
    return dict(load_objects(tuple[str, SharedClues], *series))


class PooledWorks(StoredWorks):
    """A shard's works, each pooled when it is asked for."""

    def __init__(self, index: str, turns: str, series: Iterable[str]) -> None:
        super().__init__(index, turns)
        self._shared = _shared_clues(series)

    def __getitem__(self, number: Any) -> Any:
        work = super().__getitem__(number)
        shared = self._shared.get(work.name) if isinstance(work, Work) else None
        return with_shared_clues(work, shared) if shared else work


class GenderedWorks(StoredWorks):
    """A shard's works as the rule `gender_tables` settled them, pooled already, for the corpus."""

    def __init__(self, index: str, turns: str, genders: Sequence[str]) -> None:
        super().__init__(index, turns)
        self._settled = StoredWorks(*genders)

    def __getitem__(self, number: Any) -> Any:
        settled = self._settled[self._settled.names.index(self.names[number])]
        if isinstance(settled, Unreadable) or settled.turns:
            return settled
        parsed = super().__getitem__(number)
        return replace(settled, turns=parsed.turns, unspoken=parsed.unspoken)


def load_results(shards: Iterable[str]) -> Results:
    """Join shards in the order of their works, whichever shard each fell into."""
    results = load_objects(Result | Unreadable, *shards)
    return Results(sorted(results, key=lambda result: result.name))
