"""A quiz to a language model's answers."""

from pathlib import Path

from speakingparts.files.store import load_frame, save_frame
from speakingparts.study.judges.llm import ask_llm
from speakingparts.config.judges import JudgeSettings, LanguageModel
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    params = snakemake.params
    judge, settings = LanguageModel(**params.judge), JudgeSettings(**params.settings)
    store = Path(settings.answers_dir, snakemake.wildcards.corpus, f"{judge.name}.jsonl")
    answers = ask_llm(load_frame(snakemake.input.quiz), params.title, judge, settings, store)
    save_frame(answers, snakemake.output.answers)
