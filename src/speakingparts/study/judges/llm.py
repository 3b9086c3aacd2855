"""A language model takes the quiz. Each reply is stored as it comes, and never asked for again."""

from pathlib import Path
from string import Template
from typing import Any

import pandas as pd

from speakingparts.backends.chat import ChatQuestion, ask_all
from speakingparts.backends.chat_replies import ChatReply, key_of
from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.config.schema import JudgeSettings
from speakingparts.study.judges.quiz import (
    ANSWER_COLUMNS,
    QuizOutcome,
    opening_name,
    outcome_of,
)


def ask_llm(
    quiz: pd.DataFrame, title: str, judge: LanguageModel, settings: JudgeSettings, store: Path
) -> pd.DataFrame:
    """Return the outcome of every question. `store` is a JSON Lines file that only grows."""
    items = list(quiz.itertuples())
    questions = [_question(item, title, judge, settings) for item in items]
    names = {*quiz["speaker_a"], *quiz["speaker_b"]}
    replies = ask_all(
        questions,
        judge,
        store,
        about=f"the quiz on {title}",
        answers_before_the_cut=lambda text: bool(opening_name(text, names)),
    )
    outcomes = [
        _outcome(item, replies.get(question.key)).value
        for item, question in zip(items, questions, strict=True)
    ]
    return quiz.assign(judge=judge.name, kind="LLM", outcome=outcomes)[ANSWER_COLUMNS]


def _question(item: Any, title: str, judge: LanguageModel, settings: JudgeSettings) -> ChatQuestion:
    # Either name comes first as often as the other, because models favour one position.
    is_reversed = int(item.id[-1], 16) % 2 == 1
    first, second = sorted((item.speaker_a, item.speaker_b), reverse=is_reversed)
    system, text = (
        Template(prompt).substitute(title=title, a=first, b=second, line=item.text)
        for prompt in (settings.system_prompt, settings.question)
    )
    effort = [judge.reasoning_effort] if judge.reasoning_effort else []
    key = key_of(judge.model, judge.temperature, judge.max_tokens, system, text, *effort)
    return ChatQuestion(key=key, id=item.id, system=system, text=text)


def _outcome(item: Any, reply: ChatReply | None) -> QuizOutcome:
    if reply is None:
        return QuizOutcome.BLANK
    if reply.refused:
        return QuizOutcome.REFUSED
    pair = item.speaker_a, item.speaker_b
    answer = opening_name(reply.text, pair) or reply.text
    return outcome_of(answer, item.speaker, pair, item.text)
