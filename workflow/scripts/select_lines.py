"""Works to the lines of the chosen speakers."""

from speakingparts.files.store import load_readable, save_frame
from speakingparts.gender.corrections import apply_corrections, read_corrections
from speakingparts.study.jobs import job
from speakingparts.voices.lines import select_lines

with job(snakemake.log[0], snakemake.threads):
    corrections = read_corrections(*snakemake.input.characters)
    works = load_readable(snakemake.input.works, snakemake.input.turns)
    corrected = (apply_corrections(work, corrections) for work in works)
    save_frame(select_lines(corrected, snakemake.params.speakers), snakemake.output.lines)
