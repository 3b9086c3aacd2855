"""Vectors to the tables of the comparison."""

from pathlib import Path

from speakingparts.files.store import load_frame, load_vectors, save_frames
from speakingparts.study.jobs import job
from speakingparts.voices.analysis import analyse
from speakingparts.voices.settings import VoicesSettings

with job(snakemake.log[0], snakemake.threads):
    lines, vectors = load_frame(snakemake.input.lines), load_vectors(snakemake.input.vectors)
    voices = analyse(
        lines, vectors, VoicesSettings(**snakemake.params.settings), snakemake.params.curve_pairs
    )
    save_frames(vars(voices), Path(snakemake.output.analysis))
