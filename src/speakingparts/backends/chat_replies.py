"""What comes back from a language model, and the file that keeps the replies that were paid for."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock

from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write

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


FORMAT_VERSION = 1


def key_of(*parts: object) -> str:
    """Return what a reply is stored under, given all that makes it another question."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


class ReplyStore:
    """An open store. `replies` has them by key."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        file.seek(0)
        content = file.read()
        self.replies = dict(_replies_in(content, path))
        self._file = file
        if content and not content.endswith(b"\n"):
            file.write(b"\n")

    def add(self, key: str, reply: ChatReply, **about: str) -> None:
        """Keep a reply, so that it outlives even a power cut. `about` is for people."""
        record = {"format": FORMAT_VERSION, "key": key, **about}
        record |= {"text": reply.text, "refused": reply.refused}
        self._file.write(json.dumps(record).encode() + b"\n")
        self._file.flush()
        os.fsync(self._file.fileno())
        self.replies[key] = reply


@contextmanager
def open_store(path: Path) -> Iterator[ReplyStore]:
    """Lock a store. Another process waits its turn, and so does not ask the same again.

    Replies may quote a script, so a new store is for its owner alone.
    """
    private = partial(os.open, mode=0o600)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path.with_name(f".{path.name}.lock"))
        with lock, open(path, "a+b", opener=private) as file:
            yield ReplyStore(path, file)
    except OSError as error:
        raise cannot_write(path, error) from error


def _replies_in(content: bytes, path: Path) -> Iterator[tuple[str, ChatReply]]:
    for line in content.splitlines():
        with suppress(ValueError, KeyError, TypeError):  # a kill can cut the last record short
            record = json.loads(line)
            if record["format"] > FORMAT_VERSION:
                raise InputError(path, "A later release wrote it", "Upgrade speakingparts")
            reply = ChatReply.of(record["text"], refused=record["refused"])
            if not reply.cut:  # release 0.1.0 stored unfinished thoughts too
                yield record["key"], reply
