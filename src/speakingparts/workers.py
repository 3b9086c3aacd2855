"""Processes that work through a list. They end with their parent, and may die without harm.

The standard library's pools give up all work when one process dies, and do not say what it had.
"""

import gc
import logging
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from speakingparts.errors import SpeakingPartsError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_PR_SET_PDEATHSIG = 1  # from Linux's prctl.h
_SECONDS_BETWEEN_LOOKS = 0.2


@dataclass(frozen=True)
class Death:
    """What stands for the value of a task whose process ended. A negative code is a signal."""

    exit_code: int

    def __str__(self) -> str:
        if self.exit_code < 0:
            return signal.strsignal(-self.exit_code) or f"signal {-self.exit_code}"
        return f"exit status {self.exit_code}"


class _Ready:
    """A worker's first word. A death before it is no fault of any task."""


def in_workers(task: Callable[[int], Any], count: int, workers: int) -> Iterator[tuple[int, Any]]:
    """Yield each number below `count` with the task's value for it, or a `Death`, as they come.

    A worker is given the task once, and not with each number, because it may hold a whole corpus.
    Without `workers`, or if they cannot be given the task, all is done in this process.
    """
    given = _for_workers(task) if workers and count else None
    if given is None:
        yield from enumerate(map(task, range(count)))
        return
    from multiprocessing.connection import wait

    waiting = list(reversed(range(count)))
    busy: dict[Any, _Worker] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                worker = _Worker(given)
                busy[worker.pipe] = worker
                worker.give(waiting.pop())
            for pipe in wait(list(busy)):
                worker = busy[pipe]
                number, value = worker.number, worker.answer()
                if isinstance(value, logging.LogRecord):
                    logging.getLogger(value.name).handle(value)
                elif not isinstance(value, _Ready):
                    if waiting and not isinstance(value, Death):
                        worker.give(waiting.pop())
                    else:
                        busy.pop(pipe).stop()
                    yield number, value
    finally:
        for worker in busy.values():
            worker.stop()


def _for_workers(task: Callable[[int], Any]) -> Callable[[int], Any] | bytes | None:
    """Return the task itself for workers that are forked, and its pickle for those spawned."""
    from multiprocessing import get_start_method

    # Forking is nearly free, but safe only on Linux, and not in a program that chose to spawn.
    if sys.platform == "linux" and get_start_method(allow_none=True) != "spawn":
        return task
    try:
        return pickle.dumps(task)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        message = "All is done in one process, as a step or a reader cannot be sent to others (%s)."
        logging.getLogger(__name__).warning(message, error)
        return None


def end_with_parent(parent: int) -> None:
    """End this process when the one with this id does, even if that is killed outright."""
    if sys.platform != "linux":
        threading.Thread(target=_watch, args=(parent,), daemon=True).start()
        return
    import ctypes

    # Unlike a thread, the kernel does not have to wait for a long call to return to Python.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)


class _Worker:
    def __init__(self, task: Callable[[int], Any] | bytes) -> None:
        from multiprocessing import get_context

        is_spawned = isinstance(task, bytes)
        context: Any = get_context("spawn" if is_spawned else "fork")
        self.number, self._is_ready = -1, False
        self.pipe, theirs = context.Pipe()
        # `start` would wait for ever to hand a large task to a process that has died.
        arguments = (None if is_spawned else task, theirs, os.getpid())
        self._process = context.Process(target=_serve, args=arguments)
        self._process.start()
        theirs.close()
        if is_spawned:
            self._send((task, gc.get_threshold()))

    def give(self, number: int) -> None:
        self.number = number
        self._send(number)

    def answer(self) -> Any:
        try:
            answer = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            answer = Death(self._process.exitcode)
        if isinstance(answer, Death) and not self._is_ready:
            raise SpeakingPartsError(
                f"A worker process ended before it began to work ({answer}). See its error above. "
                'A program of your own must ask for workers under `if __name__ == "__main__":`, '
                "and have its steps and readers in a module."
            )
        self._is_ready |= isinstance(answer, _Ready)
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # if it has died, `answer` says so
            self.pipe.send(message)


def _serve(task: Callable[[int], Any] | None, pipe: "Connection", parent: int) -> None:
    end_with_parent(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers, without tracebacks
    with suppress(EOFError, ConnectionError):
        if task is None:
            task = _inherit(pipe)
        pipe.send(_Ready())
        while True:
            value = task(pipe.recv())
            sys.stdout.flush()
            pipe.send(value)


def _inherit(pipe: "Connection") -> Callable[[int], Any]:
    """Get what a forked worker has anyway: the task, and its parent's log and garbage settings."""
    from logging.handlers import QueueHandler

    task, thresholds = pipe.recv()
    gc.set_threshold(*thresholds)
    logging.basicConfig(
        handlers=[QueueHandler(SimpleNamespace(put_nowait=pipe.send))],
        format="%(message)s",
        force=True,
    )
    return pickle.loads(task)
