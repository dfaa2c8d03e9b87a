"""Whose a submission is. Every clue must agree, and none is a guess between two students."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.answers.submission import Clue, Submission, quoted, sample
from grader.headings import IDS, NAMES, Role, full_name, letters
from grader.roster import student_of
from problems.codes import normal_code
from problems.sheet import Entry, Student

_Index = dict[str, set[int]]
_STATED = (Role.STUDENT, Role.ID, Role.ID_NUMBER, Role.USERNAME)
_VERSION = re.compile(r"(?:version|sheet|form)?([a-z]{1,2})")


@dataclass(frozen=True)
class Match:
    student: Student
    sheet: int | None  # None for an LMS quiz, which brings its own questions
    doubt: str = ""
    twins: frozenset[str] = frozenset()  # whose ID it is too, if a spreadsheet took its zeros

    @property
    def is_certain(self) -> bool:
        return not (self.doubt or self.twins)


@dataclass(frozen=True)
class Unplaced:
    reason: str
    likely: str = ""  # a student to suggest


class Register:
    """The exam's sheets, by everything that can name one."""

    def __init__(self, entries: Sequence[Entry], *, versions: bool) -> None:
        self.entries, self.versions = entries, versions
        self.codes = {entry.code: index for index, entry in enumerate(entries)}
        self.ids = {entry.student.id: index for index, entry in enumerate(entries)}
        self._loose = self._index(lambda entry: map(_loosened, _identifiers(entry.student)))
        self._details = self._index(lambda e: map("=".join, e.student.details.items()))
        self._files = self._index(lambda entry: [entry.file])
        self._names = self._index(lambda entry: _name_orders(entry.student.name))

    def _index(self, keys: Callable[[Entry], Iterable[str]]) -> _Index:
        index: _Index = defaultdict(set)
        for number, entry in enumerate(self.entries):
            for key in filter(None, keys(entry)):
                index[key].add(number)
        return dict(index)

    def match(self, submission: Submission) -> Match | Unplaced:
        clues = _with_whole_name(submission.clues)
        if submission.quiz and not any(code[:6] in self.codes for code in submission.quiz):
            return Unplaced("Its variants are not in this exam's key.")
        if self.versions:
            return self._by_version(clues, quiz=bool(submission.quiz))
        fits = {clue: self._fitting(*clue) for clue in clues}
        if not any(fits.values()):
            fits = {clue: self._last_resort(*clue) for clue in clues}
        if submission.quiz and not any(fits.values()) and (guest := _guest(clues)):
            return Match(guest, None, "Not on the roster, but marked." if self._is_class else "")
        found = self._agreed(fits)
        if isinstance(found, Unplaced):
            return found
        return self._checked(found, fits, quiz=bool(submission.quiz))

    @cached_property
    def _is_class(self) -> bool:
        """Whether the sheets are real people's, and not just a pool of variants."""
        return any(entry.student.name or entry.student.email for entry in self.entries)

    def _fitting(self, role: Role, text: str) -> set[int]:
        if role is Role.NAME:
            return self._names.get(letters(text), set())
        if role is Role.FILE and re.fullmatch(r"\d{1,3}", text):  # more likely a count of files
            return set()
        if role in (Role.CANVAS_ID, Role.PARTICIPANT):
            return self._details.get(f"{role}={text}", set())
        if role is not Role.SHEET and text in self.ids:
            return {self.ids[text]}
        if (code := normal_code(text)) in self.codes:
            return {self.codes[code]}
        if role is Role.FILE and text in self._files:
            return self._files[text]
        by_name = self._names.get(letters(text), set()) if role is Role.STUDENT else set()
        return self._loose.get(_loosened(text), by_name) if role is not Role.SHEET else set()

    def _last_resort(self, role: Role, text: str) -> set[int]:
        """An ID inside something longer: `s001@example.edu`, `Ann Lee (s001)`, `s001_answers`."""
        if text in self.ids:
            return {self.ids[text]}
        if "@" in text:
            named = self._loose.get(_loosened(text.partition("@")[0]), set())
            return {index for index in named if not self.entries[index].student.email}
        words = [word for word in re.split(r"[\s_(),-]+", text) if re.search(r"\d...|...\d", word)]
        return {self.ids[word] for word in words if word in self.ids}

    def _agreed(self, fits: dict[Clue, set[int]]) -> int | Unplaced:
        known = {clue: fit for clue, fit in fits.items() if fit}
        if not known:
            return self._nobody(list(fits))
        common = set.intersection(*known.values())
        if len(common) == 1:
            return min(common)
        said = "; ".join(f"{_named(clue)} fits {self._listed(fit)}" for clue, fit in known.items())
        return Unplaced(f"It could be more than one student's: {said}.")

    def _nobody(self, clues: list[Clue]) -> Unplaced:
        near = {i for role, text in clues if role is Role.SHEET for i in self._near(text)}
        said = " or ".join(_named(clue) for clue in clues if clue[0] is not Role.FILE)
        reason = f"Nobody in this exam has {said}." if said else "It has no sheet code or ID."
        return Unplaced(reason, self._listed(near) if len(near) == 1 else "")

    def _checked(self, index: int, fits: dict[Clue, set[int]], *, quiz: bool) -> Match | Unplaced:
        """The match, unless a code or an ID that fits nobody outweighs the clues that fit."""
        student = self.entries[index].student
        firm = any(fit and role not in (Role.NAME, Role.FILE) for (role, _), fit in fits.items())
        odd = [
            (role, text)
            for (role, text), fit in fits.items()
            if not fit and (role is Role.SHEET or (role in _STATED and not quiz))
        ]
        codes = [text for role, text in odd if role is Role.SHEET]
        foreign = any(normal_code(text) or self._near(text) - {index} for text in codes)
        if odd:
            reason = f"Nobody in this exam has {' or '.join(map(_named, odd))}."
            if foreign or not firm:
                return Unplaced(reason, student.id)
            return Match(student, None if quiz else index, f"{reason} It is marked as theirs.")
        twins = set.intersection(
            *(self._with_zeros(clue) | fit for clue, fit in fits.items() if fit)
        )
        others = frozenset(self.entries[twin].student.id for twin in twins - {index})
        return Match(student, None if quiz else index, twins=others)

    def _with_zeros(self, clue: Clue) -> set[int]:
        role, text = clue
        bare = role in _STATED and text.isdigit() and not text.startswith("0")
        return self._loose.get(text, set()) if bare else set()

    def _near(self, text: str) -> set[int]:
        """The sheets whose code is one slip away."""
        return {i for key in _shortened(letters(text[:20])) for i in self._slips.get(key, ())}

    @cached_property
    def _slips(self) -> _Index:
        return self._index(lambda entry: _shortened(entry.code.lower()))

    def _listed(self, indexes: set[int]) -> str:
        return sample([self.entries[index].student.id for index in sorted(indexes)])

    def _by_version(self, clues: list[Clue], *, quiz: bool) -> Match | Unplaced:
        student = _guest(clues)
        if student is None:
            return Unplaced("It does not say whose it is. It needs a `student` line or column.")
        if quiz:
            return Match(student, None)
        sat = {self.version(text) for role, text in clues if role is Role.SHEET}
        if not sat and len(self.entries) == 1:
            sat = {0}
        if len(sat) == 1 and (sheet := sat.pop()) is not None:
            return Match(student, sheet)
        said = " and ".join(quoted(text) for role, text in clues if role is Role.SHEET) or "none"
        known = self._listed(set(self.ids.values()))
        return Unplaced(f"It must name one version of {known}, and names {said}.", student.id)

    def version(self, text: str) -> int | None:
        letter = _VERSION.fullmatch(letters(text))
        return (
            self.ids.get(letter[1].upper()) if letter else self.codes.get(normal_code(text) or "")
        )


