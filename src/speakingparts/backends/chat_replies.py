"""What comes back from a language model, by either route."""

import re
from collections.abc import Callable
from typing import NamedTuple

from speakingparts.errors import InputError

# Some templates open the thought themselves, so that a reply has only its end.
_THOUGHT = re.compile(r"\A.*(?:</think(?:ing)?>|\[/THINK\])", re.DOTALL)
_OPEN_THOUGHT = re.compile(r"<think(?:ing)?>|\[THINK\]")


class ChatReply(NamedTuple):
    """A model's words, whether its service said that it refused, and whether they broke off."""

    text: str
    refused: bool = False
    cut: bool = False

    @classmethod
    def of(cls, text: str, *, refused: bool = False, cut: bool = False) -> "ChatReply":
        """Leave out a reasoning model's thoughts. A reply that ends inside them is cut.

        >>> ChatReply.of("<think>Ann or Bo?</think> Bo")
        ChatReply(text='Bo', refused=False, cut=False)
        >>> ChatReply.of("<think>Ann, or")
        ChatReply(text='', refused=False, cut=True)
        """
        said, *unfinished = _OPEN_THOUGHT.split(_THOUGHT.sub("", text), maxsplit=1)
        # JSON can hold half a character, which no file can.
        said = said.encode(errors="replace").decode()
        return cls(said.strip(), refused, cut=(cut or bool(unfinished)) and not refused)


class QuestionError(InputError):
    """One question got no reply. The next may get one."""


# From a system prompt and a question to the reply.
Chat = Callable[[str, str], ChatReply]


def messages(system: str, question: str, *, system_role: bool) -> list[dict[str, str]]:
    """Return a conversation. For a model that has no system role, the user says both parts."""
    if not system:
        return [{"role": "user", "content": question}]
    if not system_role:
        return [{"role": "user", "content": f"{system}\n\n{question}"}]
    return [{"role": "system", "content": system}, {"role": "user", "content": question}]
