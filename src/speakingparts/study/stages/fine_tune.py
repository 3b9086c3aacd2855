"""Lines to the held-out logits of a fine-tuned encoder."""

from speakingparts.files.store import load_frame, save_vectors
from speakingparts.study.jobs import Job
from speakingparts.voices.fine_tuning import fine_tuned_logits


def run(job: Job) -> None:
    """Train once for each fold."""
    (model,) = job.config.embedding_models
    logits = fine_tuned_logits(load_frame(job.input.lines), model, job.config.voices)
    save_vectors(logits, job.output.logits)
