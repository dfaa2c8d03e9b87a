"""Adding up a term: each person's state and score in each exam, their total, and the doubts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from json import dumps

from grader.answers.submission import first_few
from grader.students.roster import shown_name
from grader.term.people import Doubles, Person, find, join_exams
from grader.term.records import GradedExam, Score, State, Term, TermDoubt, TermExam, TermStudent
from grader.term.settings import Settings
from grader.term.totals import add_up, days_late


@dataclass(frozen=True)
class _Exceptions:
    """Whom the settings name for one exam."""

    excused: set[Person]
    missing: set[Person]
    days_late: dict[Person, int]


def add_term(exams: Sequence[GradedExam], settings: Settings) -> Term:
    people = join_exams(exams, settings)
    named = [_exceptions(settings, i, exam.name, people) for i, exam in enumerate(exams)]
    gone = {find(who, people, settings.location.at("left")) for who in settings.keys.left}
    gone |= set(filter(_has_left, people))
    doubts: dict[Person, dict[int, TermDoubt]] = {person: {} for person in people}
    for person, index, doubt in _doubts(exams, people, gone, named, settings):
        doubts[person].setdefault(index, doubt)
    students = []
    for person in people:
        scores = [
            _score(person, i, exam.name, i in doubts[person], person in gone, named[i], settings)
            for i, exam in enumerate(exams)
        ]
        students.append(_student(person, scores, person in gone, settings))
    groups = {index: group.name for group in settings.groups for index in group.exams}
    return Term(
        " ".join(settings.keys.title.split()),
        tuple(TermExam(e.name, e.title, groups[i], settings.share(i)) for i, e in enumerate(exams)),
        tuple(students),
        tuple(doubt for person in people for _, doubt in sorted(doubts[person].items())),
        (*settings.notes, *_untimed(exams, people, named, settings)),
    )


def _exceptions(settings: Settings, index: int, name: str, people: Sequence[Person]) -> _Exceptions:
    keys, location = settings.exams[index], settings.location.at("exams", name)
    return _Exceptions(
        {find(who, people, location.at("excused")) for who in keys.excused},
        {find(who, people, location.at("missing")) for who in keys.missing},
        {find(who, people, location.at("days-late")): days for who, days in keys.days_late.items()},
    )


def _has_left(person: Person) -> bool:
    """Whether an exam's decisions say so, and they have handed in nothing since."""
    left = [exam for exam, each in person.sittings.items() if each.state is State.LEFT]
    return max(left, default=-1) > max(person.worked, default=-1)


def _doubts(
    exams: Sequence[GradedExam],
    people: Sequence[Person],
    gone: set[Person],
    named: Sequence[_Exceptions],
    settings: Settings,
) -> Iterator[tuple[Person, int, TermDoubt]]:
    """Each reason to hold a person's score in an exam."""
    doubles = Doubles(people)
    for index, exam in enumerate(exams):
        for person in people:
            sitting, who = person.sittings.get(index), person.student.id
            if person in gone or person in named[index].excused or not settings.share(index):
                continue
            if sitting and sitting.state is State.HELD:
                reason = f"They are held in {exam.name}. Its review.csv says what would settle it."
                yield person, index, TermDoubt("held", who, exam.name, reason)
            if index in person.worked or person in named[index].missing:
                continue
            if not sitting and (others := doubles.of(person, index)):
                yield person, index, _unmatched(person, others, exam)
                if both := others[0].sittings.keys() & person.sittings.keys() & person.worked:
                    # The other seems to have missed an exam that this one sat.
                    doubt = _unmatched(others[0], [person], exams[min(both)])
                    if others[0] not in {*gone, *named[min(both)].missing}:
                        yield others[0], min(both), doubt
            elif found := _absence(bool(sitting), exam, settings):
                reason = f"{found[1]} {_excuse_or_zero(person, exam)}"
                yield person, index, TermDoubt(found[0], who, exam.name, reason)


