"""Works to their scores and the signals of p_pass."""

from speakingparts.bechdel.settings import Rules
from speakingparts.study.screenplays.p_pass_training import measure_scripts
from speakingparts.files.store import load_works, save_frame
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.sources import load_sources
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    sources = load_sources(
        GenderSettings(**params.gender), files.name_tables, files.cast, files.characters
    )
    measures = measure_scripts(load_works(files.works, files.turns), sources, Rules(**params.rules))
    save_frame(measures, snakemake.output.measures)
