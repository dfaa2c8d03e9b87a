"""A mock exam in the terminal: no hints or marks until it is handed in."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

from grader.marking.marks import Mark
from grader.marking.variant_marks import mark_part, mark_variant
from problems.course import Course
from problems.exam.settings import Credits, Slot
from problems.sheet import Part, RubricPart, Variant, Verdict
from riskdrill import terminal
from riskdrill.practice import prompts
from riskdrill.practice.history import Attempt, History, attempt_at
from riskdrill.practice.mock_file import MockExam, MockFile
from riskdrill.practice.schedule import Schedule
from riskdrill.practice.views import problem as view
from templates import wording

_PROBLEMS = 4  # unless the student names them


def mock_problems(course: Course, attempts: Sequence[Attempt], seed: str) -> list[Slot]:
    """A few problems, spread evenly over the lessons begun, or over all if none is."""
    tried = {attempt.problem for attempt in attempts}
    begun = [u for u in course.units if any(slot.name in tried for slot in u.problems)]
    taught = [slot for unit in begun or course.units for slot in (*unit.problems, *unit.more)]
    slots = taught or course.slots
    size, random = min(_PROBLEMS, len(slots)), Random(seed)
    edges = [index * len(slots) // size for index in range(size + 1)]
    return [random.choice(slots[start:end]) for start, end in pairwise(edges)]


def sit(schedule: Schedule, slots: Sequence[Slot], history: History, minutes: int | None) -> None:
    """Resume the unfinished mock exam, or else start one of `slots`. Then mark it."""
    attempts, file = history.read(), MockFile(history.folder)
    terminal.prepare_input()
    with file.locked():
        if exam := file.read():
            terminal.say("Your unfinished mock exam is resumed, with your answers.", "yellow")
        else:
            variants = tuple(schedule.next_variant(slot, attempts) for slot in slots)
            deadline = time.time() + 60 * minutes if minutes else None
            exam = MockExam(1, variants, tuple({} for _ in variants), deadline)
            clock = f" in {wording.counted(minutes, 'minute')}" if minutes else ""
            terminal.say(f"A mock exam of {wording.counted(len(variants), 'problem')}{clock}.")
        with suppress(EOFError, KeyboardInterrupt):
            _Sitting(exam, file).run()
        marks = [
            mark_variant(variant, typed, Credits())
            for variant, typed in zip(exam.variants, exam.typed, strict=True)
        ]
        history.add(*_attempts(exam, marks))
        file.path.unlink(missing_ok=True)
    for number, (variant, its_marks) in enumerate(zip(exam.variants, marks, strict=True), start=1):
        _show_feedback(number, variant, its_marks, history.folder)
    earned = sum(mark.points for its_marks in marks for mark in its_marks)
    most = sum(part.points for variant in exam.variants for part in variant.asked)
    terminal.rule(f"Your mark: {wording.short(earned)} of {wording.points(most)}")


@dataclass(frozen=True)
class _Sitting:
    """Asks an exam's questions, and saves each answer. `EOFError` hands the exam in."""

    exam: MockExam
    file: MockFile

    def run(self) -> None:
        self._stop_if_late("Its time is up, so it is handed in.")
        terminal.say(
            "There are no hints or marks until you hand in. Enter alone leaves a part blank, and "
            "`quit` hands in at once."
        )
        last_begun = max((index for index, typed in enumerate(self.exam.typed) if typed), default=0)
        for index in range(last_begun, len(self.exam.variants)):
            self._ask_problem(index)
        by_number = {str(index + 1): index for index in range(len(self.exam.variants))}
        prompt = "A problem's number to go back to it, or Enter to hand in: "
        terminal.show()
        while reply := prompts.ask_or_quit(prompt):
            if reply in by_number:
                self._ask_problem(by_number[reply])

    def _ask_problem(self, index: int) -> None:
        variant, typed = self.exam.variants[index], self.exam.typed[index]
        terminal.rule(f"{index + 1}. {variant.title}")
        view.show_stem(variant, self.file.path.parent)
        for part in variant.parts:
            view.show_question(variant, part)
            if isinstance(part, RubricPart):
                view.note("Write it on one line.")
            if part.label in typed:
                view.note(f"Enter alone keeps your answer: {typed[part.label]}")
            if self._read_answer(variant, part, typed) == "next":
                return

    def _read_answer(self, variant: Variant, part: Part, typed: dict[str, str]) -> str:
        """Put the part's answer in `typed`. Returns the command that left the part, if any."""
        while True:
            line = self._read_line()
            command, row = prompts.read_command(line, part)
            if command in ("next", "skip") or not line:
                return command
            if not command:
                typed[part.label] = line
                self.file.write(self.exam)
                mark = mark_part(variant, part, typed, Credits())
                if mark.verdict is not Verdict.UNREADABLE:
                    return ""
                view.show_verdict(mark)
            elif not prompts.show_aid(command, row, variant, part, self.file.path.parent):
                view.note("Until you hand in: table, figure, again, skip, next and quit.")

    def _read_line(self) -> str:
        if self.exam.deadline is None:
            return terminal.ask("  > ")
        minutes = max(math.ceil((self.exam.deadline - time.time()) / 60), 0)
        line = terminal.ask(f"  {minutes} min left > ")
        self._stop_if_late("Time is up, so that answer came too late.")
        return line

    def _stop_if_late(self, message: str) -> None:
        if self.exam.deadline is not None and time.time() > self.exam.deadline:
            view.note(message, "yellow")
            raise EOFError


def _attempts(exam: MockExam, marks: Sequence[Sequence[Mark]]) -> list[Attempt]:
    """The history's rows. A problem that was left wholly blank has none."""
    return [
        attempt_at(variant, part, mark)
        for variant, typed, its_marks in zip(exam.variants, exam.typed, marks, strict=True)
        for part, mark in zip(variant.parts, its_marks, strict=True)
        if typed and not isinstance(part, RubricPart)
    ]


def _show_feedback(number: int, variant: Variant, marks: Sequence[Mark], folder: Path) -> None:
    terminal.rule(f"{number}. {variant.title}: feedback")
    view.show_stem(variant, folder)
    for part, mark in zip(variant.parts, marks, strict=True):
        view.show_question(variant, part)
        view.note(f"You wrote: {mark.typed or 'nothing'}", None)
        if isinstance(part, RubricPart):
            view.show_model_answer(variant, part)
            view.note(f"Mark it yourself: {terminal.prose(wording.rubric(part))}.")
        else:
            view.show_verdict(mark)
            view.show_answer(part)
            view.note(f"{wording.short(mark.points)} of {wording.points(part.points)}")
    view.show_solution(variant)
