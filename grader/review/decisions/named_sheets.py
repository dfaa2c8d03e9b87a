"""Whose the sheets with no name are, as `name` decisions say.

Such a sheet keeps its ID, such as s001, in decisions and the review list. The owner takes its place
in scores.csv, the gradebooks and the term.
"""

import re

from msgspec.structs import replace

from grader.answers.submission import quoted
from grader.results import Script
from grader.review.decisions.records import Decision, Decisions
from grader.students.register import Register, normal_id
from problems.sheet import Student

_NAME_AND_ID = re.compile(r"(?P<name>.*?) ?\( ?(?P<id>[^()\s]+) ?\)")


def is_nameless(student: Student) -> bool:
    """Whether the student is only a number, such as s001, that `--students` made."""
    return student == Student(student.id) and bool(re.fullmatch(r"s\d{3,}", student.id))


def owners(decisions: Decisions, register: Register) -> dict[str, Student]:
    """Each named sheet's owner, by the sheet's ID. Sheets and owners must pair one to one."""
    found: dict[str, Student] = {}
    taken = {normal_id(each): each for each in register.ids}
    for each in (each for each in decisions.all if each.verb == "name"):
        sheet, owner = each.student, _owner(each)
        index = register.ids.get(sheet)
        if index is None or not is_nameless(register.entries[index].student):
            raise each.error("`name` is for a sheet with no name. Use `place` for any other.")
        if found.setdefault(sheet, owner) != owner:
            raise each.error(f"another line names {sheet} as {found[sheet].id}. Remove one.")
        if (other := taken.setdefault(normal_id(owner.id), sheet)) != sheet:
            raise each.error(f"{owner.id} already has sheet {other}. Check the ID on both sheets.")
    return found


def _owner(decision: Decision) -> Student:
    """The student of `Ann Lee (20481)`, of an ID alone, or of a name, which then serves as ID."""
    text = " ".join(decision.owner.split())
    if both := _NAME_AND_ID.fullmatch(text):
        name, identifier = both["name"], both["id"]
    elif " " not in text:
        name, identifier = "", text
    else:
        name = identifier = text
    if not identifier or (identifier == name and re.search(r"[\d@()]", name)):
        raise decision.error(f"write {quoted(text)} as a name and an ID, like `Ann Lee (20481)`.")
    return Student(identifier, name, identifier if "@" in identifier else "")


def with_owner(script: Script, owner: Student | None) -> Script:
    """The script under its owner's name, if it has an owner."""
    if owner is None:
        return script
    return replace(
        script, student=replace(script.student, name=owner.name or owner.id), owner=owner
    )
