"""Whose a submission claims to be. Its clues must all agree on exactly one student."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.answers.submission import Clue, first_few, quoted
from grader.students.headings import NAMES, Role, full_name
from grader.students.identifiers import student_of
from grader.students.register import Register
from problems.exam.codes import normal_code
from problems.sheet import Student

_Fits = dict[Clue, set[int]]
_STATED_IDS = (Role.STUDENT, Role.ID, Role.ID_NUMBER, Role.OTHER_ID, Role.USERNAME)
_NOBODYS_NAME = re.compile(r"answer|sheet|exam\b|quiz|submission|untitled|^.{,2}$", re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    """A hand-in's student and sheet, with any reason to be unsure of them."""

    student: Student
    sheet: int | None  # None for an LMS quiz, which brings its own questions
    doubt: str = ""  # a clue that does not fit
    twins: frozenset[str] = frozenset()  # whose ID it is too, if a spreadsheet took its zeros
    is_guest: bool = False  # somebody who sat an LMS quiz, and is not on the exam's roster
    is_sender: bool = False  # the system that received it says that it is theirs
    is_shared_sheet: bool = False  # a lettered version, which others sat too
    dispute: str = ""  # why its sender may be somebody else
    suspects: tuple[str, ...] = ()  # whose it may be instead

    @property
    def is_certain(self) -> bool:
        return not (self.doubt or self.twins or self.dispute)


@dataclass(frozen=True)
class Unplaced:
    """Why a hand-in has no student."""

    reason: str
    candidates: tuple[str, ...] = ()  # the IDs of the students whose it may be
    is_other_exam: bool = False
    sender: str = ""  # the ID of the student who sent it


def identify(clues: Sequence[Clue], quiz: Sequence[str], register: Register) -> Match | Unplaced:
    """The student and sheet that the clues name. `quiz` has an LMS attempt's variant codes."""
    clues = _with_whole_name(clues)
    if quiz:
        return _by_attempt(clues, quiz, register)
    if register.versions:
        return _by_version(clues, register)
    return _by_roster(_fits(clues, register), register)


def _with_whole_name(clues: Sequence[Clue]) -> list[Clue]:
    halves = {role: text for role, text in clues if role in NAMES[1:]}
    whole = [(Role.NAME, full_name(halves))] if halves else []
    return [clue for clue in clues if clue[0] not in halves] + whole


def _fits(clues: list[Clue], register: Register) -> _Fits:
    """The students whom each clue fits. If none fits anybody, IDs are sought inside them."""
    fits = {clue: register.fitting(*clue) for clue in clues}
    return (
        fits if any(fits.values()) else {clue: register.with_id_inside(clue[1]) for clue in clues}
    )


def _by_roster(fits: _Fits, register: Register) -> Match | Unplaced:
    """The one student on whom all the known clues agree."""
    known = {clue: fit for clue, fit in fits.items() if fit}
    unknown = [clue for clue in fits if clue not in known and clue[0] is not Role.FILE]
    codes = [text for role, text in unknown if role is Role.SHEET]
    if foreign := next(filter(normal_code, codes), None):
        return _other_exam(foreign, register.student_ids(set().union(*known.values())))
    if not known:
        near = {index for code in codes for index in register.near(code)}
        reason = _nobody_has(unknown) if unknown else "It has no sheet code or ID."
        return Unplaced(reason, register.student_ids(near))
    common = set.intersection(*known.values())
    if len(common) != 1:
        said = "; ".join(f"{_named(c)} fits {register.listed(fit)}" for c, fit in known.items())
        candidates = register.student_ids(common or set.union(*known.values()))
        return Unplaced(f"It could be more than one student's: {said}.", candidates)
    return _weighed(common.pop(), known, unknown, register)


