"""Spreading work over processes, with results in order and only a few of them in memory."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from typing import TypeVar

from problems.errors import UserError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 2  # fewer do not repay a worker's start, and more in flight only take memory
_RESULTS_PER_WORKER = 8  # that may wait for an earlier one


def chunks(items: Sequence[Task], size: int) -> list[Sequence[Task]]:
    """Consecutive slices. A slice of a key's sheets is read only where it is used."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def ordered_map(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Iterator[Result]:
    """`map(work, tasks)` on up to `workers` processes: this one, and more if the tasks are many.

    A task should be some tenths of a second of work. `work`, tasks and results are pickled, so
    `work` is a module's function or a `partial` of one.
    """
    workers = min(workers, len(tasks) // _TASKS_PER_WORKER)
    if workers < 2:
        return map(work, tasks)
    return _pooled_map(work, tasks, workers)


def _pooled_map(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Iterator[Result]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    helpers = workers - 1
    pool = ProcessPoolExecutor(helpers, get_context("spawn"), _serve_parent, gc.get_threshold()[:1])
    pending: deque[Future[Result]] = deque()
    try:
        for index, task in enumerate(tasks):
            queued = sum(not each.done() for each in pending)
            if queued < min(helpers * _TASKS_PER_WORKER, len(tasks) - index):
                with _interrupts_held():
                    pending.append(pool.submit(work, task))
            else:
                pending.append(Future())
                pending[-1].set_result(work(task))
            while pending and (pending[0].done() or len(pending) > workers * _RESULTS_PER_WORKER):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise UserError(
            "A worker process stopped, perhaps for lack of memory. Nothing was lost: "
            "run the same command again, with fewer --workers."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot catch it half imported."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_parent(collect_after: int) -> None:
    """Leave Ctrl-C to the parent, and end when the parent does, however it ends."""
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(collect_after)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
