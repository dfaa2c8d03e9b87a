"""Joining the exams of a term by student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import islice

from msgspec.structs import replace

from grader.answers.submission import quoted
from grader.students.enrolment import find_student, merged, pair_up
from grader.students.headings import Role
from grader.students.register import normal_id
from grader.students.roster import identifiers, name_words, own_id
from grader.term.records import GradedExam, Sitting, State
from grader.term.settings import Settings, Who
from problems.errors import UserError
from problems.file.location import Location
from problems.sheet import Student

_WORKED = (State.MARKED, State.HELD)
_MOST_SUGGESTED = 3


@dataclass(frozen=True, eq=False)
class Person:
    student: Student  # with all that any exam knows of them
    sittings: dict[int, Sitting]  # by the exam's index

    @cached_property
    def worked(self) -> frozenset[int]:
        """The exams for which they handed in."""
        return frozenset(exam for exam, each in self.sittings.items() if each.state in _WORKED)


def join_exams(exams: Sequence[GradedExam], settings: Settings) -> list[Person]:
    """Everybody, once where the rosters or the settings show who is who."""
    people = _by_identifiers(exams)
    for names in settings.keys.same:
        location = settings.location.at("same")
        found = [
            *dict.fromkeys(each for name in names for each in _all_called(name, people, location))
        ]
        if found and (both := _clash(found)) is not None:
            raise location.error(
                f"{' and '.join(map(str, names))} each handed in work for {exams[both].name}, so "
                "they cannot be one student. Withdraw one's work there, or remove them here."
            )
        people = _united(people, [found] if found else [])
    if settings.keys.match_names:
        namesakes = defaultdict(list)
        for person in people:
            namesakes[name_words(person.student.name)].append(person)
        sets = [each for name, each in namesakes.items() if name and _never_together(each)]
        people = _united(people, sets)
    return people


def _by_identifiers(exams: Sequence[GradedExam]) -> list[Person]:
    """The rosters with the most kinds of ID go first, since they link the others."""

    def kinds(index: int) -> int:
        return max((len(identifiers(each.student)) for each in exams[index].sittings), default=0)

    known: list[Student] = []
    sittings: list[dict[int, Sitting]] = []
    for exam in sorted(range(len(exams)), key=kinds, reverse=True):
        pairs = pair_up(known, [each.student for each in exams[exam].sittings])
        for index, sitting in enumerate(exams[exam].sittings):
            if index in pairs:
                known[pairs[index]] = merged(known[pairs[index]], sitting.student)
                sittings[pairs[index]][exam] = sitting
            else:
                known.append(sitting.student)
                sittings.append({exam: sitting})
    in_order = sorted((dict(sorted(each.items())) for each in sittings), key=min)
    return [Person(reduce(_filled, (s.student for s in each.values())), each) for each in in_order]


def _filled(first: Student, other: Student) -> Student:
    """The first record, with what only the other has. A participant number is for one exam."""
    details = {k: v for k, v in other.details.items() if k != Role.PARTICIPANT} | first.details
    if own_id(other) and not own_id(first):
        details.setdefault(Role.ID_NUMBER.value, other.id)
    student = replace(
        first, name=first.name or other.name, email=first.email or other.email, details=details
    )
    further = (each for each in identifiers(other) if each not in identifiers(student))
    return replace(student, details=details | {f"{Role.OTHER_ID} {each}": each for each in further})


def _united(people: list[Person], sets: Sequence[Sequence[Person]]) -> list[Person]:
    """Each set becomes one person, in the place and under the ID of its first."""
    united = {}
    for each in sets:
        pairs = [pair for person in each for pair in person.sittings.items()]
        sittings = dict(sorted(pairs, key=lambda pair: (pair[0], pair[1].state in _WORKED)))
        united[each[0]] = Person(reduce(_filled, (person.student for person in each)), sittings)
    absorbed = {person for each in sets for person in each[1:]}
    return [united.get(person, person) for person in people if person not in absorbed]


def _clash(people: Sequence[Person]) -> int | None:
    """An exam for which two of them handed in."""
    exams = [exam for person in people for exam in person.worked]
    return next((exam for exam in exams if exams.count(exam) > 1), None)


def _never_together(people: Sequence[Person]) -> bool:
    exams = [exam for person in people for exam in person.sittings]
    return len(exams) == len(set(exams))


def _all_called(name: Who, people: Sequence[Person], location: Location) -> list[Person]:
    """Two exams may give one ID to what seem to be two people."""
    return [each for each in people if each.student.id == str(name)] or [
        find(name, people, location)
    ]


def find(name: Who, people: Sequence[Person], location: Location) -> Person:
    """The person whom the settings name at this location."""
    if sum(each.student.id == str(name) for each in people) > 1:
        raise location.near(name).error(
            f"two people have the ID {quoted(str(name))}. Give the name, or join them with `same`."
        )
    try:
        return people[find_student([each.student for each in people], str(name))]
    except UserError as error:
        raise location.near(name).error(str(error)) from None


class Doubles:
    """Finds who may be the same student as another, under an ID that could not be matched."""

    def __init__(self, people: Sequence[Person]) -> None:
        self._by_exams: dict[frozenset[int], list[Person]] = defaultdict(list)
        self._by_word: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            self._by_exams[frozenset(person.sittings)].append(person)
            for word in _words(person):
                self._by_word[word].append(person)

    def of(self, person: Person, exam: int) -> list[Person]:
        """Those in the exam who are like the person or, if none is, are in no exam with them."""
        alike = (each for word in _words(person) for each in self._by_word[word])
        fitting = [p for p in alike if exam in p.sittings and p.worked.isdisjoint(person.worked)]
        fitting.sort(key=lambda each: -len(_words(each) & _words(person)))
        return [*dict.fromkeys(fitting)] or [*islice(self._apart(person, exam), _MOST_SUGGESTED)]

    def _apart(self, person: Person, exam: int) -> Iterator[Person]:
        for exams, people in self._by_exams.items():
            if exam in exams and exams.isdisjoint(person.sittings):
                yield from people


def _words(person: Person) -> set[str]:
    """Of the name, and the IDs as a spreadsheet or an email address may have changed them."""
    ids = (normal_id(each.partition("@")[0]) for each in identifiers(person.student))
    return {*name_words(person.student.name), *ids}
