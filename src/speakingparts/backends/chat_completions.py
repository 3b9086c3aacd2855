"""The body of an endpoint's answer, in the forms that real services give it."""

import json
import re
from collections.abc import Mapping
from typing import Any

from speakingparts.backends.chat_replies import ChatReply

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
