"""Times whole commands, start-up included: `python -m tests.benchmark`. Needs Unix."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

from problems.exam.key import read_key
from problems.runtime.storage import ExamFolder
from tests.simulated import honest_answers

THREE = [f"--problem={name}" for name in ("two-equal-normal", "two-discrete", "many-correlated")]


@dataclass
class Cost:
    wall: float
    cpu: float  # of the command and its workers
    megabytes: float  # of the largest of those processes


def measure(*args):
    command = [sys.executable, "-m", "riskdrill", *map(str, args)]
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, **quiet).pid, 0)
    if os.waitstatus_to_exitcode(status):
        sys.exit(f"Unexpected exit status: {' '.join(command)}")
    scale = 2**20 if sys.platform == "darwin" else 2**10
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / scale)


def generate(folder, students, form, problems=()):
    options = ["--students", students, "--seed", 1, "--format", form, *problems]
    return measure("generate", "--out", folder, *options)


def grade(folder, students):
    generate(folder, students, "none")
    key, rng = read_key(ExamFolder(folder)), Random(1)
    with (folder / "class.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", *(part.label for part in key.sheets[0].parts())])
        for sheet in key.sheets:
            ability = rng.betavariate(4, 2)
            typed = [honest_answers(v, key.exam, ability, rng).values() for v in sheet.problems]
            table.writerow([sheet.student.id, *(text for each in typed for text in each)])
    return measure("grade", folder, folder / "class.csv")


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
    if options.large:
        classes(10_000, 3000, 10_000, 1)


if __name__ == "__main__":
    main()
