"""From the stored submissions to the class's results."""

from collections.abc import Collection, Iterator, Sequence
from typing import cast

from grader.answers.submission import Source, quoted
from grader.ledger.collation import without_copies
from grader.ledger.papers import exam_labels
from grader.results import Results, Script
from grader.review.decisions import EVERYONE, Decisions
from grader.review.desk import Desk
from grader.review.scripts import Examiner, Sitting
from grader.students.filing import Clerk, Filed, names_of
from grader.students.matching import Match, Unplaced
from grader.students.register import Register
from problems.errors import suggestion
from problems.exam.codes import file_names
from problems.exam.key import Key
from problems.runtime.workers import Workers, chunks
from problems.sheet import Student
from templates.gradebooks.imports import omissions

_Class = dict[str, list[Filed[Match]]]
_MOST_TO_LIST = 40
_SCRIPTS_PER_TASK = 64


def assemble(key: Key, clerk: Clerk, sources: Collection[Source], workers: Workers) -> Results:
    filed, desk = clerk.file_all(sources), Desk(clerk.decisions)
    _check(clerk.decisions, key, sources, filed)
    work = _by_student(filed, clerk, desk)
    scripts = tuple(_scripts(work, key, clerk, desk, workers))
    desk.unapplied()
    for source in sources:
        desk.remarks(source)
    review = sorted(dict.fromkeys(desk.review), key=lambda each: (each.student or "", each.file))
    notes = (*sorted(set(desk.notes)), *omissions(scripts))
    return Results(scripts, _missing(clerk.register, scripts), tuple(review), notes)


def _check(
    decisions: Decisions,
    key: Key,
    sources: Collection[Source],
    filed: Sequence[Filed[Match | Unplaced]],
) -> None:
    """A decision that names nothing is a slip, which would otherwise pass for applied."""
    files = {name for source in sources for name in names_of(source.name)}
    files |= {each.ref for each in filed}
    students = {entry.student.id for entry in key.entries}
    students |= {each.match.student.id for each in filed if isinstance(each.match, Match)}
    labels = set(exam_labels(key.sheets[0].problems))
    for decision in decisions.all:
        general = decision.verb == "drop" or decision.who == EVERYONE
        for kind, name, known in (
            ("file or row", "" if decision.verb == "noted" else decision.file, files),
            ("student", "" if decision.verb == "place" else decision.student, students),
            ("student", "" if general else decision.who, students),
            ("part", decision.part if general else "", labels),
        ):
            if name and name not in known:
                hint = suggestion(name, known) if len(known) <= _MOST_TO_LIST else "Mend the line."
                raise decision.error(f"there is no {kind} {quoted(name)}. {hint}")


def _by_student(filed: Sequence[Filed[Match | Unplaced]], clerk: Clerk, desk: Desk) -> _Class:
    work: _Class = {}
    for each in filed:
        if withdrawal := clerk.withdrawal(each):
            desk.notes.append(f"{withdrawal.file}: Withdrawn by your decision.")
        elif isinstance(each.match, Unplaced):
            desk.unplaced(each, each.match, versions=clerk.register.versions)
        else:
            _check_placement(each, each.match.student.id, clerk)
            work.setdefault(each.match.student.id, []).append(cast("Filed[Match]", each))
    for submissions in work.values():
        for placed in submissions:
            desk.placed(placed, work)
    if clerk.register.versions:
        desk.namesakes(work)
    return work


def _check_placement(filed: Filed[Match | Unplaced], student: str, clerk: Clerk) -> None:
    """Rows move when a file is corrected, and an old decision must not give work away."""
    decision = clerk.placement(filed.file, filed.place)
    if decision and not filed.earlier and decision.student != student:
        raise decision.error(
            f"{filed.ref} is the work of {student}. Mend or remove the line, or correct the file."
        )


def _sittings(work: _Class, key: Key, clerk: Clerk) -> Iterator[Sitting]:
    """The roster's in its order, then others'."""
    roster = {} if key.exam.versions else clerk.register.ids
    files = {student: key.entries[index].file for student, index in roster.items()}
    files |= file_names(work.keys() - files.keys(), files.values())
    for student in [*roster, *sorted(work.keys() - roster.keys())]:
        if own := without_copies(work.get(student, ())):
            yield Sitting(own[-1].match.student, own[-1].match.sheet, own, files[student])
        elif _is_decided(student, clerk.decisions):
            yield Sitting(key.entries[roster[student]].student, roster[student], (), files[student])


def _is_decided(student: str, decisions: Decisions) -> bool:
    return bool(decisions.about("mark", student) or decisions.about("read", student))


def _scripts(
    work: _Class, key: Key, clerk: Clerk, desk: Desk, workers: Workers
) -> Iterator[Script]:
    """A student who answered nothing has none."""
    examiner = Examiner(key.sheets, clerk.register.codes, key.exam.credits, clerk.decisions)
    batches = chunks(list(_sittings(work, key, clerk)), _SCRIPTS_PER_TASK)
    for scripts, findings in workers.map(examiner.mark, batches):
        desk.add(findings)
        for script in scripts:
            answered = any(mark.typed for mark in script.marks)
            if answered or _is_decided(script.student.id, clerk.decisions):
                yield script


def _missing(register: Register, scripts: Sequence[Script]) -> tuple[Student, ...]:
    """Versions have no roster, and nor has a pool of variants that only outsiders drew from."""
    graded = {script.student.id for script in scripts}
    absent = tuple(e.student for e in register.entries if e.student.id not in graded)
    pool = scripts and len(absent) == len(register.entries) and not register.is_class
    return () if register.versions or pool else absent
