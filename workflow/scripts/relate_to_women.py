"""Lines and components to their relation with references to women."""

from pathlib import Path

from speakingparts.files.store import load_frame, load_readable, load_vectors
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.sources import load_sources
from speakingparts.report.outputs import write_references
from speakingparts.study.jobs import job
from speakingparts.voices.references import mark_references, relate_components
from speakingparts.voices.settings import VoicesSettings

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    lines, settings = load_frame(files.lines), VoicesSettings(**params.settings)
    sources = load_sources(
        GenderSettings(**params.gender), files.name_tables, files.cast, files.characters
    )
    names = set(lines["work"])
    works = (sources.assign(w) for w in load_readable(files.works, files.turns) if w.name in names)
    counts = load_frame(Path(files.analysis, "component_counts.parquet"))
    marks, vectors = mark_references(lines, works), load_vectors(files.vectors)
    table = relate_components(marks, vectors, counts, settings)
    frequent = counts["component"].head(settings.frequent_components).tolist()
    write_references(table, frequent, Path(snakemake.output[0]).parent, params.sample)
