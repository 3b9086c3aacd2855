"""Works to verdicts."""

from speakingparts.bechdel.p_pass import load_pass_model
from speakingparts.bechdel.scoring import score_all
from speakingparts.bechdel.settings import Rules
from speakingparts.files.store import load_works, save_rows
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.sources import load_sources
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files = snakemake.input
    settings = GenderSettings(**snakemake.params.gender)
    sources = load_sources(settings, files.name_tables, files.cast, files.characters)
    rows = score_all(
        load_works(files.works, files.turns),
        sources,
        Rules(**snakemake.params.rules),
        load_pass_model(*files.model),
        in_detail=snakemake.wildcards.method == "best",
    )
    for name, (header, values) in rows.tables().items():
        save_rows(header, values, snakemake.output[name])
