"""Adding up a term: each student's state and score in each exam, and their total."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.answers.submission import first_few
from grader.term.doubts import term_doubts
from grader.term.exceptions import Exceptions, exceptions_of, leavers
from grader.term.lateness import days_late
from grader.term.people import Person, join_exams
from grader.term.records import GradedExam, Score, State, Term, TermExam, TermStudent
from grader.term.settings import Settings
from grader.term.totals import add_up


def add_term(exams: Sequence[GradedExam], settings: Settings) -> Term:
    people = join_exams(exams, settings)
    exceptions = [exceptions_of(settings, i, exam.name, people) for i, exam in enumerate(exams)]
    left = leavers(settings, people)
    doubts = term_doubts(exams, people, left, exceptions, settings)
    lateness = [
        days_late(people, i, keys.due) | exceptions[i].days_late
        for i, keys in enumerate(settings.exams)
    ]

    def score(person: Person, exam: int) -> Score:
        name = exams[exam].name
        if person in exceptions[exam].excused:
            return Score(name, State.EXCUSED, None)
        if exam in person.exams_sat:
            return _earned(person, exam, name, lateness[exam].get(person, 0), settings)
        if person in left or exam in doubts[person]:
            return Score(name, State.LEFT if person in left else State.HELD, None)
        return _missing(person, name, exceptions[exam], settings)

    groups = {index: group.name for group in settings.groups for index in group.exams}
    return Term(
        " ".join(settings.keys.title.split()),
        tuple(TermExam(e.name, e.title, groups[i], settings.share(i)) for i, e in enumerate(exams)),
        tuple(
            _student(person, [score(person, i) for i in range(len(exams))], left, settings)
            for person in people
        ),
        tuple(doubt for person in people for _, doubt in sorted(doubts[person].items())),
        (*settings.notes, *_untimed_notes(exams, people, lateness, settings)),
    )


def _earned(person: Person, exam: int, name: str, days: int, settings: Settings) -> Score:
    sitting, own_rate = person.sittings[exam], settings.exams[exam].late_penalty
    if not sitting.max:  # every part was dropped
        return Score(name, sitting.state, None, sitting.score, sitting.max)
    earned = 100 * sitting.score / sitting.max
    penalty = min(days * (settings.keys.late_penalty if own_rate is None else own_rate), earned)
    return Score(name, sitting.state, earned - penalty, sitting.score, sitting.max, days, penalty)


def _missing(person: Person, name: str, exceptions: Exceptions, settings: Settings) -> Score:
    is_zero = settings.keys.missing_counts_as == "zero" or person in exceptions.missing
    return Score(name, State.MISSING, 0 if is_zero else None)


def _student(
    person: Person, scores: Sequence[Score], left: Collection[Person], settings: Settings
) -> TermStudent:
    total, scores = add_up(scores, settings)
    states = {score.state for exam, score in enumerate(scores) if settings.share(exam)}
    by_precedence = (s for s in (State.HELD, State.MARKED, State.MISSING) if s in states)
    state = State.LEFT if person in left else next(by_precedence, State.EXCUSED)
    topics = tuple(
        person.sittings[exam].topics if score.state is State.MARKED else {}
        for exam, score in enumerate(scores)
    )
    final = total if state in (State.MARKED, State.MISSING) else None
    return TermStudent(person.student, state, final, total, scores, topics)


def _untimed_notes(
    exams: Sequence[GradedExam],
    people: Sequence[Person],
    lateness: Sequence[Mapping[Person, int]],
    settings: Settings,
) -> Iterator[str]:
    """A note for each exam that has a due date, and work with no time."""
    for index, exam in enumerate(exams):
        sat = (person for person in people if index in person.exams_sat)
        untimed = [person.student.id for person in sat if person not in lateness[index]]
        if untimed and settings.exams[index].due:
            yield (
                f"{exam.name}: the work of {first_few(untimed)} has no time of handing in, and "
                "counts as on time. List any that was late under `days-late`."
            )
