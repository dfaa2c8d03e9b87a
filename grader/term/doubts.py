"""The doubts that hold a student's term total."""

from collections.abc import Iterator, Sequence
from json import dumps

from grader.answers.submission import first_few
from grader.students.identifiers import shown_name
from grader.term.exceptions import Exceptions
from grader.term.people import Person, PossibleMatches
from grader.term.records import GradedExam, State, TermDoubt
from grader.term.settings import Settings

_MOST_SUGGESTED = 3


def term_doubts(
    exams: Sequence[GradedExam],
    people: Sequence[Person],
    left: set[Person],
    exceptions: Sequence[Exceptions],
    settings: Settings,
) -> dict[Person, dict[int, TermDoubt]]:
    """Each student's doubts, by the exam's index. Only the first for an exam is kept."""
    doubts: dict[Person, dict[int, TermDoubt]] = {person: {} for person in people}
    for person, index, doubt in _candidates(exams, people, left, exceptions, settings):
        own = exceptions[index]
        is_settled = person in own.excused or (doubt.kind != "held" and person in own.missing)
        if settings.share(index) and not (is_settled or person in left):
            doubts[person].setdefault(index, doubt)
    return doubts


def _candidates(
    exams: Sequence[GradedExam],
    people: Sequence[Person],
    left: set[Person],
    exceptions: Sequence[Exceptions],
    settings: Settings,
) -> Iterator[tuple[Person, int, TermDoubt]]:
    matches = PossibleMatches(people)
    for index, exam in enumerate(exams):
        explained = left | exceptions[index].excused | exceptions[index].missing
        for person in people if settings.share(index) else ():
            sitting = person.sittings.get(index)
            if sitting and sitting.state is State.HELD:
                reason = f"They are held in {exam.name}. Settle that with `riskdrill mark`."
                yield person, index, TermDoubt("held", person.student.id, exam.name, reason)
            if index in person.exams_sat or person in explained:
                continue
            if not sitting and (others := matches.in_exam(person, index, _MOST_SUGGESTED)):
                yield person, index, _unmatched(person, others, exam)
                # The likeliest match seems to have missed an exam that this student sat.
                if missed := others[0].sittings.keys() & person.exams_sat:
                    first = min(missed)
                    yield others[0], first, _unmatched(others[0], [person], exams[first])
            elif doubt := _no_work(person, exam, settings, is_listed=bool(sitting)):
                yield person, index, doubt


def _no_work(
    person: Person, exam: GradedExam, settings: Settings, *, is_listed: bool
) -> TermDoubt | None:
    """The doubt, where a student with no work in an exam is not simply missing."""
    if exam.has_roster and not is_listed:
        kind, reason = "unlisted", f"They are not on the roster of {exam.name}. Add them there."
    elif exam.unowned:
        files = first_few([*exam.unowned])
        kind = "unowned"
        reason = f"{exam.name} has work that may be theirs: {files}. Settle it there."
    elif settings.keys.missing_counts_as == "held":
        kind, reason = "missing", f"They handed in nothing for {exam.name}. Grade any late work."
    else:
        return None
    return TermDoubt(kind, person.student.id, exam.name, f"{reason} {_otherwise(person, exam)}")


def _unmatched(person: Person, others: Sequence[Person], exam: GradedExam) -> TermDoubt:
    own = person.student.id
    called = (f"{each.student.id} {shown_name(each.student)}".strip() for each in others)
    ids = [own, "THE OTHER ID"] if others[1:] else sorted([own, others[0].student.id])
    reason = (
        f"They have no work in {exam.name} under this ID, and may be {' or '.join(called)}. "
        f"If so, add {dumps(ids, ensure_ascii=False)} to `same`. {_otherwise(person, exam)}"
    )
    return TermDoubt("unmatched", own, exam.name, reason)


def _otherwise(person: Person, exam: GradedExam) -> str:
    who, table = (dumps(each, ensure_ascii=False) for each in (person.student.id, exam.name))
    return f"Otherwise, add {who} to `excused` or `missing` under [exams.{table}], or to `left`."
