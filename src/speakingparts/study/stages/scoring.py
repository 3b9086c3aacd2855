"""Works to their genders, to their results, and to the passages on which those hang."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from speakingparts.batch import map_apart
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.seasons import Seasons, read_seasons
from speakingparts.bechdel.second_reader.passages import Passage, open_passages
from speakingparts.files.store import as_row, load_objects, save_objects, save_rows, save_works
from speakingparts.model import Method, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.report.groups import PlainTable
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import GenderedWorks, PooledWorks, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of

if TYPE_CHECKING:
    from speakingparts.bechdel.second_reader.reader import Opinion

_GENDER_COLUMNS = ("work", "character", "gender", "named", "confidence", "evidence")


def gender_tables(job: Job) -> None:
    """Infer each character's gender (thesis, 3.4 and 4.4). Corrections and edits come later."""
    method = job.wildcards.method
    settle, found = partial(_with_genders, pipeline_of(job, method)), []
    for index, turns in zip(job.input.works, job.input.turns, strict=True):
        works = PooledWorks(index, turns, job.input.series)
        found += map_apart(settle, works, "Genders", _unsettled, workers=1)
    save_works(found, job.output.works, job.output.turns)
    rows = [
        (work.name, one.name, one.gender.value, one.named, one.confidence, one.evidence)
        for work in sorted(found, key=lambda work: work.name)
        if isinstance(work, Work)
        for one in work.characters
    ]
    group = writer_of(job).write(
        "gender_table", {"gender_table": PlainTable(_GENDER_COLUMNS, rows)}
    )
    keep_groups(job, replace(group, tables={}, variant=method))


def _with_genders(pipeline: Pipeline, work: Work | Unreadable) -> Work | Unreadable:
    """Turns that the step has left as they were are not stored a second time."""
    if isinstance(work, Unreadable):
        return work
    settled = pipeline.steps.gender(work, pipeline.casts.of(work.name))
    return replace(settled, turns=(), unspoken=()) if settled.turns == work.turns else settled


def _unsettled(work: Work | Unreadable, reason: str) -> Unreadable:
    return Unreadable(work.name, reason)


def score_works(job: Job) -> None:
    """Score a shard. Only the results of `best` get pages and shares of speech."""
    method = job.wildcards.method
    assess = partial(
        _assess,
        pipeline=pipeline_of(job, method),
        opinions=_opinions(job.input.opinions),
        seasons=Seasons(
            read_seasons(*job.input.seasons),
            job.params.seasons,
            job.params.series,
            job.params.folders,
        ),
        in_detail=method == Method.BEST,
    )
    works = GenderedWorks(job.input.works, job.input.turns, job.input.genders)
    save_rows(map_apart(assess, works, "Scoring", _unscored, workers=1), job.output.results)


def _opinions(files: Sequence[str]) -> dict[str, "Opinion"]:
    if not files:
        return {}
    from speakingparts.bechdel.second_reader.reader import Opinion

    return dict(load_objects(tuple[str, Opinion], *files))


def _assess(
    work: Work | Unreadable,
    pipeline: Pipeline,
    opinions: Mapping[str, "Opinion"],
    seasons: Seasons,
    in_detail: bool,
) -> bytes:
    if isinstance(work, Unreadable):
        return _unscored(work, work.reason)
    identified = pipeline.correct(work)
    if opinion := opinions.get(work.name):
        identified = opinion.applied_to(identified)
    return as_row(seasons.apply(pipeline.assess(identified, in_detail)), Result | Unreadable)


def _unscored(work: Work | Unreadable, reason: str) -> bytes:
    return as_row(Unreadable(work.name, reason), Result | Unreadable)


def find_passages(job: Job) -> None:
    """Score a shard without the second reader, and store what it is to be asked about."""
    pipeline = pipeline_of(job, job.wildcards.method)
    works = PooledWorks(job.input.works, job.input.turns, job.input.series)
    find = partial(_passages, pipeline=pipeline, most=job.params.most_exchanges)
    # score_works reports a work that trips a bug.
    found = map_apart(find, works, "Scoring", lost=lambda work, reason: [], workers=1)
    save_objects((one for passages in found for one in passages), Passage, job.output.passages)


def _passages(work: Work | Unreadable, pipeline: Pipeline, most: int) -> list[Passage]:
    if isinstance(work, Unreadable):
        return []
    identified = pipeline.identify(work)
    ours = pipeline.assess_alone(identified, in_detail=False)
    return open_passages(identified, ours, pipeline.config.rules, most)
