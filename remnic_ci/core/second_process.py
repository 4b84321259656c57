"""Putting a second processor to work, where that is safe."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

First = TypeVar("First")
Second = TypeVar("Second")


def side_by_side(first: Callable[[], First], second: Callable[[], Second]) -> tuple[First, Second]:
    """Both results. `second` may run in a copy of this process, so only its result is kept.

    If the copy fails in any way, `second` runs here after all, where an error can be reported.
    """
    if not can_fork():
        return first(), second()
    # It takes 10 ms to import, which only large jobs win back.
    import multiprocessing

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    copy = context.Process(target=_answer, args=(second, receiver, sender))
    with receiver:
        try:
            with sender:
                copy.start()
        except OSError:  # Out of memory or of processes.
            return first(), second()
        try:
            first_result = first()
            with suppress(EOFError, OSError):
                return first_result, receiver.recv()
        finally:
            copy.kill()
            copy.join()
    return first_result, second()


def can_fork() -> bool:
    """Windows cannot, and on macOS or beside threads, as in the servers, the copy may hang."""
    if sys.platform != "linux":
        return False
    return threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


def _answer(work: Callable[[], object], receiver: "Connection", sender: "Connection") -> None:
    # Left open, it would keep the copy waiting to send if the first process is killed.
    receiver.close()
    with suppress(Exception, KeyboardInterrupt):
        sender.send(work())
