"""The part of the config that a job is given. It reruns when that part changes, and no other."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from speakingparts.config.corpora import Corpus
from speakingparts.config.schema import Config
from speakingparts.model import Method
from speakingparts.readers.protocols import ReadingSteps

_READING_STEPS = {*(field.name for field in fields(ReadingSteps)), "clues"}


def job_settings(
    config: Config, parts: Iterable[str], wildcards: Mapping[str, str], corpus: Corpus | None
) -> dict[str, Any]:
    """Return plain values, which Snakemake can compare and `Config` can read.

    A part is a key of the config, one such as `voices.seed`, or a selection that `_select` knows.
    """
    include: dict[str, Any] = {}
    steps: set[str] = set()
    for part in parts:
        keys, their_steps = _select(part, config, wildcards, corpus)
        for key, value in keys.items():
            include[key] = include[key] | value if key in include else value
        steps |= their_steps
    if steps:
        methods = [wildcards["method"]] if "method" in wildcards else list(Method)
        include["pipelines"] = {str(method): steps for method in methods}
    return config.model_dump(mode="json", include=include)


def _select(
    part: str, config: Config, wildcards: Mapping[str, str], corpus: Corpus | None
) -> tuple[dict[str, Any], set[str]]:
    """Return what pydantic's `include` takes, and the steps whose swaps matter."""
    match part:
        case "parsing" if corpus:
            return dict.fromkeys(
                (*corpus.parsed_with, "readers", "cache_dir"), True
            ), _READING_STEPS
        case "pooling":
            return {}, {"series"}
        case "identifying":
            return {"gender": True}, {"gender"}
        case "scoring":
            return {"gender": True, "rules": True, "reply_model": True}, {
                "gender",
                "decider",
                "p_pass",
            }
        case "embedding_model":
            folders = [model.folder for model in config.embedding_models]
            return {"embedding_models": {folders.index(wildcards["model"])}}, set()
        case "second_reader":
            return {"second_reader": True, "judges": {"answers_dir"}}, set()
        case "quiz":
            return {"judges": {"seed", "lines_per_speaker"}}, set()
        case "judge":
            names = [llm.name for llm in config.judges.llms]
            prompts = dict.fromkeys(("answers_dir", "system_prompt", "question"), True)
            return {"judges": {**prompts, "llms": {names.index(wildcards["judge"])}}}, set()
    section, _, key = part.partition(".")
    return {section: {key} if key else True}, set()
