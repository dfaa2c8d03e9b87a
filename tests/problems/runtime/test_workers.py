import os
import signal
import subprocess
import sys
from functools import partial
from multiprocessing import active_children
from operator import call
from pathlib import Path

import pytest

from problems.errors import UserError
from problems.exam.key import read_key
from problems.runtime.storage import ExamFolder
from problems.runtime.workers import Workers, chunks, ordered_map
from tests.support import ROOT

# Workers inherit the standard streams, so those close only when the last worker has ended.
NAPPING = """
import sys, time
from problems.runtime.workers import ordered_map
try:
    for _ in ordered_map(time.sleep, [0.05] * 10_000, 2):
        print("awake", flush=True)
except KeyboardInterrupt:
    sys.exit(130)
"""


# A worker that waits for a task sees its pipe close. One in the middle of a task does not.
BUSY = """
from problems.runtime.workers import ordered_map
task = '''
import multiprocessing, time
if multiprocessing.parent_process():
    print("busy", flush=True)
time.sleep(60)
'''
list(ordered_map(exec, [task] * 4, 2))
"""

CUT_OFF = """
import os
from multiprocessing.connection import Connection
def send_half(self, data, send=Connection._send, end=os._exit):
    send(self, data[:-1])
    end(1)
Connection._send = send_half
"""


def started(program):
    process = subprocess.Popen(
        [sys.executable, "-c", program],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    process.stdout.readline()
    return process


def test_chunks_cover_the_items_once_and_in_order():
    assert chunks("abcdefg", 3) == ["abc", "def", "g"]


def test_results_keep_the_order_of_the_tasks():
    assert list(ordered_map(abs, range(0, -40, -1), 2)) == list(range(40))


@pytest.mark.parametrize(("tasks", "workers", "others"), [(3, 8, 0), (9, 1, 0), (9, 2, 1)])
def test_only_a_job_that_repays_workers_starts_any(tasks, workers, others):
    assert len({*ordered_map(call, [os.getpid] * tasks, workers)} - {os.getpid()}) == others


def test_a_workers_user_error_reaches_the_caller():
    with pytest.raises(UserError, match="not an exam folder"):
        list(ordered_map(call, [partial(read_key, ExamFolder(Path("nowhere"))), int, int, int], 2))


def test_the_error_is_the_earliest_tasks_whoever_meets_one_first():
    tasks = [partial(read_key, ExamFolder(Path(f"nowhere-{n}"))) for n in range(6)]
    with pytest.raises(UserError, match="nowhere-0"):
        list(ordered_map(call, tasks, 2))


def test_one_job_after_another_starts_no_new_process():
    with Workers(2) as workers:
        first, second = ({*workers.map(call, [os.getpid] * 9)} - {os.getpid()} for _ in range(2))
    assert first == second != set()


def test_a_worker_that_dies_is_reported_without_a_traceback():
    with pytest.raises(UserError, match="worker process stopped"):
        list(ordered_map(call, [partial(os._exit, 1), int, int, int], 2))


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes send a message whole")
def test_a_worker_that_dies_halfway_through_a_result_is_reported_too():
    with pytest.raises(UserError, match="worker process stopped"):
        list(ordered_map(exec, [CUT_OFF, "", "", ""], 2))


def test_a_busy_worker_ends_when_its_parent_is_killed():
    process = started(BUSY)
    assert process.poll() is None
    process.kill()
    process.communicate(timeout=20)  # raises if the worker keeps the streams open


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_everything_quietly():
    process = started(NAPPING)
    os.killpg(process.pid, signal.SIGINT)
    _, complaints = process.communicate(timeout=60)
    assert (process.returncode, complaints) == (130, b"")


def test_a_second_ctrl_c_leaves_no_worker_to_wait_for(monkeypatch):
    def interrupted(*_args, **_options):
        raise KeyboardInterrupt

    monkeypatch.setattr("problems.runtime.workers.ThreadPoolExecutor.shutdown", interrupted)
    with pytest.raises(KeyboardInterrupt), Workers(2) as workers:
        list(workers.map(abs, range(4)))
        assert active_children()
    assert not active_children()