def _absence(is_listed: bool, exam: GradedExam, settings: Settings) -> tuple[str, str] | None:
    """The kind and the reason, where a student with no work in an exam is not simply missing."""
    if exam.has_roster and not is_listed:
        return "unlisted", f"They are not on the roster of {exam.name}. Add them there."
    if exam.unowned:
        files = first_few([*exam.unowned])
        return "unowned", f"{exam.name} has work that may be theirs: {files}. Settle it there."
    if settings.keys.missing_counts_as == "held":
        return "missing", f"They handed in nothing for {exam.name}. Grade any late work."
    return None


def _unmatched(person: Person, others: Sequence[Person], exam: GradedExam) -> TermDoubt:
    called = [f"{each.student.id} {shown_name(each.student)}".strip() for each in others[:3]]
    ids = (
        [person.student.id, "THE OTHER ID"]
        if others[1:]
        else sorted([person.student.id, others[0].student.id])
    )
    pair = dumps(ids, ensure_ascii=False)
    reason = (
        f"They have no work in {exam.name} under this ID, and may be {' or '.join(called)}. "
        f"If so, add {pair} to `same`. {_excuse_or_zero(person, exam)}"
    )
    return TermDoubt("unmatched", person.student.id, exam.name, reason)


def _excuse_or_zero(person: Person, exam: GradedExam) -> str:
    who, table = (dumps(each, ensure_ascii=False) for each in (person.student.id, exam.name))
    return f"Otherwise, add {who} to `excused` or `missing` under [exams.{table}], or to `left`."


def _score(
    person: Person,
    index: int,
    name: str,
    is_held: bool,
    has_left: bool,
    named: _Exceptions,
    settings: Settings,
) -> Score:
    if person in named.excused:
        return Score(name, State.EXCUSED, None)
    if index not in person.worked:
        if has_left or is_held:
            return Score(name, State.LEFT if has_left else State.HELD, None)
        is_zero = settings.keys.missing_counts_as == "zero" or person in named.missing
        return Score(name, State.MISSING, 0 if is_zero else None)
    sitting, keys = person.sittings[index], settings.exams[index]
    days = named.days_late.get(person, days_late(sitting.handed_in, keys.due))
    rate = settings.keys.late_penalty if keys.late_penalty is None else keys.late_penalty
    if not sitting.max:  # every part was dropped
        return Score(name, sitting.state, None, sitting.score, sitting.max)
    earned = 100 * sitting.score / sitting.max
    penalty = min(days * rate, earned)
    return Score(name, sitting.state, earned - penalty, sitting.score, sitting.max, days, penalty)


def _student(
    person: Person, scores: Sequence[Score], has_left: bool, settings: Settings
) -> TermStudent:
    total, scores = add_up(scores, settings)
    weighed = {score.state for exam, score in enumerate(scores) if settings.share(exam)}
    in_order = (State.HELD, State.MARKED, State.MISSING)
    state = State.LEFT if has_left else next((s for s in in_order if s in weighed), State.EXCUSED)
    topics = tuple(
        person.sittings[exam].topics if score.state is State.MARKED else {}
        for exam, score in enumerate(scores)
    )
    final = total if state in (State.MARKED, State.MISSING) else None
    return TermStudent(person.student, state, final, total, scores, topics)


def _untimed(
    exams: Sequence[GradedExam],
    people: Sequence[Person],
    named: Sequence[_Exceptions],
    settings: Settings,
) -> Iterator[str]:
    """A note for each exam that has a due date, and work with no time."""
    for index, exam in enumerate(exams):
        untimed = [
            person.student.id
            for person in people
            if index in person.worked
            and not (person.sittings[index].handed_in or person in named[index].days_late)
        ]
        if untimed and settings.exams[index].due:
            yield (
                f"{exam.name}: the work of {first_few(untimed)} has no time of handing in, and "
                "counts as on time. List any that was late under `days-late`."
            )
