"""What the last run reported, `instructor/last-run.json`, and what has changed since."""

from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

import msgspec

from grader.answers.submission import first_few
from grader.results import Change, Results, Script
from problems.errors import UserError
from problems.runtime.storage import write_file
from problems.sheet import Record, Versioned

VERSION = 1

# A part's points, and checksums of its answer and of what was decided about it.
_Part = tuple[float, int, int]


class Standing(Record, frozen=True):
    """One student's marks, as a run reported them."""

    score: float
    max: float
    parts: dict[str, _Part]


class LastRun(Versioned, frozen=True):
    run: int  # of the ledger
    students: dict[str, Standing] = {}
    posted: dict[str, float] = {}  # the latest score that a gradebook had, for those who have one
    doubts: tuple[str, ...] = ()  # the key of each that held a student


def read_last_run(path: Path) -> LastRun | None:
    if not path.exists():
        return None
    try:
        return msgspec.json.decode(path.read_bytes(), type=LastRun)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise UserError(
            f"{path}: the record of the last run is damaged ({error}). Delete it: only the next "
            "list of changed marks is lost."
        ) from error


def listed_doubts(last: LastRun | None, run: int) -> frozenset[str] | None:
    """The doubts that the last run reported, if files have come since. `run` is the ledger's."""
    return frozenset(last.doubts) if last and last.run < run else None


def write_last_run(path: Path, run: int, results: Results) -> None:
    students = {script.student.id: _standing(script) for script in results.answered}
    held = {script.student.id for script in results.held}
    posted = {student: score for student, score in results.stale.items() if student in held}
    posted |= {script.student.id: script.score for script in results.ready}
    doubts = sorted({doubt.key(student) for doubt in results.review for student in doubt.holds})
    stored = LastRun(VERSION, run, students, dict(sorted(posted.items())), tuple(doubts))
    write_file(path, msgspec.json.encode(stored) + b"\n", durable=True)


def _standing(script: Script) -> Standing:
    parts = {}
    for mark in script.marks:
        answer = mark.typed if mark.written is None else mark.written
        decided = "dropped" if mark.label in script.dropped else mark.reason + (mark.written or "")
        parts[mark.label] = (mark.points, crc32(answer.encode()), crc32(decided.encode()))
    return Standing(script.score, script.max, parts)


def with_changes(results: Results, last: LastRun | None) -> Results:
    """The results, with the marks that changed and the posted scores that no longer stand."""
    if last is None:
        return results
    ready = {script.student.id for script in results.ready}
    stale = {student: score for student, score in last.posted.items() if student not in ready}
    return msgspec.structs.replace(results, changes=tuple(_changes(results, last)), stale=stale)


def _changes(results: Results, last: LastRun) -> Iterator[Change]:
    """The changes since the last run, starting with the students who had a score then."""
    scripts = {script.student.id: script for script in results.answered}
    for student, before in last.students.items():
        if student not in scripts:
            yield Change(student, before.score, None, (), "work that no longer counts as theirs")
        elif change := _change(scripts[student], before):
            yield change
    for student, script in scripts.items():
        if student not in last.students:
            files = first_few(list(dict.fromkeys(filter(None, script.files)))) or "your decisions"
            yield Change(student, None, script.score, (), f"first marked, from {files}")


def _change(script: Script, before: Standing) -> Change | None:
    now, absent = _standing(script).parts, (0.0, 0, 0)
    files = dict(zip(now, script.files, strict=False))
    was = {label: before.parts.get(label, absent) for label in now}
    labels = [label for label in now if now[label][0] != was[label][0]]
    if not labels and (script.score, script.max) == (before.score, before.max):
        return None
    answered = [label for label in now if now[label][1] != was[label][1]]
    sources = list(dict.fromkeys(filter(None, (files.get(label) for label in answered))))
    causes = [f"answers in {first_few(sources)}"] if sources else []
    if any(not files.get(label) for label in answered):
        causes.append("answers that no longer count")
    if any(now[label][2] != was[label][2] for label in now if label not in answered):
        causes.append("a decision")
    reason = " and ".join(causes) or "a change in the key or in the marking rules"
    if script.max != before.max:
        reason += f"; now out of {script.max:g}, not {before.max:g}"
    return Change(script.student.id, before.score, script.score, tuple(labels), reason)
