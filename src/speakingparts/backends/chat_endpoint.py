"""A language model behind an OpenAI-compatible endpoint."""

import logging
import os
from typing import Any
from urllib.parse import urlsplit

import openai

from speakingparts.backends.chat_completions import EndpointError, ran_out_thinking, reply_in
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
# The client tells of the machine and its software in headers that start so.
_REPORTING = "x-stainless-"
# Thoughts count towards a reply's limit. Only those that a model has are paid for.
_TOKENS_FOR_THOUGHTS = 4096
_REMEDIES = {
    None: "Check base_url, the network, and that its server runs. Try later if they are right",
    200: "Check base_url, which usually ends in /v1",
    401: "Check the key, and that api_key_env names the variable that holds it",
    403: "Check that the key's account may use this model, from this country",
    404: "Check model and base_url",
    405: "Check base_url, which usually ends in /v1",
    407: "Check the user name and password of your proxy",
}
_RESUME = "The answers so far are kept, and the next run goes on from there"
_warn = logging.getLogger(__name__).warning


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
            include={"model", "temperature", "max_tokens", "reasoning_effort"}, exclude_none=True
        )
        at_openai = is_openai(settings.base_url or "")
        self._options["extra_headers"] = _headers(self._client, with_account=at_openai)
        if at_openai:  # elsewhere, many servers know only the older name
            self._rename_limit()
        self._may_lengthen = settings.has_default_length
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
            if not self._give_way(error, has_system=bool(system)):
                self._is_failing = error.may_clear
                raise self._explained(error) from None
        return self(system, question)

    def _give_way(self, error: EndpointError, has_system: bool) -> bool:
        """Change for good what the model rejects, and tell whether there was such a thing."""
        if has_system and self._system_role and error.rejects_system_role:
            self._system_role = False
        elif "max_tokens" in self._options and error.rejects("max_tokens"):
            self._rename_limit()
        elif "temperature" in self._options and error.rejects("temperature"):
            del self._options["temperature"]
            _warn("%s takes no temperature, so it is asked at its own.", self._who)
        else:  # OpenAI can also report thoughts that outgrow the limit as an error
            return "limit was reached" in str(error) and self._make_room_for_thoughts()
        return True

    def _rename_limit(self) -> None:
        if "max_tokens" in self._options:
            self._options["max_completion_tokens"] = self._options.pop("max_tokens")

    def _make_room_for_thoughts(self) -> bool:
        """Raise our default limit, once. A limit that the user set is kept."""
        if not self._may_lengthen:
            return False
        self._may_lengthen = False
        for limit in self._options.keys() & {"max_tokens", "max_completion_tokens"}:
            self._options[limit] += _TOKENS_FOR_THOUGHTS
        message = (
            "%s reasons first, so each reply may have %d more tokens. Set max_tokens to cap them."
        )
        _warn(message, self._who, _TOKENS_FOR_THOUGHTS)
        return True

    def _ask(self, conversation: Any) -> ChatReply:
        completions = self._client.chat.completions.with_raw_response
        try:
            response = completions.create(messages=conversation, **self._options).http_response
        except openai.APIStatusError as error:
            details = error.body or f"HTTP {error.status_code}"
            raise EndpointError(details, error.status_code, error.response) from None
        except openai.APIError as error:
            details = f"{error.message.rstrip('.')}: {error.__cause__ or 'no answer'}"
            raise EndpointError(details, _status_without_an_answer(error)) from None
        reply = reply_in(response)
        if ran_out_thinking(response, reply) and self._make_room_for_thoughts():
            return self._ask(conversation)
        return reply._replace(text=self._masked(reply.text))

    def _explained(self, error: EndpointError) -> InputError:
        if error.is_out_of_quota:
            return InputError(self._who, "Its quota is used up", f"Add credit. {_RESUME}")
        cause = f"The endpoint failed ({self._masked(str(error))[:_LETTERS_OF_AN_ERROR]})"
        kind = InputError if error.is_of_the_service else QuestionError
        return kind(self._who, cause, _remedy(error))

    def _masked(self, text: str) -> str:
        """Some services quote the key back."""
        return text.replace(self._key, "[key]") if self._key else text


def is_openai(base_url: str) -> bool:
    """Whether an endpoint is OpenAI's own.

    >>> is_openai("https://eu.api.openai.com/v1"), is_openai("https://api.openai.com.example/v1")
    (True, False)
    """
    return f".{urlsplit(base_url).hostname}".endswith(".api.openai.com")


def _headers(client: openai.OpenAI, with_account: bool) -> dict[str, Any]:
    """Leave out what the client tells of this machine, and of the user's account if need be."""
    names = (name for name in client.default_headers if name.lower() not in _HEADERS_FOR_ANYONE)
    unsent = (name for name in names if not with_account or name.lower().startswith(_REPORTING))
    return dict.fromkeys(unsent, openai.Omit()) | {"Authorization": f"Bearer {client.api_key}"}


def _remedy(error: EndpointError) -> str:
    if error.status in _REMEDIES:
        return _REMEDIES[error.status]
    if error.may_clear:
        return f"Try later. {_RESUME}"
    if error.is_too_long:
        return "Choose a model with a longer context, or set a lower max_tokens"
    return "It rejects the request, so check model, temperature, max_tokens and reasoning_effort"


def _status_without_an_answer(error: openai.APIError) -> int | None:
    """An endpoint that takes a request and then stalls or hangs up may only fail on that one."""
    was_reached = not type(error.__cause__).__name__.startswith(("Connect", "Proxy"))
    return 504 if was_reached else None


def _may_clear(error: BaseException) -> bool:
    return isinstance(error, EndpointError) and error.may_clear
