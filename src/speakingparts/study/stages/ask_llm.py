"""A quiz to a language model's answers."""

from pathlib import Path

from speakingparts.files.store import load_frame, save_frame
from speakingparts.study.jobs import Job
from speakingparts.study.judges.llm import ask_llm


def run(job: Job) -> None:
    """Ask what has not been asked before."""
    settings = job.config.judges
    (judge,) = settings.llms
    store = Path(settings.answers_dir, job.wildcards.corpus, f"{judge.name}.jsonl")
    answers = ask_llm(load_frame(job.input.quiz), job.params.title, judge, settings, store)
    save_frame(answers, job.output.answers)
