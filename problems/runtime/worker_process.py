"""One worker process: the parent's handle on it, and the loop that it runs."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

from problems.errors import UserError


class WorkerProcess:
    """A child process with a pipe of its own, which closes if it dies.

    The standard pools share one pipe, and wait for ever for the rest of a half-sent result.
    """

    def __init__(self) -> None:
        context = get_context("spawn")  # as on Windows and macOS
        self._pipe, child_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(child_end, gc.get_threshold()[0]), daemon=True
        )
        self._work: object = None
        with child_end, _interrupts_blocked():
            self._process.start()

    def run(self, work: Callable[[Any], Any], task: object) -> Any:
        """`work(task)`, in the child. `work` may be large, so it is sent only when it changes."""
        try:
            self._pipe.send((None if work is self._work else work, task))
            self._work = work
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            raise UserError(
                "A worker process stopped, perhaps for lack of memory. Nothing was lost: "
                "run the same command again, with fewer --workers."
            ) from None
        if error:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Block SIGINT. A worker started here inherits that, so Ctrl-C cannot break its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it lifts the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, collect_after: int) -> None:
    """The worker's loop. It leaves Ctrl-C to the parent, and ends whenever the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(collect_after)
    Thread(target=_end_with_parent, daemon=True).start()
    work: Any = None
    with suppress(EOFError, OSError):
        while True:
            new_work, task = pipe.recv()
            work = new_work or work
            pipe.send(_outcome(work, task))


def _outcome(work: Callable[[Any], Any], task: object) -> tuple[Any, Exception | None]:
    try:
        return work(task), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        return None, error


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
