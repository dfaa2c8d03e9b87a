"""Spreading work over processes, with results in order and only a few of them in memory."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from queue import SimpleQueue
from typing import TYPE_CHECKING, Self, TypeVar

from problems.errors import UserError
from problems.runtime.file_guard import with_active_guard

if TYPE_CHECKING:
    from problems.runtime.worker_process import WorkerProcess

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 2  # fewer do not repay a worker's start, and more in flight only take memory
_RESULTS_PER_WORKER = 8  # that may wait for an earlier one


def chunks(items: Sequence[Task], size: int) -> list[Sequence[Task]]:
    """Consecutive slices. A slice of a key's sheets is read only where it is used."""
    return [items[start : start + size] for start in range(0, len(items), size)]


class Workers:
    """Up to `count` processes: this one, and children that start once there are enough tasks."""

    def __init__(self, count: int = 1) -> None:
        self._count, self._children = count, 0
        self._idle: SimpleQueue[WorkerProcess] = SimpleQueue()
        self._threads = ThreadPoolExecutor(max(count - 1, 1))  # each waits for a child
        self._started = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        """Tasks under way are finished, unless a second Ctrl-C cuts that short."""
        with self._started:
            self._threads.shutdown(cancel_futures=True)

    def map(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """What `map(work, tasks)` gives or raises.

        A task should be a tenth of a second of work or more. `work`, tasks and results are
        pickled, so `work` is a module's function or a `partial` of one.
        """
        while self._children + 1 < min(self._count, len(tasks) // _TASKS_PER_WORKER):
            self._start_child()
        pending: deque[Future[Result]] = deque()
        try:
            yield from self._results(with_active_guard(work), tasks, pending)
        except Exception:
            wait([each for each in pending if not each.cancel()])  # no file is written after this
            raise

    def _results(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], pending: deque[Future[Result]]
    ) -> Iterator[Result]:
        most_pending = (self._children + 1) * _RESULTS_PER_WORKER
        for index, task in enumerate(tasks):
            queued = sum(not each.done() for each in pending)
            if queued < min(self._children * _TASKS_PER_WORKER, len(tasks) - index):
                pending.append(self._threads.submit(self._run_in_child, work, task))
            else:
                pending.append(Future())
                try:
                    pending[-1].set_result(work(task))
                except UserError as error:  # an earlier task's error is raised first
                    pending[-1].set_exception(error)
                    break
            while pending and (pending[0].done() or len(pending) > most_pending):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def _start_child(self) -> None:
        from problems.runtime.worker_process import WorkerProcess

        child = WorkerProcess()
        self._started.callback(child.stop)
        self._idle.put(child)
        self._children += 1

    def _run_in_child(self, work: Callable[[Task], Result], task: Task) -> Result:
        child = self._idle.get()
        try:
            result: Result = child.run(work, task)
        finally:
            self._idle.put(child)
        return result


def ordered_map(
    work: Callable[[Task], Result], tasks: Sequence[Task], count: int
) -> Iterator[Result]:
    """`Workers.map` for a single job, so that the processes end and free their memory after it."""
    with Workers(count) as workers:
        yield from workers.map(work, tasks)
