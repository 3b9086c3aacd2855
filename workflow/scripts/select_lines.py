"""Works to the lines of the chosen speakers."""

from speakingparts.files.store import load_readable, save_frame
from speakingparts.characters.corrections import apply_corrections, read_corrections
from speakingparts.study.jobs import job
from speakingparts.voices.lines import select_lines

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    corrections = read_corrections(*files.characters)
    works = (w for w in load_readable(files.works, files.turns) if params.work in ("", w.name))
    corrected = (apply_corrections(work, corrections) for work in works)
    save_frame(select_lines(corrected, params.speakers), snakemake.output.lines)
