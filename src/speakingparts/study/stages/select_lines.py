"""Works to the lines of the chosen speakers."""

from speakingparts.characters.corrections import apply_corrections, read_corrections
from speakingparts.edits.applying import apply_edits
from speakingparts.edits.file import read_edits
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.store import StoredWorks, save_frame
from speakingparts.model import Works
from speakingparts.study.jobs import Job
from speakingparts.study.shards import fail_if_crashed
from speakingparts.voices.lines import select_lines


def run(job: Job) -> None:
    """A subject of which nothing could be read is an error, with the first reason."""
    works = Works.among(
        shard[number]
        for shard in map(StoredWorks, job.input.works, job.input.turns)
        for number, name in enumerate(shard.names)
        if job.params.work in ("", name)
    )
    if not works:
        fail_if_crashed(works.unreadable, job.input.works)
        first = works.unreadable[0]
        raise NotEnoughDataError(f"{first.name} is unreadable. {first.reason}")
    corrections = read_corrections(*job.input.characters)
    edits = read_edits(*job.input.edits)
    corrected = (apply_edits(apply_corrections(work, corrections), edits) for work in works)
    save_frame(select_lines(corrected, job.params.speakers), job.output.lines)
