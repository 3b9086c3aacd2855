"""Works to the lines of the chosen speakers, and those to vectors."""

from speakingparts.backends.embedding.vectors import embed
from speakingparts.characters.corrections import apply_corrections, read_corrections
from speakingparts.edits.applying import apply_edits
from speakingparts.edits.file import read_edits
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.store import StoredWorks, load_frame, save_frame, save_vectors
from speakingparts.model import Works
from speakingparts.study.jobs import Job, fail_if_crashed
from speakingparts.voices.lines import distinct_texts, select_lines


def choose_lines(job: Job) -> None:
    """Store the lines of the chosen speakers. It is an error if nothing could be read."""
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


def embed_lines(job: Job) -> None:
    """Embed a share of the distinct lines, through the cache."""
    (model,) = job.config.embedding_models
    texts = distinct_texts(load_frame(job.input.lines))
    shard, shards = int(job.wildcards.shard), int(job.wildcards.shards)
    share = slice(len(texts) * shard // shards, len(texts) * (shard + 1) // shards)
    save_vectors(embed(texts[share].tolist(), model, job.config.cache), job.output.vectors)


def fine_tune(job: Job) -> None:
    """Train the encoder once for each fold, and store its logits on the lines held out."""
    from speakingparts.voices.fine_tuning import fine_tuned_logits

    (model,) = job.config.embedding_models
    logits = fine_tuned_logits(load_frame(job.input.lines), model, job.config.voices)
    save_vectors(logits, job.output.logits)
