"""Giving each student a sheet, and adding newcomers to a key without changing anyone else's."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from string import ascii_uppercase

from msgspec.structs import replace

from problems.catalogue import is_built_in
from problems.draft import Position
from problems.drawing import VariantDrawer
from problems.errors import UserError
from problems.exam.codes import file_names, new_code
from problems.exam.key import Key, write_key
from problems.exam.published import Published
from problems.exam.settings import MAX_PROBLEMS, MAX_STUDENTS, MAX_VERSIONS, Exam, Slot
from problems.problem import Problem, load
from problems.runtime.storage import ExamFolder
from problems.seeded_random import Stream
from problems.sheet import ChoicePart, Entry, Sheet, Student, Variant
from problems.stored_values import from_stored


def numbered(count: int) -> list[Student]:
    _check_size(count)
    return [Student(f"s{number:03}") for number in range(1, count + 1)]


def lettered(count: int) -> list[Student]:
    if not 1 <= count <= MAX_VERSIONS:
        raise UserError(f"An exam takes 1 to {MAX_VERSIONS} lettered versions, not {count:,}.")
    return [Student(letter) for letter in ascii_uppercase[:count]]


def _check_size(count: int) -> None:
    if not 1 <= count <= MAX_STUDENTS:
        raise UserError(f"An exam takes 1 to {MAX_STUDENTS:,} students, not {count:,}.")


def check_unchanged(stored: Key, seed: str, exam: Exam, folder: ExamFolder) -> None:
    """Refuse to mix two exams in one folder. Only the layout may differ from run to run."""
    differences = ["seed"] if seed != stored.seed else []
    if len(exam.slots) != len(stored.exam.slots) or not all(
        map(_same_problem, exam.slots, stored.exam.slots)
    ):
        differences.append("problems")
    differences += [
        field
        for field in exam.__struct_fields__
        if field not in ("slots", "layout") and getattr(exam, field) != getattr(stored.exam, field)
    ]
    if differences:
        raise UserError(
            f"{folder.root}: holds an exam that differs in its {' and '.join(differences)}, "
            "and a key is never overwritten. Give another --out folder, or leave out the exam "
            "file and the options that define an exam (--seed, --problem, --style, --shuffle, "
            "--written, --versions) to add students to the one that is there. "
            "To mend a wrong answer in it, use `riskdrill rekey`."
        )


def _same_problem(asked: Slot, stored: Slot) -> bool:
    """Whether a slot is the stored one. A built-in problem counts even if an upgrade changed it."""
    same = (asked.name, asked.points) == (stored.name, stored.points)
    same = same and bool(asked.written) == bool(stored.written)
    return same and (is_built_in(asked) or asked.source == stored.source)


class Enrolment:
    """Adds students to a key, which may have no sheets yet.

    A student who is in the key keeps their sheet, and takes on the details that are given here.
    For lettered versions, `students` are the letters and `roster` is the class.
    A student has as many make-ups, which are further sheets, as `makeups` names them.
    """

    def __init__(
        self,
        key: Key,
        students: Sequence[Student],
        published: Published | None = None,
        roster: Sequence[Student] = (),
        makeups: Sequence[Student] = (),
    ) -> None:
        if not 1 <= len(key.exam.slots) <= MAX_PROBLEMS:
            raise UserError(f"An exam takes 1 to {MAX_PROBLEMS} problems.")
        self._key = key
        self._listed = {student.id: student for student in students}
        self._roster = tuple({student.id: student for student in (*key.roster, *roster)}.values())
        present = {entry.student.id for entry in key.entries}
        absent = {student.id: student for student in students if student.id not in present}
        self.newcomers = [absent[each] for each in sorted(absent)]
        had, asked = Counter(entry.student.id for entry in key.entries), Counter[str]()
        for student in makeups:
            asked[student.id] += 1
            if asked[student.id] >= had[student.id]:
                self.newcomers.append(self._current(student))
        self._unlisted = len(present - {student.id for student in students}) if students else 0
        _check_size(max(len(present) + len(absent), len(self._roster)))
        # A problem that is set twice has one drawer, so that no student gets its numbers twice.
        problems = [load(slot) for slot in key.exam.slots] if self.newcomers else []
        drawers = {
            problem: VariantDrawer(problem, excluded=_published_numbers(problem, published or {}))
            for problem in dict.fromkeys(problems)
        }
        self._drawers = [drawers[problem] for problem in problems]

    def enrol(self, folder: ExamFolder, drawn: Callable[[Sheet], None] = lambda _: None) -> Key:
        """Draw the newcomers' sheets, and store the key with them unless `drawn` refuses one."""
        is_current = all(self._current(e.student) == e.student for e in self._key.entries)
        if is_current and not self.newcomers and self._roster == self._key.roster:
            return self._key
        sheets = chain(self._existing(), self._drawn(drawn))
        return write_key(folder.key, self._key.seed, self._key.exam, sheets, self._roster)

    def notes(self) -> Iterator[str]:
        """What the instructor should know: students kept on, and problems that ran out."""
        if self._unlisted:
            yield f"{self._unlisted:,} students who are not in this list keep their sheets."
        for drawer in dict.fromkeys(self._drawers):
            used = drawer.used
            besides = ", besides those on the practice page," if drawer.excluded else ""
            if (most := max(used.values())) > 1:
                yield (
                    f"{drawer.problem.name} has only {len(used):,} different variants{besides} "
                    f"for {used.total():,} sheets, so some repeat: none more than {most:,} times."
                )

    def _existing(self) -> Iterator[Sheet]:
        for sheet in self._key.sheets:
            for variant in sheet.problems if self._drawers else ():
                self._drawers[variant.slot].used[variant.numbers] += 1
            yield replace(sheet, student=self._current(sheet.student))

    def _current(self, student: Student) -> Student:
        return self._listed.get(student.id, student)

    def _drawn(self, drawn: Callable[[Sheet], None]) -> Iterator[Sheet]:
        entries = self._key.entries
        codes = {entry.code for entry in entries}
        names = _sheet_names(entries, self.newcomers)
        files = file_names(names, [each.file for each in entries])
        for student, name in zip(self.newcomers, names, strict=True):
            order = enumerate(self._order(name), start=1)
            problems = tuple([self._variant(name, slot, number) for number, slot in order])
            stream = Stream("code", self._key.seed, name, *map(_identity, problems))
            while (code := new_code(stream)) in codes:
                pass
            codes.add(code)
            sheet = Sheet(student, code, files[name], problems)
            drawn(sheet)
            yield sheet

    def _order(self, name: str) -> Sequence[int]:
        """The indices of the exam's problems, in the order of this student's sheet."""
        stream = Stream("sheet", self._key.seed, name)
        new_code(stream)  # version 1 drew the code here, and a seed keeps its order of problems
        slots = range(len(self._drawers))
        return stream.shuffled(slots) if self._key.exam.shuffle else slots

    def _variant(self, name: str, index: int, number: int) -> Variant:
        exam = self._key.exam
        slot = exam.slots[index]
        before = sum(other.name == slot.name for other in exam.slots[:index])
        stream = Stream("variant", self._key.seed, name, slot.name, str(before))
        position = Position(index, number, slot.points, exam.credits, exam.style)
        return self._drawers[index].draw(stream, position)


