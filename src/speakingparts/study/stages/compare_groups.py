"""Works to the voices of their groups."""

from speakingparts.backends.embedding.vectors import embed
from speakingparts.characters.traits import Grouping
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.store import load_readable
from speakingparts.model import Method, Works
from speakingparts.report.group_voices import write_group_voices
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of, pooled
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.group_lines import select_group_lines
from speakingparts.voices.groups import GroupVoices, compare_groups


def run(job: Job) -> None:
    """Groups with too few speakers stop nothing: the report says so."""
    pipeline, (model,) = pipeline_of(job, Method.BEST), job.config.embedding_models
    parsed = Works.among(pooled(load_readable(job.input.works, job.input.turns), job.input.series))
    works = sorted(map(pipeline.identify, parsed), key=lambda work: work.name)
    table, settings = next(iter(job.input.characters), None), job.config.voices
    compared: dict[str, GroupVoices | NotEnoughDataError] = {}
    for by in job.params.by:
        try:
            chosen = select_group_lines(works, Grouping.read(by, table), settings.seed)
            vectors = embed(chosen.texts, model, job.config.cache)
            compared[by] = compare_groups(chosen, vectors, settings)
        except NotEnoughDataError as shortfall:
            compared[by] = shortfall
    keep_groups(job, write_group_voices(writer_of(job), compared))
