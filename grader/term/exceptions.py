"""The students whom the term's settings or an exam's decisions treat apart from the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.term.people import Person, find_person
from grader.term.records import State
from grader.term.settings import Settings


@dataclass(frozen=True)
class Exceptions:
    """The students whom the settings name for one exam."""

    excused: set[Person]
    missing: set[Person]  # having no work gives them a zero, and raises no doubt
    days_late: dict[Person, int]


def exceptions_of(settings: Settings, exam: int, name: str, people: Sequence[Person]) -> Exceptions:
    keys, table = settings.exams[exam], settings.location.at("exams", name)
    return Exceptions(
        {find_person(who, people, table.at("excused")) for who in keys.excused},
        {find_person(who, people, table.at("missing")) for who in keys.missing},
        {find_person(who, people, table.at("days-late")): n for who, n in keys.days_late.items()},
    )


def leavers(settings: Settings, people: Sequence[Person]) -> set[Person]:
    """The students who have left the course, by the settings or by a decision in an exam."""
    listed = {find_person(who, people, settings.location.at("left")) for who in settings.keys.left}
    return listed | set(filter(_left_and_never_returned, people))


def _left_and_never_returned(person: Person) -> bool:
    left = [exam for exam, each in person.sittings.items() if each.state is State.LEFT]
    return max(left, default=-1) > max(person.exams_sat, default=-1)
