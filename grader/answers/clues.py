"""Lines that say whose work a file is, such as `sheet: K7QF2M` or `Name: Ann Lee`."""

import re

from grader.answers.submission import Clue
from grader.students.headings import IDENTITY, Role, role_of
from problems.exam.codes import normal_code

_FIELD = re.compile(
    r"([^:=,;\t|]{1,40})[:=,;\t|]\s*(.*)|((?>sheet(?: code)?)|version)\s+(?:[-–] )?(\S+)", re.I
)


def clue_in(line: str) -> Clue | None:
    """The line's role and value, if it is a sheet code or a field that identifies a student."""
    text = line.strip()
    if normal_code(text):
        return Role.SHEET, text
    found = _FIELD.fullmatch(text)
    role = role_of(found[1] or found[3]) if found else None
    return (role, found[2] or found[4] or "") if found and role and role in IDENTITY else None


def sheet_code_in(line: str) -> str | None:
    clue = clue_in(line)
    return normal_code(clue[1]) if clue else None
