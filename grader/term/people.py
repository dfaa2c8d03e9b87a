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
from grader.students.identifiers import identifiers, name_words, own_id
from grader.students.register import normal_id
from grader.term.records import GradedExam, Sitting, State
from grader.term.settings import Settings, Who
from problems.errors import UserError
from problems.file.location import Location
from problems.sheet import Student

_HANDED_IN = (State.MARKED, State.HELD)


@dataclass(frozen=True, eq=False)
class Person:
    """One student across the term."""

    student: Student  # with every name and ID that any exam has
    sittings: dict[int, Sitting]  # by the exam's index

    @cached_property
    def exams_sat(self) -> frozenset[int]:
        """The indexes of the exams for which the student handed in work."""
        return frozenset(exam for exam, each in self.sittings.items() if each.state in _HANDED_IN)


def join_exams(exams: Sequence[GradedExam], settings: Settings) -> list[Person]:
    """The term's students, joined across exams as far as the rosters or the settings allow."""
    people = _by_identifiers(exams)
    for names in settings.keys.same:
        location = settings.location.at("same")
        found = [
            *dict.fromkeys(
                each for name in names for each in _people_called(name, people, location)
            )
        ]
        if found and (twice := _exam_sat_twice(found)) is not None:
            raise location.error(
                f"{' and '.join(map(str, names))} each handed in work for {exams[twice].name}, so "
                "they cannot be one student. Withdraw one's work there, or remove them here."
            )
        people = _joined(people, [found] if found else [])
    if settings.keys.match_names:
        namesakes = defaultdict(list)
        for person in people:
            namesakes[name_words(person.student.name)].append(person)
        sets = [each for name, each in namesakes.items() if name and _share_no_exam(each)]
        people = _joined(people, sets)
    return people


def _by_identifiers(exams: Sequence[GradedExam]) -> list[Person]:
    """Join students by ID or email. Rosters with more kinds of ID go first, to link the rest."""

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
    return [
        Person(reduce(_combined, (s.student for s in each.values())), each) for each in in_order
    ]


def _combined(first: Student, other: Student) -> Student:
    """The first record, with what only the other has. A participant number is for one exam."""
    details = {k: v for k, v in other.details.items() if k != Role.PARTICIPANT} | first.details
    if own_id(other) and not own_id(first):
        details.setdefault(Role.ID_NUMBER.value, other.id)
    student = replace(
        first, name=first.name or other.name, email=first.email or other.email, details=details
    )
    further = (each for each in identifiers(other) if each not in identifiers(student))
    return replace(student, details=details | {f"{Role.OTHER_ID} {each}": each for each in further})


def _joined(people: list[Person], sets: Sequence[Sequence[Person]]) -> list[Person]:
    """The people, with each set made one person under the place and ID of its first member."""
    joined = {}
    for each in sets:
        pairs = [pair for person in each for pair in person.sittings.items()]
        sittings = dict(sorted(pairs, key=lambda pair: (pair[0], pair[1].state in _HANDED_IN)))
        joined[each[0]] = Person(reduce(_combined, (person.student for person in each)), sittings)
    absorbed = {person for each in sets for person in each[1:]}
    return [joined.get(person, person) for person in people if person not in absorbed]


def _exam_sat_twice(people: Sequence[Person]) -> int | None:
    """The index of an exam for which two of these people handed in work."""
    exams = [exam for person in people for exam in person.exams_sat]
    return next((exam for exam in exams if exams.count(exam) > 1), None)


def _share_no_exam(people: Sequence[Person]) -> bool:
    exams = [exam for person in people for exam in person.sittings]
    return len(exams) == len(set(exams))


def _people_called(name: Who, people: Sequence[Person], location: Location) -> list[Person]:
    """Everybody whom a name in `same` means: two exams may give one ID to different names."""
    return [each for each in people if each.student.id == str(name)] or [
        find_person(name, people, location)
    ]


def find_person(name: Who, people: Sequence[Person], location: Location) -> Person:
    """The person whom the settings name at this location."""
    if sum(each.student.id == str(name) for each in people) > 1:
        raise location.near(name).error(
            f"two people have the ID {quoted(str(name))}. Give the name, or join them with `same`."
        )
    try:
        return people[find_student([each.student for each in people], str(name))]
    except UserError as error:
        raise location.near(name).error(str(error)) from None


class PossibleMatches:
    """Finds who may be the same student as another, under an ID that could not be matched."""

    def __init__(self, people: Sequence[Person]) -> None:
        self._by_exams: dict[frozenset[int], list[Person]] = defaultdict(list)
        self._by_word: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            self._by_exams[frozenset(person.sittings)].append(person)
            for word in _words(person):
                self._by_word[word].append(person)

    def in_exam(self, person: Person, exam: int, most: int) -> list[Person]:
        """The exam's students who may be this person, the likeliest first.

        They share a word of the name or an ID, and never sat an exam that the person sat. Failing
        any such, they are listed in no exam that lists the person.
        """
        words = _words(person)
        alike = dict.fromkeys(each for word in sorted(words) for each in self._by_word[word])
        fitting = [p for p in alike if exam in p.sittings and not p.exams_sat & person.exams_sat]
        fitting.sort(key=lambda each: -len(_words(each) & words))
        return [*islice(fitting or self._never_listed_with(person, exam), most)]

    def _never_listed_with(self, person: Person, exam: int) -> Iterator[Person]:
        for exams, people in self._by_exams.items():
            if exam in exams and exams.isdisjoint(person.sittings):
                yield from people


def _words(person: Person) -> set[str]:
    """The words of the name, and the IDs without what a spreadsheet or an email address adds."""
    ids = (normal_id(each.partition("@")[0]) for each in identifiers(person.student))
    return {*name_words(person.student.name), *ids}
