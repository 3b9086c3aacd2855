"""Scripts to their sanity checks."""

from pathlib import Path

from speakingparts.study.screenplays.layouts import check_layouts
from speakingparts.files.store import save_frame
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    settings = ScreenplaySettings(**snakemake.params.settings)
    save_frame(check_layouts(map(Path, snakemake.input.texts), settings), snakemake.output.checks)
