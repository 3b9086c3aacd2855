"""A language model behind an OpenAI-compatible endpoint."""

import os
from typing import Any
from urllib.parse import urlsplit

import openai

from speakingparts.backends.chat_completions import EndpointError, reply_in
from speakingparts.backends.chat_replies import ChatReply, QuestionError, messages
from speakingparts.backends.chat_settings import ChatSettings
from speakingparts.backends.retries import with_retries
from speakingparts.errors import InputError

_ATTEMPTS = 8
# An outage was waited for at the question before, so it is not waited for at each.
_ATTEMPTS_AFTER_A_FAILURE = 2
# Enough for a limit by the minute to clear several times. A limit by the day stops the run.
_LONGEST_WAIT_SECONDS = 600
_TIMEOUT_SECONDS = 120
_LETTERS_OF_AN_ERROR = 300
# The client takes further headers from the user's OPENAI_ variables, such as the account's ids.
_HEADERS_FOR_ANYONE = ("accept", "content-type", "user-agent", "authorization")
_RESUME = "The answers so far are kept, and the next run goes on from there"


class EndpointChat:
    """Waits out rate limits and outages. Stops at once when waiting cannot help."""

    def __init__(self, settings: ChatSettings) -> None:
        self._who = settings.title
        self._key = os.environ.get(settings.api_key_env or "", "").strip()
        if settings.api_key_env and not self._key:
            cause = f"{settings.api_key_env} is not set"
            raise InputError(self._who, cause, "Export the key in it")
        # The client's own retries cannot tell a rate limit from a spent quota.
        self._client = openai.OpenAI(
            base_url=settings.base_url,
            api_key=self._key or "none",
            max_retries=0,
            timeout=_TIMEOUT_SECONDS,
        )
        self._options = settings.model_dump(
            include={"model", "temperature", "max_tokens"}, exclude_none=True
        )
        if not is_openai(settings.base_url or ""):
            self._options["extra_headers"] = _without_account(self._client)
        self._system_role = True
        self._is_failing = False

    def __call__(self, system: str, question: str) -> ChatReply:
        attempts = _ATTEMPTS_AFTER_A_FAILURE if self._is_failing else _ATTEMPTS
        retrying = with_retries(attempts, _may_clear, _LONGEST_WAIT_SECONDS)
        self._is_failing = False
        try:
            return retrying(self._ask, messages(system, question, system_role=self._system_role))
        except EndpointError as error:
            if error.is_refusal:
                return ChatReply("", refused=True)
            if not (system and self._system_role and error.rejects_system_role):
                self._is_failing = error.may_clear
                raise self._explained(error) from None
        self._system_role = False
        return self(system, question)

    def _ask(self, conversation: Any) -> ChatReply:
        completions = self._client.chat.completions.with_raw_response
        try:
            response = completions.create(messages=conversation, **self._options).http_response
        except openai.APIStatusError as error:
            details = error.body or f"HTTP {error.status_code}"
            raise EndpointError(details, error.status_code, error.response) from None
        except openai.APIError as error:
            raise EndpointError(error.message, _status_without_an_answer(error)) from None
        reply = reply_in(response)
        return reply._replace(text=self._masked(reply.text))

    def _explained(self, error: EndpointError) -> InputError:
        if error.is_out_of_quota:
            return InputError(self._who, "Its quota is used up", f"Add credit. {_RESUME}")
        cause = f"The endpoint failed ({self._masked(str(error))[:_LETTERS_OF_AN_ERROR]})"
        remedy = f"Try later. {_RESUME}" if error.may_clear else "Check its key, model and base_url"
        if error.is_of_the_service:
            return InputError(self._who, cause, remedy)
        return QuestionError(self._who, cause, remedy)

    def _masked(self, text: str) -> str:
        """Some services quote the key back."""
        return text.replace(self._key, "[key]") if self._key else text


def is_openai(base_url: str) -> bool:
    """Whether an endpoint is OpenAI's own.

    >>> is_openai("https://eu.api.openai.com/v1"), is_openai("https://api.openai.com.example/v1")
    (True, False)
    """
    return f".{urlsplit(base_url).hostname}".endswith(".api.openai.com")


def _without_account(client: openai.OpenAI) -> dict[str, Any]:
    others = (name for name in client.default_headers if name.lower() not in _HEADERS_FOR_ANYONE)
    return dict.fromkeys(others, openai.Omit()) | {"Authorization": f"Bearer {client.api_key}"}


def _status_without_an_answer(error: openai.APIError) -> int | None:
    """An endpoint that takes a request and then stalls or hangs up may only fail on that one."""
    was_reached = not type(error.__cause__).__name__.startswith(("Connect", "Proxy"))
    return 504 if was_reached else None


def _may_clear(error: BaseException) -> bool:
    return isinstance(error, EndpointError) and error.may_clear
