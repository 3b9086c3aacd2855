"""Putting questions to a language model, each of them once."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from speakingparts.backends.chat_replies import (
    Chat,
    ChatReply,
    QuestionError,
    ReplyStore,
    key_of,
    open_store,
)
from speakingparts.backends.chat_settings import ChatSettings
from speakingparts.files.text import printable
from speakingparts.machine import progress

# When this many neighbours fail, it is the endpoint or its settings, and not the questions.
_MOST_FAILURES_IN_A_ROW = 5
_LOG = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class ChatQuestion:
    """Two prompts. The reply is stored under `key`, and messages call the question by its `id`."""

    key: str
    id: str
    system: str
    text: str


def open_chat(settings: ChatSettings) -> Chat:
    """Return a function from a system prompt and a question to the reply."""
    if settings.local:
        from speakingparts.backends.chat_local import LocalChat

        return LocalChat(settings)
    from speakingparts.backends.chat_endpoint import EndpointChat

    return EndpointChat(settings)


def ask_all(
    questions: Sequence[ChatQuestion],
    settings: ChatSettings,
    store: Path,
    *,
    about: str,
    answers_before_the_cut: Callable[[str], bool] = lambda text: False,
) -> dict[str, ChatReply]:
    """Return the replies by key. Say first how many requests that takes, and where they go.

    A question that fails, or whose reply is cut short, has none, and is asked again next time.

    Args:
        questions: In the order in which to ask them.
        settings: The model.
        store: Where replies are kept, each as soon as it comes.
        about: What the questions are, such as "600 lines".
        answers_before_the_cut: Whether the start of a cut reply is a whole answer.
    """
    distinct = list({question.key: question for question in questions}.values())
    with open_store(store) as stored:
        if new := sum(_is_new(question, settings, stored) for question in distinct):
            requests = f"{new:,} request{'s' if new > 1 else ''}"
            plan = f"{requests} will go to {settings.where}. Replies are kept in {store}"
            _warn(f"{settings.title} is asked about {about}: {plan}.")
            _ask_the_new(distinct, settings, stored, answers_before_the_cut)
    return {q.key: stored.replies[q.key] for q in distinct if q.key in stored.replies}


def _is_new(question: ChatQuestion, settings: ChatSettings, store: ReplyStore) -> bool:
    return not any(
        key in store.replies for key in (question.key, _key_of_a_cut(question, settings))
    )


def _key_of_a_cut(question: ChatQuestion, settings: ChatSettings) -> str:
    """A local model decodes greedily, so it would break off again unless it is given more room."""
    return key_of(question.key, "cut at", settings.max_tokens)


def _ask_the_new(
    questions: Sequence[ChatQuestion],
    settings: ChatSettings,
    store: ReplyStore,
    answers_before_the_cut: Callable[[str], bool],
) -> None:
    cut = 0
    for question, reply in _replies(questions, settings, store):
        if reply.cut and not answers_before_the_cut(reply.text):
            cut += 1
            if settings.local:
                store.add(_key_of_a_cut(question, settings), ChatReply(""), cut_short=question.id)
        else:
            store.add(question.key, reply._replace(cut=False), id=question.id, model=settings.model)
    if cut:
        remedy = "Raise max_tokens, or set it to null, and they are asked again"
        _warn(f"{settings.title}: {cut:,} of its replies broke off, and do not count. {remedy}.")


def _replies(
    questions: Sequence[ChatQuestion], settings: ChatSettings, store: ReplyStore
) -> Iterator[tuple[ChatQuestion, ChatReply]]:
    chat, failures = open_chat(settings), 0
    for question in progress(questions, f"Asking {settings.model}", "questions"):
        try:
            if _is_new(question, settings, store):
                yield question, chat(question.system, question.text)
            failures = 0
        except QuestionError as error:
            failures += 1
            if failures == _MOST_FAILURES_IN_A_ROW:
                raise
            _warn(f"{settings.title} gave no reply about {question.id}. {error.reason}")


def _warn(message: str) -> None:
    _LOG.warning("%s", printable(message))
