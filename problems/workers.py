"""Spreading work over processes, with results in order and only a few of them in memory."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import Self, TypeVar

from problems.errors import UserError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 2  # fewer do not repay a worker's start, and more in flight only take memory
_RESULTS_PER_WORKER = 8  # that may wait for an earlier one


def chunks(items: Sequence[Task], size: int) -> list[Sequence[Task]]:
    """Consecutive slices. A slice of a key's sheets is read only where it is used."""
    return [items[start : start + size] for start in range(0, len(items), size)]


class Workers:
    """Up to `count` processes: this one, and helpers that start when some tasks repay them."""

    def __init__(self, count: int = 1) -> None:
        self._count = count
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """What `map(work, tasks)` gives or raises.

        A task should be a tenth of a second of work or more. `work`, tasks and results are
        pickled, so `work` is a module's function or a `partial` of one.
        """
        helpers = min(self._count, len(tasks) // _TASKS_PER_WORKER) - 1
        if helpers < 1:
            yield from map(work, tasks)
            return
        self._pool = self._pool or _new_pool(helpers)
        try:
            yield from _shared_out(work, tasks, self._pool, helpers)
        except BrokenExecutor as error:
            raise UserError(
                "A worker process stopped, perhaps for lack of memory. Nothing was lost: "
                "run the same command again, with fewer --workers."
            ) from error


def ordered_map(
    work: Callable[[Task], Result], tasks: Sequence[Task], count: int
) -> Iterator[Result]:
    """For a single job, whose helpers give back their memory when it is done."""
    with Workers(count) as workers:
        yield from workers.map(work, tasks)


def _new_pool(helpers: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(helpers, get_context("spawn"), _serve_parent, gc.get_threshold()[:1])


def _shared_out(
    work: Callable[[Task], Result], tasks: Sequence[Task], pool: Executor, helpers: int
) -> Iterator[Result]:
    """This process takes a task whenever the helpers have enough waiting."""
    pending: deque[Future[Result]] = deque()
    most_pending = (helpers + 1) * _RESULTS_PER_WORKER
    for index, task in enumerate(tasks):
        queued = sum(not each.done() for each in pending)
        if queued < min(helpers * _TASKS_PER_WORKER, len(tasks) - index):
            with _interrupts_held():
                pending.append(pool.submit(work, task))
        else:
            pending.append(Future())
            try:
                pending[-1].set_result(work(task))
            except UserError as error:  # an earlier task's comes first
                pending[-1].set_exception(error)
                break
        while pending and (pending[0].done() or len(pending) > most_pending):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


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
