"""The conversation: problems part by part, until the student stops."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path

from grader.marking.marks import RIGHT, Mark
from problems.course import Course, Unit
from problems.exam.settings import Credits, Slot
from problems.lesson import Lesson
from problems.sheet import ChoicePart, FormulaPart, Part, RubricPart, Variant, Verdict
from riskdrill import terminal
from riskdrill.practice import view
from riskdrill.practice.history import Attempt, History, attempt_at
from riskdrill.practice.schedule import Schedule
from templates.wording import points, short

TRIES = 3
TRIES_AT_A_CHOICE = 2

_COMMAND = re.compile(r"[:/]?([a-z]+|\?)(?: +([-−\d.,]+))?")
_OTHER_NAMES = {"q": "quit", "exit": "quit", "?": "help", "tables": "table"}


def practise(schedule: Schedule, history: History, seed: str) -> None:
    attempts = history.read()
    start = len(attempts)
    read: list[Unit] = []

    def record(attempt: Attempt) -> None:
        history.add(attempt)
        attempts.append(attempt)

    terminal.prepare_input()
    view.welcome(schedule.course, attempts)
    with suppress(EOFError, KeyboardInterrupt):
        if schedule.course.units and not attempts and terminal.is_interactive():
            _offer_spending(seed)
        for number in count(1):
            step = schedule.next(attempts)
            for unit in _to_read(schedule.course, step.slot, attempts):
                if unit not in read:
                    read.append(unit)
                    view.lesson(unit.lesson, schedule.course.units.index(unit) + 1)
                    view.pause("Enter to go on: ")
            view.reason(step.reason)
            variant = schedule.deal(step.slot, attempts)
            own = schedule.course.unit_of(step.slot)
            _Round(variant, own.lesson if own else None, record, history.path.parent).play(number)
    firsts = [attempt for attempt in attempts[start:] if attempt.tries == 1]
    view.farewell(sum(attempt.verdict in RIGHT for attempt in firsts), len(firsts))


def _offer_spending(seed: str) -> None:
    from riskdrill.practice.spend import spend

    terminal.show()
    if view.ask_command("Enter to start with “Spend a test set”, or type skip: ") != "skip":
        spend(seed)
        view.pause("Enter for the first lesson: ")


def _to_read(course: Course, slot: Slot, attempts: Sequence[Attempt]) -> list[Unit]:
    """The problem's lesson, if it is not begun, after any just before it that have no problems."""
    unit, tried = course.unit_of(slot), {attempt.problem for attempt in attempts}
    if not unit or any(each.name in tried for each in (*unit.problems, *unit.more)):
        return []
    before = reversed(course.units[: course.units.index(unit)])
    return [*reversed([*takewhile(lambda each: not each.problems, before)]), unit]


@dataclass
class _Round:
    """One variant. Each part ends with "solved", "missed", or the command that left it."""

    variant: Variant
    lesson: Lesson | None
    record: Callable[[Attempt], None]
    folder: Path
    typed: dict[str, str] = field(default_factory=dict)
    hinted: set[str] = field(default_factory=set)

    def play(self, number: int) -> None:
        terminal.rule(f"{number}. {self.variant.title}")
        view.stem(self.variant, self.folder)
        endings = set()
        # A model answer may give the other parts away, so written parts come last.
        for part in sorted(self.variant.parts, key=lambda each: isinstance(each, RubricPart)):
            ending = self._written(part) if isinstance(part, RubricPart) else self._part(part)
            endings.add(ending)
            if ending == "next":
                return
            if ending == "solution":
                break
            if ending != "solved" and not isinstance(part, RubricPart):
                view.answer(part)
        if endings != {"solved"}:
            view.solution(self.variant)
        # A pause lets a person read. In a pipe it would swallow the next answer.
        while terminal.is_interactive():
            terminal.show()
            prompt = "Enter for the next problem, or type solution or quit: "
            if self._listen(prompt, self.variant.parts[-1])[0] != "solution":
                return
            view.solution(self.variant)

    def _part(self, part: Part) -> str:
        view.question(self.variant, part)
        for tries in range(1, _tries_allowed(part) + 1):
            if tries > 1:
                view.encourage(offer_hint=bool(part.hint) and part.name not in self.hinted)
            given = self._answer(part)
            if given != "next":
                self._save(part, tries, given if isinstance(given, Mark) else None)
            if isinstance(given, str):
                return given
            view.verdict(given)
            if given.verdict in RIGHT:
                return "solved" if given.verdict is Verdict.CORRECT else "missed"
        return "missed"

    def _written(self, part: RubricPart) -> str:
        """The student writes, reads the model answer and ticks the rubric. Nothing is recorded."""
        view.question(self.variant, part)
        view.note("End with an empty line. You mark this part yourself, outside your progress.")
        command, line = self._listen("  > ", part)
        if command in ("next", "solution"):
            return command
        wrote = bool(line) and not command
        while wrote and terminal.ask("  > "):
            pass
        view.model_answer(self.variant, part)
        if wrote:
            earned = sum(item.points for item in part.rubric if view.ticks(item))
            view.note(f"Your own mark: {short(earned)} of {points(part.points)}.", "cyan")
        return "solved"

    def _answer(self, part: Part) -> Mark | str:
        """The first answer that can be read, or a command that leaves the part."""
        while True:
            command, line = self._listen("  > ", part)
            if command:
                return command
            from grader.marking.variant_marks import (
                mark_part,  # not before the first question is up
            )

            mark = mark_part(self.variant, part, self.typed | {part.label: line}, Credits())
            if mark.verdict is Verdict.BLANK:
                view.note("Type an answer, or `help`.")
            elif mark.verdict is Verdict.UNREADABLE:
                view.verdict(mark)
            else:
                self.typed[part.label] = line
                return mark

    def _listen(self, prompt: str, part: Part) -> tuple[str, str]:
        """The next line and its command, having served those that leave the student in place."""
        while True:
            line = terminal.ask(prompt)
            match read_command(line, part):
                case "quit", _:
                    raise EOFError
                case "help", _:
                    view.commands()
                case "hint", _:
                    self.hinted.add(part.name)
                    view.hint(self.variant, part)
                case "lesson", _:
                    view.lesson_of(self.variant, self.lesson)
                    view.question(self.variant, part)
                case command, row:
                    if not view.look_up(command, row, self.variant, part, self.folder):
                        return command, line

    def _save(self, part: Part, tries: int, mark: Mark | None) -> None:
        hinted = bool(part.hint) and part.name in self.hinted
        self.record(attempt_at(self.variant, part, mark, tries, hinted))


def read_command(line: str, part: Part) -> tuple[str, str]:
    """The command and its argument, or nothing where the line is an answer."""
    found = _COMMAND.fullmatch(line.lower())
    symbols = [each.name.lower() for each in part.symbols] if isinstance(part, FormulaPart) else []
    if not found or line.lower() in symbols:
        return "", ""
    name = _OTHER_NAMES.get(found[1], found[1])
    return (name, found[2] or "") if name in view.COMMANDS else ("", "")


def _tries_allowed(part: Part) -> int:
    if isinstance(part, ChoicePart) and not part.several:
        return min(TRIES_AT_A_CHOICE, len(part.choices) - 1)
    return TRIES