def _guest(clues: list[Clue]) -> Student | None:
    """A student who is on no roster, and is whoever the file says."""
    fields = dict(reversed(clues))
    student = student_of(fields, by_name=False)
    stem, name = fields.get(Role.FILE, ""), student.name
    if Role.PARTICIPANT in fields:  # two students may share a name
        name = f"{name} {fields[Role.PARTICIPANT]}"
    is_id = re.fullmatch(r"[a-z]{0,3}\d{3,}|\S+@\S+", stem, re.IGNORECASE)
    identity = student.id or name or (stem if is_id else "")
    return Student(identity, student.name, student.email, student.details) if identity else None


def _with_whole_name(clues: Iterable[Clue]) -> list[Clue]:
    halves = {role: text for role, text in clues if role in NAMES[1:]}
    whole = [(Role.NAME, full_name(halves))] if halves else []
    return [clue for clue in clues if clue[0] not in halves] + whole


def _identifiers(student: Student) -> list[str]:
    return [student.id, student.email, *(student.details.get(role, "") for role in IDS)]


def _loosened(text: str) -> str:
    """An ID without what people and spreadsheets change: case, spaces and leading zeros."""
    plain = re.sub(r"^#|\s", "", unicodedata.normalize("NFKC", text).casefold())
    if re.fullmatch(r"\d+\.0+|\d{1,3}(,\d{3})+", plain):
        plain = plain.partition(".")[0].replace(",", "")
    return plain.lstrip("0") or plain[:1]


def _name_orders(name: str) -> list[str]:
    """The name starting at each of its words, so that "Lee, Ann Marie" is "Ann Marie Lee"."""
    words = [letters(word) for word in name.replace(",", " ").split()]
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def _shortened(code: str) -> list[str]:
    return [code, *(code[:cut] + code[cut + 1 :] for cut in range(len(code)))]


def _named(clue: Clue) -> str:
    role, text = clue
    words = {Role.SHEET: "sheet code", Role.FILE: "file name", Role.STUDENT: "ID", Role.ID: "ID"}
    return f"the {words.get(role, role)} {quoted(text)}"
