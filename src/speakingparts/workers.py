"""Processes that work through a list. They end with their parent, and may die without harm.

The standard library's pools give up all work when one process dies, and do not say what it had.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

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


def in_workers(task: Callable[[int], Any], count: int, workers: int) -> Iterator[tuple[int, Any]]:
    """Yield each number below `count` with the task's value for it, or a `Death`, as they come.

    A worker is given the task once, and not with each number, because it may hold a whole corpus.
    """
    from multiprocessing.connection import wait

    waiting = list(reversed(range(count)))
    busy: dict[Any, _Worker] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                worker = _Worker(task)
                busy[worker.pipe] = worker
                worker.give(waiting.pop())
            for pipe in wait(list(busy)):
                worker = busy[pipe]
                number, value = worker.number, worker.answer()
                if waiting and not isinstance(value, Death):
                    worker.give(waiting.pop())
                else:
                    busy.pop(pipe).stop()
                yield number, value
    finally:
        for worker in busy.values():
            worker.stop()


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
    def __init__(self, task: Callable[[int], Any]) -> None:
        from multiprocessing import get_context

        # Forking is nearly free, but safe only on Linux.
        context: Any = get_context("fork" if sys.platform == "linux" else "spawn")
        self.number = -1
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(task, theirs, os.getpid()))
        self._process.start()
        theirs.close()

    def give(self, number: int) -> None:
        self.number = number
        with suppress(OSError):  # if it has died, `answer` says so
            self.pipe.send(number)

    def answer(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            return Death(self._process.exitcode)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(task: Callable[[int], Any], pipe: "Connection", parent: int) -> None:
    end_with_parent(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers, without tracebacks
    with suppress(EOFError, ConnectionError):
        while True:
            value = task(pipe.recv())
            sys.stdout.flush()
            pipe.send(value)
