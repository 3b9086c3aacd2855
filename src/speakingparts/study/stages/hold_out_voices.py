"""Lines and vectors to held-out results, and to a model for new lines."""

from speakingparts.files.store import load_frame, load_vectors, save_frame
from speakingparts.study.jobs import Job
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.wording_model import Guesser


def run(job: Job) -> None:
    """Cross-validate by episode, then fit to all lines."""
    (encoder,) = job.config.embedding_models
    lines = load_frame(job.input.lines)
    vectors, masked = load_vectors(job.input.vectors), load_vectors(job.input.masked)
    fine_tuned = load_vectors(*job.input.fine_tuned) if job.input.fine_tuned else None
    tables, model = hold_out(lines, vectors, masked, job.config.voices, fine_tuned)
    for name, table in vars(tables).items():
        save_frame(table, job.output[name])
    Guesser(lines["speaker"].cat.categories, encoder, model).save(job.output.model)
