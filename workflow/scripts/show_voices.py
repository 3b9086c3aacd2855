"""The comparison to tables and figures for people."""

from pathlib import Path

from speakingparts.report.voices_tables import voices_tables
from speakingparts.files.store import load_frames
from speakingparts.report.voices_figures import voices_figures
from speakingparts.report.writing import write_figures, write_tables
from speakingparts.study.jobs import job
from speakingparts.voices.analysis import Voices

with job(snakemake.log[0], snakemake.threads):
    held = load_frames(Path(snakemake.input.held_out))
    voices = Voices(**load_frames(Path(snakemake.input.analysis)))
    voices = voices.with_best(held["held_out"], held["confusion"])
    meanings, folder = dict(snakemake.params.interpretations), Path(snakemake.output[0]).parent
    write_tables(
        voices_tables(voices, meanings, snakemake.params.reproduces),
        folder,
        snakemake.params.sample,
    )
    write_figures(voices_figures(voices, meanings), folder, snakemake.params.sample)