def _published_numbers(problem: Problem, published: Published) -> set[str]:
    rows = published.get(problem.name, [])
    return {problem.numbers(problem.scope(from_stored(row))) for row in rows}


def _identity(variant: Variant) -> str:
    """What an answer to this variant depends on. A sheet's code is drawn from it.

    An exam made again with the same seed may differ in a few sheets. Those then get other codes,
    so answers to the first exam are never marked against the second's numbers or choices.
    """
    given = [f"{value:.6g}" for value in variant.given]
    choices = [
        [choice.text for choice in part.choices]
        for part in variant.asked
        if isinstance(part, ChoicePart)
    ]
    names = [part.name for part in variant.parts]
    return ascii([variant.problem, variant.numbers, given, names, choices])


def _sheet_names(entries: Sequence[Entry], newcomers: Sequence[Student]) -> list[str]:
    """What seeds each new sheet and names its files: `1001`, `1001 makeup`, `1001 makeup 2`."""
    sheets, names = Counter(entry.student.id for entry in entries), []
    for student in newcomers:
        earlier = sheets[student.id]
        suffix = {0: "", 1: "\tmakeup"}.get(earlier, f"\tmakeup {earlier}")  # no ID has a tab
        names.append(student.id + suffix)
        sheets[student.id] += 1
    return names
