"""Works to the lines of the chosen speakers."""

from speakingparts.characters.corrections import apply_corrections, read_corrections
from speakingparts.edits.applying import apply_edits
from speakingparts.edits.file import read_edits
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.store import load_works, save_frame
from speakingparts.model import Works
from speakingparts.study.jobs import Job
from speakingparts.voices.lines import select_lines


def run(job: Job) -> None:
    """A subject of which nothing could be read is an error, with the first reason."""
    shards = zip(job.input.works, job.input.turns, strict=True)
    wanted = [w for shard in shards for w in load_works(*shard) if job.params.work in ("", w.name)]
    works = Works.among(wanted)
    if not works:
        first = works.unreadable[0]
        raise NotEnoughDataError(f"{first.name} is unreadable. {first.reason}")
    corrections = read_corrections(*job.input.characters)
    edits = read_edits(*job.input.edits)
    corrected = (apply_edits(apply_corrections(work, corrections), edits) for work in works)
    save_frame(select_lines(corrected, job.params.speakers), job.output.lines)
