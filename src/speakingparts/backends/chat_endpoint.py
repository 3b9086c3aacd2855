"""A language model behind an OpenAI-compatible endpoint."""

import json
import logging
import os
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import openai

from speakingparts.backends.chat_replies import ChatReply, QuestionError, messages
from speakingparts.backends.chat_settings import ChatSettings
from speakingparts.backends.retries import with_retries
from speakingparts.errors import InputError

_REFUSAL_CODES = {"content_filter", "content_policy_violation", "invalid_prompt"}
_CUT_REASONS = ("length", "model_length", "max_tokens")
# Beside those from 500 up.
_STATUSES_THAT_MAY_CLEAR = (408, 409, 429)
# The key, the model's name, the address or the rate limit: the next question would fare no better.
_STATUSES_OF_THE_SERVICE = (401, 402, 404, 405, 407, 429)
_NO_SYSTEM_ROLE = re.compile(
    r"(?i)system\W{1,3}(?:role|message|prompt|instruction)|role.{0,60}\bsystem"
    r"|developer instruction|roles must alternate"
)
_UNSUPPORTED = re.compile(
    r"(?i)unsupported|not support|n't support|unrecognized|unknown|not (?:permitted|allowed)"
    r"|deprecated|only the default"
)
_TOO_LONG = re.compile(r"(?i)context.(?:length|window|size)|too (?:long|large)|too many tokens")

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


class EndpointError(Exception):
    """A request that failed, whichever way the endpoint said so.

    Attributes:
        status: As in HTTP. None if the endpoint was not reached.
        response: For its `Retry-After`.
    """

    def __init__(self, details: object, status: int | None, response: Any = None) -> None:
        self._details = details if isinstance(details, Mapping) else {"message": details}
        super().__init__(self._details.get("message") or details)
        self._codes = {str(self._details.get(key)) for key in ("code", "type")}
        self.status, self.response = status, response

    @property
    def is_refusal(self) -> bool:
        """OpenRouter has no code for it, but lists its moderator's reasons."""
        metadata = self._details.get("metadata")
        is_flagged = isinstance(metadata, Mapping) and "flagged_input" in metadata
        return is_flagged or bool(self._codes & _REFUSAL_CODES)

    @property
    def is_out_of_quota(self) -> bool:
        return "insufficient_quota" in self._codes or self.status == 402

    @property
    def rejects_system_role(self) -> bool:
        return bool(_NO_SYSTEM_ROLE.search(str(self))) and not self.is_refusal

    def rejects(self, option: str) -> bool:
        """Whether the model does not take this option of a request, or not with its value."""
        said = f"{self} {self._details.get('param')} {self._details.get('code')}"
        return self.status in (400, 422) and option in said and bool(_UNSUPPORTED.search(said))

    @property
    def is_too_long(self) -> bool:
        return self.status == 413 or bool(_TOO_LONG.search(f"{self} {self._codes}"))

    @property
    def is_of_the_service(self) -> bool:
        return self.status is None or self.status in _STATUSES_OF_THE_SERVICE

    @property
    def may_clear(self) -> bool:
        if self.is_refusal or self.is_out_of_quota or self.rejects_system_role:
            return False
        return self.status is None or self.status >= 500 or self.status in _STATUSES_THAT_MAY_CLEAR


def reply_in(response: Any) -> ChatReply:
    """Read an HTTP response whose status is 200, or raise the error that it holds."""
    try:
        body = json.loads(response.content)
    except (ValueError, RecursionError):
        body = None
    match body:
        case {"error": error} if error:
            raise EndpointError(error, _status_in(error), response)
        case {"choices": [{"error": error}, *_]} if error:
            raise EndpointError(error, _status_in(error), response)
        case {"choices": [{"finish_reason": "error"}, *_]}:
            raise EndpointError("The model failed while it wrote", 502, response)
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            return ChatReply("", refused=True)
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            refusal = _text_of(message.get("refusal"))
            refusal = refusal or _text_of(message.get("content"), kind="refusal")
            return ChatReply.of(
                _text_of(message.get("content")) or refusal,
                refused=bool(refusal),
                cut=choice.get("finish_reason") in _CUT_REASONS,
            )
    raise EndpointError("Its reply is no chat completion", response.status_code)


def ran_out_thinking(response: Any, reply: ChatReply) -> bool:
    """Tell whether the reply in a response reached its limit before its first word."""
    choice = json.loads(response.content)["choices"][0]
    return reply.cut and not reply.text and choice.get("finish_reason") in _CUT_REASONS


def _status_in(error: object) -> int:
    """Return the status that an error should have come with. Without one, the fault is upstream."""
    code = str(error.get("code")) if isinstance(error, Mapping) else ""
    return int(code) if re.fullmatch("[45][0-9][0-9]", code) else 502


def _text_of(content: object, kind: str = "text") -> str:
    """Content is a string, or a list of parts of which some are thoughts."""
    match content:
        case str() if kind == "text":
            return content
        case list():
            return "".join(_text_of(part, kind) for part in content)
        case dict() if content.get("type", kind) == kind:
            return _text_of(content.get(kind))
    return ""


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
