"""Times whole commands, start-up included: `python -m tests.benchmark`. Needs Unix."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

HANDWRITING = Path(__file__).parents[2] / "shared" / "paper" / "handwriting.json"
THREE = [f"--problem={name}" for name in ("two-equal-normal", "two-discrete", "many-correlated")]


@dataclass
class Cost:
    wall: float
    cpu: float  # of the command and its workers
    megabytes: float  # of the largest of those processes


def _cost(process, start):
    """Once it has ended: its exit code, and what it took."""
    _, status, usage = os.wait4(process.pid, 0)
    scale = 2**20 if sys.platform == "darwin" else 2**10
    cpu = usage.ru_utime + usage.ru_stime
    cost = Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / scale)
    return os.waitstatus_to_exitcode(status), cost


def measure(*args):
    command = [sys.executable, "-m", "riskdrill", *map(str, args)]
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    start = time.perf_counter()
    code, cost = _cost(subprocess.Popen(command, **quiet), start)
    if code:
        sys.exit(f"Unexpected exit status: {' '.join(command)}")
    return cost


def generate(folder, students, form, problems=()):
    options = ["--students", students, "--seed", 1, "--format", form, *problems]
    return measure("generate", "--out", folder, *options)


def prepared(work, *args):
    """Do it in another process: a command's peak memory starts at that of this one."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *args).result()


def grade(folder, students, options=()):
    generate(folder, students, "none", options)
    prepared(answer_table, folder)
    return measure("grade", folder, folder / "class.csv")


def answer_table(folder):
    from problems.exam.key import read_key
    from problems.runtime.storage import ExamFolder
    from tests.simulated import honest_answers

    key, rng = read_key(ExamFolder(folder)), Random(1)
    with (folder / "class.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", *(part.label for part in key.sheets[0].parts())])
        for sheet in key.sheets:
            ability = rng.betavariate(4, 2)
            typed = [honest_answers(v, key.exam, ability, rng).values() for v in sheet.problems]
            table.writerow([sheet.student.id, *(text for each in typed for text in each)])


def essays(folder, students):
    """A graded class with written parts, and a marker's file with ticks for half of them."""
    from problems.runtime.storage import ExamFolder
    from riskdrill.marking_screen.marker_file import marker_path
    from riskdrill.marking_screen.open_exam import Line, OpenExam

    grade(folder, students, ["--written"])
    exam = ExamFolder(folder)
    now = OpenExam(exam, marker_path(exam, "assistant"))
    snapshot = now.refresh()
    answers = [each for label in snapshot.written_labels for each in snapshot.by_part[label][::2]]
    lines = [Line(f"tick {a.student.id} {a.mark.label} 1", a.fingerprint("tick")) for a in answers]
    now.save(lines, (), "", "")


def marking(folder, keys=()):
    """From starting `riskdrill mark` to its first page or, given keys, the time that they take."""
    from tests.riskdrill.marking_screen.tabs import Tab, running

    start = time.perf_counter()
    with running(folder) as (process, address):
        tab = Tab.at(address)
        if keys:
            tab.press("W")
            start = time.perf_counter()
            tab.press(*keys)
        process.kill()
        return _cost(process, start)[1]


def marking_screen(students, runs, presses=100):
    with tempfile.TemporaryDirectory() as scratch:
        prepared(essays, folder := Path(scratch), students)

        def pressing(key):
            cost, opening = marking(folder, [key] * presses), marking(folder)
            return Cost(cost.wall, cost.cpu - opening.cpu, cost.megabytes)

        report(f"Open the marking screen on {students:,} students", lambda _: marking(folder), runs)
        for title, key in (("Show the next answer", "Enter"), ("Tick an item and save", "2")):
            title = f"{title}, {presses} times"
            report(title, lambda _, key=key: pressing(key), runs, (presses, "key"))


def scans(folder, students):
    generate(folder, students, "pdf")
    prepared(scanned_pile, folder)
    return measure("grade", folder, folder / "pile")


def scanned_pile(folder):
    """The class's worksheets, filled in and scanned as in `tests.scan_benchmark`."""
    import numpy as np

    from problems.exam.key import read_key
    from problems.runtime.storage import ExamFolder
    from tests.grader.scans import damage, writing
    from tests.grader.scans.students import answers, filled_pages

    (pile := folder / "pile").mkdir()
    rng, writers = np.random.default_rng(1), writing.writers()[writing.MEASURING]
    for sheet, writer in zip(read_key(ExamFolder(folder)).sheets, cycle(writers)):
        pages = filled_pages(
            folder, sheet, answers(sheet, rng), writing.some_hand(rng, writer), rng
        )
        for number, (paper, _) in enumerate(pages):
            suffix, content = damage.any_scan(paper, rng)
            (pile / f"{sheet.code}-{number}{suffix}").write_bytes(content)


def report(title, work, runs, units=None):
    costs = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["RISKDRILL_HOME"] = scratch
            costs.append(work(Path(scratch)))
    wall, cpu = (median(getattr(cost, name) for cost in costs) for name in ("wall", "cpu"))
    each = f"{1000 * cpu / units[0]:.2f} ms a {units[1]}" if units else ""
    memory = max(cost.megabytes for cost in costs)
    print(f"| {title} | {wall:.2f} s | {cpu:.2f} s | {each} | {memory:.0f} MB |", flush=True)


def classes(moodle, pdf, graded, runs):
    report(
        f"{moodle:,} sheets to Moodle XML",
        lambda folder: generate(folder, moodle, "moodle", THREE),
        runs,
        (3 * moodle, "variant"),
    )
    report(
        f"{pdf:,} worksheets and solutions in PDF",
        lambda folder: generate(folder, pdf, "pdf", THREE),
        runs,
        (pdf, "student"),
    )
    report(
        f"Grade {graded:,} students, with reports",
        lambda folder: grade(folder, graded),
        runs,
        (graded, "student"),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    parser.add_argument("--large", action="store_true", help="also run ten times the students")
    options = parser.parse_args()
    print("| Work | Wall | CPU | CPU each | Largest process |\n|---|--:|--:|--:|--:|")
    for command in ("--help", "list", "practice"):
        report(f"`{command}`", lambda _, command=command: measure(command), 3 * options.runs)
    classes(1000, 300, 1000, options.runs)
    if HANDWRITING.exists():
        report("Grade 20 students' scans", lambda folder: scans(folder, 20), 1, (20, "student"))
    if options.large:
        classes(10_000, 3000, 10_000, 1)
    marking_screen(1000, options.runs)


if __name__ == "__main__":
    main()
