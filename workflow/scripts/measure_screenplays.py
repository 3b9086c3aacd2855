"""Works to the measures behind the thesis's tables."""

from speakingparts.study.screenplays.measures import measure_screenplays
from speakingparts.files.store import load_works, save_frame
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.sources import load_sources
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files = snakemake.input
    settings = GenderSettings(**snakemake.params.gender)
    sources = load_sources(settings, files.name_tables, files.cast, files.characters)
    measures = measure_screenplays(load_works(files.works, files.turns), sources)
    save_frame(measures, snakemake.output.measures)
