"""The exam's sheets, by everything that can name one. A look-up gives all the indexes that fit."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from grader.answers.submission import first_few
from grader.students.headings import Role, letters
from grader.students.identifiers import identifiers, name_words, participant_number
from grader.students.versions import assigned_versions
from problems.exam.codes import file_names, normal_code
from problems.exam.key import Key
from problems.sheet import Entry, Student

_Index = dict[str, set[int]]
_VERSION = re.compile(r"(?:version|sheet|form)?([a-z]{1,2})")
_COUNTING_NAME = re.compile(r"\d{1,3}|[a-z]")  # 1.txt and b.txt are seldom named after an ID


class Register:
    """Looks up students. Each is known by an index into `entries`, that of their first sheet.

    With lettered versions, `entries` has the versions, and then the roster's students.
    """

    def __init__(self, key: Key) -> None:
        self.versions, self.sheets = key.exam.versions, key.sheets
        self.entries = [*key.entries, *_with_no_sheets(key.roster)]
        self.codes = {entry.code: index for index, entry in enumerate(key.entries)}
        self.letters: dict[str, int] = {}  # each version's index
        self.sheets_of: dict[str, list[int]] = {}  # by student: the first, and then any make-ups
        for index, entry in enumerate(self.entries):
            if self.versions and entry.code:
                self.letters[entry.student.id] = index
            else:
                self.sheets_of.setdefault(entry.student.id, []).append(index)
        self.ids = {student: own[0] for student, own in self.sheets_of.items()}
        # By student, the index of the lettered version that is sent to them.
        self.assigned = {who: self.letters[each] for who, each in assigned_versions(key).items()}
        self._loose = self._index(lambda entry: map(normal_id, identifiers(entry.student)))
        self._lms_numbers = {
            Role.CANVAS_ID: self._index(lambda e: [e.student.details.get(Role.CANVAS_ID, "")]),
            Role.PARTICIPANT: self._index(lambda entry: [participant_number(entry.student)]),
        }
        self._files = self._index(lambda entry: [entry.file])
        self._names = self._index(lambda entry: _name_orders(entry.student.name))

    def _index(self, keys: Callable[[Entry], Iterable[str]]) -> _Index:
        index: _Index = defaultdict(set)
        for own in self.sheets_of.values():
            for key in (key for each in own for key in keys(self.entries[each]) if key):
                index[key].add(own[0])
        return dict(index)

    @cached_property
    def is_class(self) -> bool:
        """Whether the sheets are real people's, and not just a pool of variants."""
        return any(entry.student.name or entry.student.email for entry in self.entries)

    def fitting(self, role: Role, text: str) -> set[int]:
        """The students whom a clue with this role and text could name."""
        if role is Role.NAME:
            return self._names.get(letters(text), set())
        if role is Role.FILE and _COUNTING_NAME.fullmatch(text):
            return set()
        if role in self._lms_numbers:
            return self._lms_numbers[role].get(re.sub(r"\D", "", text), set())
        if role is not Role.SHEET and text in self.ids:
            return {self.ids[text]}
        if role is Role.FILE and text in self._files:
            return self._files[text]
        if (code := normal_code(text)) in self.codes and not self.versions:
            return {self.ids[self.entries[self.codes[code]].student.id]}
        by_name = self.fitting(Role.NAME, text) if role in (Role.STUDENT, Role.FILE) else set()
        return set() if role is Role.SHEET else self._loose.get(normal_id(text), by_name)

    def with_id_inside(self, text: str) -> set[int]:
        """Whose ID is inside the text, as in `s001@example.edu` or `Ann Lee (s001)`."""
        if text in self.ids:
            return {self.ids[text]}
        if "@" in text:
            named = self._loose.get(normal_id(text.partition("@")[0]), set())
            return {index for index in named if not self.entries[index].student.email}
        words = [word for word in re.split(r"[\s_(),-]+", text) if re.search(r"\d...|...\d", word)]
        return {self.ids[word] for word in words if word in self.ids}

    def with_zeros(self, text: str) -> set[int]:
        """Whose ID this is once a spreadsheet has taken its leading zeros."""
        return self._loose.get(text, set()) if text.isdigit() else set()

    def near(self, code: str) -> set[int]:
        """The sheets whose code is one slip away."""
        return {i for key in _shortened(letters(code[:20])) for i in self._slips.get(key, ())}

    @cached_property
    def _slips(self) -> _Index:
        return self._index(lambda entry: _shortened(entry.code.lower()))

    def version(self, text: str) -> int | None:
        """The lettered version that a letter or a code names."""
        if letter := _VERSION.fullmatch(letters(text)):
            return self.letters.get(letter[1].upper())
        return self.codes.get(normal_code(text) or "")

    def closest_names(self, name: str) -> set[int]:
        """The students whose names share the most words with this one, if any do."""
        shared = Counter(i for word in name_words(name) for i in self._words.get(word, ()))
        most = max(shared.values(), default=0)
        return {index for index, count in shared.items() if count == most}

    @cached_property
    def _words(self) -> _Index:
        return self._index(lambda entry: name_words(entry.student.name))

    def student_ids(self, indexes: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.entries[index].student.id for index in sorted(indexes))

    def listed(self, indexes: Iterable[int]) -> str:
        return first_few(list(self.student_ids(indexes)))


def _with_no_sheets(students: Sequence[Student]) -> list[Entry]:
    files = file_names(student.id for student in students)
    return [Entry(student, "", files[student.id]) for student in students]


def normal_id(text: str) -> str:
    """An ID without what people and spreadsheets change: case, spaces and leading zeros."""
    plain = re.sub(r"^#|\s", "", unicodedata.normalize("NFKC", text).casefold())
    if re.fullmatch(r"\d+\.0+|\d{1,3}(,\d{3})+(\.0+)?", plain):
        plain = plain.partition(".")[0].replace(",", "")
    return plain.lstrip("0") or plain[:1]


def _name_orders(name: str) -> list[str]:
    """The name starting at each of its words, so that "Lee, Ann Marie" is "Ann Marie Lee"."""
    words = [letters(word) for word in name.replace(",", " ").split()]
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def _shortened(code: str) -> list[str]:
    """The code, whole and with each character left out. Codes one slip apart share one."""
    return [code, *(code[:cut] + code[cut + 1 :] for cut in range(len(code)))]