def _weighed(index: int, known: _Fits, unknown: list[Clue], register: Register) -> Match | Unplaced:
    """The match, unless a clue that fits nobody outweighs those that fit."""
    student = register.entries[index].student
    firm = any(role not in (Role.NAME, Role.FILE) for role, _ in known)
    # Beside a code or an ID, an unknown email is just a private one.
    telling = (Role.SHEET, *_STATED_IDS, *[Role.EMAIL] * bool(student.email and not firm))
    if odd := [clue for clue in unknown if _kind(clue) in telling]:
        near = {i for role, text in odd if role is Role.SHEET for i in register.near(text)}
        if not firm or near - {index}:
            return Unplaced(_nobody_has(odd), register.student_ids({index} | near))
        return Match(student, index, f"{_nobody_has(odd)} It is marked as theirs.")
    alike = set.intersection(*(fit | register.with_zeros(text) for (_, text), fit in known.items()))
    return Match(student, index, twins=frozenset(register.student_ids(alike - {index})))


def _kind(clue: Clue) -> Role:
    """The clue's role. Google Forms heads its column of emails "Username"."""
    role, text = clue
    return Role.EMAIL if role is Role.USERNAME and "@" in text else role


def _by_attempt(clues: list[Clue], quiz: Sequence[str], register: Register) -> Match | Unplaced:
    """Who sat an LMS quiz. The LMS knows them, so they need not be on the roster."""
    if not any(variant.partition("-")[0] in register.codes for variant in quiz):
        return Unplaced("Its variants are not in this exam's key.", is_other_exam=True)
    fits = _fits(clues, register)
    if not any(fits.values()) and (guest := _guest(clues)):
        return Match(guest, None, is_guest=register.is_class)
    found = _by_roster({c: fit for c, fit in fits.items() if fit or c[0] is Role.EMAIL}, register)
    return replace(found, sheet=None) if isinstance(found, Match) else found


def _by_version(clues: list[Clue], register: Register) -> Match | Unplaced:
    """The student, on the one lettered version that the clues name."""
    found = _sitter([clue for clue in clues if clue[0] is not Role.SHEET], register)
    if isinstance(found, Unplaced):
        return found
    student, letters = found.student.id, register.letters
    named = [text for role, text in clues if role is Role.SHEET]
    if foreign := next((t for t in named if normal_code(t) and register.version(t) is None), None):
        return _other_exam(foreign, (student,))
    sat = set(map(register.version, named)) or {0 if len(letters) == 1 else letters.get(student)}
    if len(sat) == 1 and (sheet := sat.pop()) is not None:
        return replace(found, sheet=sheet, is_shared_sheet=True)
    said, known = " and ".join(map(quoted, named)), first_few([*letters])
    return Unplaced(f"It must name one version of {known}, and names {said or 'none'}.", (student,))


def _sitter(clues: list[Clue], register: Register) -> Match | Unplaced:
    """Who sat a lettered version: a student of the roster or, with none, whoever it says."""
    if register.ids:
        return _by_roster(_fits(clues, register), register)
    if student := _guest(clues):
        return Match(student, None)
    return Unplaced("It does not say whose it is. It needs a `student` line or column.")


def _guest(clues: list[Clue]) -> Student | None:
    """A student who is on no roster, and is whoever the file says or is named after."""
    fields = dict(reversed(clues))
    student = student_of(fields, by_name=False)
    stem = fields.get(Role.FILE, "")
    numbered = f"{student.name} {fields.get(Role.PARTICIPANT, '')}".strip()  # names can be shared
    identity = student.id or numbered or ("" if _NOBODYS_NAME.search(stem) else stem)
    return Student(identity, student.name, student.email, student.details) if identity else None


def _other_exam(code: str, candidates: tuple[str, ...]) -> Unplaced:
    reason = f"The sheet code {quoted(code)} is another exam's."
    return Unplaced(reason, candidates, is_other_exam=True)


def _nobody_has(clues: list[Clue]) -> str:
    return f"Nobody in this exam has {' or '.join(map(_named, clues))}."


def _named(clue: Clue) -> str:
    role, text = clue
    words = {Role.SHEET: "sheet code", Role.FILE: "file name", Role.STUDENT: "ID", Role.ID: "ID"}
    return f"the {words.get(role, role)} {quoted(text)}"
