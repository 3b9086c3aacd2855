"""A language model takes the quiz. Each reply is stored as it comes, and never asked for again."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from string import Template

import pandas as pd
from filelock import FileLock

from speakingparts.backends.chat import Chat, Reply, open_chat
from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.config.judges import JudgeSettings
from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write
from speakingparts.files.text import read_text
from speakingparts.machine import progress
from speakingparts.study.judges.replies import ANSWER_COLUMNS, Outcome, outcome_of

FORMAT_VERSION = 1


def ask_llm(
    quiz: pd.DataFrame, title: str, judge: LanguageModel, settings: JudgeSettings, store: Path
) -> pd.DataFrame:
    """Return the outcome of every question. `store` is a JSON Lines file that only grows."""
    try:
        store.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(store.with_name(f".{store.name}.lock")):
            outcomes = _ask_all(quiz, title, judge, settings, store)
    except OSError as error:
        raise cannot_write(store, error) from error
    return quiz.assign(judge=judge.name, kind="LLM", outcome=outcomes)[ANSWER_COLUMNS]


def _ask_all(
    quiz: pd.DataFrame, title: str, judge: LanguageModel, settings: JudgeSettings, store: Path
) -> list[str]:
    replies, outcomes = _stored(store), []
    chat: Chat | None = None
    with store.open("a", encoding="utf-8") as file:
        if file.tell() and not read_text(store).endswith("\n"):
            file.write("\n")
        for item in progress(quiz.itertuples(), f"Asking {judge.name}", "lines", len(quiz)):
            # Either name comes first as often as the other, because models favour one position.
            is_reversed = int(item.id[-1], 16) % 2 == 1
            first, second = sorted((item.speaker_a, item.speaker_b), reverse=is_reversed)
            system, question = (
                Template(prompt).substitute(title=title, a=first, b=second, line=item.text)
                for prompt in (settings.system_prompt, settings.question)
            )
            asked = [judge.model, judge.temperature, judge.max_tokens, system, question]
            key = hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:24]
            if key not in replies:
                chat = chat or open_chat(judge)
                replies[key] = chat(system, question)
                record = {"format": FORMAT_VERSION, "key": key, "id": item.id, "model": judge.model}
                print(json.dumps(record | replies[key]._asdict()), file=file, flush=True)
                os.fsync(file.fileno())
            text, refused = replies[key]
            marked = outcome_of(text, item.speaker, (first, second), item.text)
            outcomes.append((Outcome.REFUSED if refused else marked).value)
    return outcomes


def _stored(store: Path) -> dict[str, Reply]:
    if not store.exists():
        return {}
    replies = {}
    for line in read_text(store).split("\n"):
        with suppress(ValueError, KeyError, TypeError):  # a kill can cut the last record short
            record = json.loads(line)
            if record["format"] > FORMAT_VERSION:
                raise InputError(store, "A later release wrote it", "Upgrade speakingparts")
            replies[record["key"]] = Reply(record["text"], record["refused"])
    return replies
