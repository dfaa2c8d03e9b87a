"""A mock exam in the terminal: no hints or marks until it is handed in."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random

from grader.marking.variant_marks import mark_part, mark_variant
from problems.course import Course
from problems.exam.settings import Credits, Slot
from problems.sheet import Part, RubricPart, Variant, Verdict
from riskdrill import terminal
from riskdrill.practice import view
from riskdrill.practice.history import Attempt, History, attempt_at
from riskdrill.practice.schedule import Schedule
from riskdrill.practice.session import read_command
from templates import wording

PROBLEMS = 4  # unless the student names them


def mock_problems(course: Course, attempts: Sequence[Attempt], seed: str) -> list[Slot]:
    """One from each of a few equal stretches of the lessons begun, or else of them all."""
    tried = {attempt.problem for attempt in attempts}
    begun = [u for u in course.units if any(slot.name in tried for slot in u.problems)]
    taught = [slot for unit in begun or course.units for slot in (*unit.problems, *unit.more)]
    pool = taught or course.slots
    size, random = min(PROBLEMS, len(pool)), Random(seed)
    edges = [index * len(pool) // size for index in range(size + 1)]
    return [random.choice(pool[start:end]) for start, end in pairwise(edges)]


def sit(schedule: Schedule, slots: Sequence[Slot], history: History, minutes: int | None) -> None:
    attempts = history.read()
    variants = [schedule.deal(slot, attempts) for slot in slots]
    terminal.prepare_input()
    clock = f" in {wording.counted(minutes, 'minute')}" if minutes else ""
    terminal.say(
        f"A mock exam of {wording.counted(len(variants), 'problem')}{clock}, with no hints or "
        "marks until you hand in. Enter alone leaves a part blank, and `quit` hands in at once."
    )
    deadline = time.monotonic() + 60 * minutes if minutes else math.inf
    papers = [_Paper(n, each, deadline, history.path.parent) for n, each in enumerate(variants, 1)]
    with suppress(EOFError, KeyboardInterrupt):
        for paper in papers:
            paper.ask()
        _revise(papers)
    for paper in papers:  # all are saved before any is shown
        paper.save(history)
    earned = sum(paper.feedback() for paper in papers)
    most = sum(part.points for variant in variants for part in variant.asked)
    terminal.rule(f"Your mark: {wording.short(earned)} of {wording.points(most)}")


def _revise(papers: Sequence["_Paper"]) -> None:
    by_number = {str(paper.number): paper for paper in papers}
    terminal.show()
    while reply := view.ask_command("A problem's number to go back to it, or Enter to hand in: "):
        if reply in by_number:
            by_number[reply].ask()


@dataclass
class _Paper:
    """One problem of the exam, with the answers so far."""

    number: int
    variant: Variant
    deadline: float
    folder: Path
    typed: dict[str, str] = field(default_factory=dict)

    def ask(self) -> None:
        terminal.rule(f"{self.number}. {self.variant.title}")
        view.stem(self.variant, self.folder)
        for part in self.variant.parts:
            view.question(self.variant, part)
            if isinstance(part, RubricPart):
                view.note("Write it on one line.")
            if part.label in self.typed:
                view.note(f"Enter alone keeps your answer: {self.typed[part.label]}")
            if not self._answer(part):
                return

    def _answer(self, part: Part) -> bool:
        """False if the student leaves the problem."""
        while True:
            line = self._line()
            match read_command(line, part):
                case "quit", _:
                    raise EOFError
                case "next", _:
                    return False
                case (("hint" | "solution" | "lesson" | "help"), _):
                    view.note("Until you hand in: table, figure, again, skip, next and quit.")
                case command, row if view.look_up(command, row, self.variant, part, self.folder):
                    pass
                case command, _ if command or not line:
                    return True
                case _:
                    self.typed[part.label] = line
                    mark = mark_part(self.variant, part, self.typed, Credits())
                    if mark.verdict is not Verdict.UNREADABLE:
                        return True
                    view.verdict(mark)

    def _line(self) -> str:
        left = self.deadline - time.monotonic()
        line = terminal.ask("  > " if left == math.inf else f"  {math.ceil(left / 60)} min left > ")
        if time.monotonic() > self.deadline:
            view.note("Time is up, so that answer came too late.", "yellow")
            raise EOFError
        return line

    def save(self, history: History) -> None:
        marks = mark_variant(self.variant, self.typed, Credits())
        for part, mark in zip(self.variant.parts, marks, strict=True):
            if self.typed and not isinstance(part, RubricPart):
                history.add(attempt_at(self.variant, part, mark))

    def feedback(self) -> float:
        """Show the marked problem, and return the points that it earned."""
        terminal.rule(f"{self.number}. {self.variant.title}: feedback")
        view.stem(self.variant, self.folder)
        marks = mark_variant(self.variant, self.typed, Credits())
        for part, mark in zip(self.variant.parts, marks, strict=True):
            view.question(self.variant, part)
            view.note(f"You wrote: {mark.typed or 'nothing'}", None)
            if isinstance(part, RubricPart):
                view.model_answer(self.variant, part)
                view.note(f"Mark it yourself: {terminal.prose(wording.rubric(part))}.")
                continue
            view.verdict(mark)
            view.answer(part)
            view.note(f"{wording.short(mark.points)} of {wording.points(part.points)}")
        view.solution(self.variant)
        return sum(mark.points for mark in marks)
