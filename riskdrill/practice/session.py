"""A practice session: lessons, and problems part by part, until the student stops."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path

from grader.marking.marks import RIGHT, Mark
from problems.course import Course, Unit
from problems.exam.settings import Credits, Slot
from problems.lesson import Lesson
from problems.sheet import ChoicePart, Part, RubricItem, RubricPart, Variant, Verdict
from riskdrill import terminal
from riskdrill.practice import prompts
from riskdrill.practice.history import Attempt, History, attempt_at
from riskdrill.practice.mock_file import MockFile
from riskdrill.practice.schedule import Reason, Schedule
from riskdrill.practice.views import problem as view
from riskdrill.practice.views.lessons import show_lesson, show_lesson_of, show_path
from templates.wording import counted, points, short

_TRIES = 3
_TRIES_AT_A_CHOICE = 2
_REASONS: dict[Reason, str] = {
    "again": "The same problem, with new numbers.",
    "easier": "An easier step first, and then back to that problem.",
    "review": "That lesson is mastered. Now a review of an earlier one.",
    "mistake": "First, a problem on which you have repeated a mistake.",
    "no other": "Solve this one to move on. To choose for yourself, start again with --topic.",
}


def practise(schedule: Schedule, history: History, seed: str) -> None:
    course, attempts = schedule.course, history.read()
    earlier = len(attempts)
    lessons_shown: list[Unit] = []

    def record(attempt: Attempt) -> None:
        history.add(attempt)
        attempts.append(attempt)

    terminal.prepare_input()
    _welcome(course, attempts, history.folder)
    with suppress(EOFError, KeyboardInterrupt):
        if course.units and not attempts and terminal.is_interactive():
            _offer_spend_a_test_set(seed)
        for number in count(1):
            step = schedule.next(attempts)
            for unit in _lessons_due(course, step.slot, attempts):
                if unit not in lessons_shown:
                    lessons_shown.append(unit)
                    show_lesson(unit.lesson, course.units.index(unit) + 1)
                    prompts.pause("Enter to go on: ")
            if step.reason in _REASONS:
                terminal.show()
                terminal.say(_REASONS[step.reason], "cyan")
            variant = schedule.next_variant(step.slot, attempts)
            own_unit = course.unit_of(step.slot)
            lesson = own_unit.lesson if own_unit else None
            _OpenProblem(variant, lesson, record, history.folder).ask(number)
    _say_goodbye(attempts[earlier:])


def _welcome(course: Course, attempts: Sequence[Attempt], folder: Path) -> None:
    if course.units:
        show_path(course, attempts)
        terminal.show()
    if MockFile(folder).path.exists():
        terminal.say("A mock exam is unfinished: `riskdrill practice --mock` resumes it.", "yellow")
    terminal.say(
        "Type your answer, or: hint, lesson, table, skip, solution, next, help, quit.", "dim"
    )


def _say_goodbye(attempts: Sequence[Attempt]) -> None:
    first_tries = [attempt for attempt in attempts if attempt.tries == 1]
    terminal.show("\n")
    if first_tries:
        right = sum(attempt.verdict in RIGHT for attempt in first_tries)
        terminal.say(f"{right} of {counted(len(first_tries), 'part')} right first time.", bold=True)
        terminal.say("All saved. `riskdrill progress` shows what to work on.", "dim")
    else:
        terminal.say("Until next time. `riskdrill practice` starts again.")


def _offer_spend_a_test_set(seed: str) -> None:
    from riskdrill.practice.spend import spend

    terminal.show()
    if prompts.ask_or_quit("Enter to start with “Spend a test set”, or type skip: ") != "skip":
        spend(seed)
        prompts.pause("Enter for the first lesson: ")


def _lessons_due(course: Course, slot: Slot, attempts: Sequence[Attempt]) -> list[Unit]:
    """The problem's lesson if it is not yet begun, after any with no problems just before it."""
    unit, tried = course.unit_of(slot), {attempt.problem for attempt in attempts}
    if not unit or any(each.name in tried for each in (*unit.problems, *unit.more)):
        return []
    before = reversed(course.units[: course.units.index(unit)])
    return [*reversed([*takewhile(lambda each: not each.problems, before)]), unit]


@dataclass
class _OpenProblem:
    """A variant being asked. A part ends as "solved", "missed", or the command that left it."""

    variant: Variant
    lesson: Lesson | None
    record: Callable[[Attempt], None]
    folder: Path  # for its data files and figures
    typed: dict[str, str] = field(default_factory=dict)  # by label
    hinted: set[str] = field(default_factory=set)  # the names of parts

    def ask(self, number: int) -> None:
        terminal.rule(f"{number}. {self.variant.title}")
        view.show_stem(self.variant, self.folder)
        endings = set()
        # A model answer may give the other parts away, so written parts come last.
        for part in sorted(self.variant.parts, key=lambda each: isinstance(each, RubricPart)):
            ending = self._ask_written(part) if isinstance(part, RubricPart) else self._ask(part)
            endings.add(ending)
            if ending == "next":
                return
            if ending == "solution":
                break
            if ending != "solved" and not isinstance(part, RubricPart):
                view.show_answer(part)
        if endings != {"solved"}:
            view.show_solution(self.variant)
        # In a pipe, this pause would use up the next answer.
        while terminal.is_interactive():
            terminal.show()
            prompt = "Enter for the next problem, or type solution or quit: "
            if self._read_line(prompt, self.variant.parts[-1])[0] != "solution":
                return
            view.show_solution(self.variant)

    def _ask(self, part: Part) -> str:
        view.show_question(self.variant, part)
        for tries in range(1, _tries_allowed(part) + 1):
            if tries > 1:
                has_hint = part.hint and part.name not in self.hinted
                view.note("Try again, or type `hint`." if has_hint else "Try again.")
            given = self._read_answer(part)
            if given != "next":
                self._save(part, tries, given if isinstance(given, Mark) else None)
            if isinstance(given, str):
                return given
            view.show_verdict(given)
            if given.verdict in RIGHT:
                return "solved" if given.verdict is Verdict.CORRECT else "missed"
        return "missed"

    def _ask_written(self, part: RubricPart) -> str:
        """The student writes, reads the model answer and ticks the rubric. Nothing is recorded."""
        view.show_question(self.variant, part)
        view.note("End with an empty line. You mark this part yourself, outside your progress.")
        command, line = self._read_line("  > ", part)
        if command in ("next", "solution"):
            return command
        wrote = bool(line) and not command
        while wrote and terminal.ask("  > "):
            pass
        view.show_model_answer(self.variant, part)
        if wrote:
            earned = sum(item.points for item in part.rubric if _student_ticks(item))
            view.note(f"Your own mark: {short(earned)} of {points(part.points)}.", "cyan")
        return "solved"

    def _read_answer(self, part: Part) -> Mark | str:
        """The mark of the first answer that can be read, or a command that leaves the part."""
        while True:
            command, line = self._read_line("  > ", part)
            if command:
                return command
            # The marker is slow to import, so the first question does not wait for it.
            from grader.marking.variant_marks import mark_part

            mark = mark_part(self.variant, part, self.typed | {part.label: line}, Credits())
            if mark.verdict is Verdict.BLANK:
                view.note("Type an answer, or `help`.")
            elif mark.verdict is Verdict.UNREADABLE:
                view.show_verdict(mark)
            else:
                self.typed[part.label] = line
                return mark

    def _read_line(self, prompt: str, part: Part) -> tuple[str, str]:
        """The next command and line, after carrying out any commands that only show something."""
        while True:
            line = terminal.ask(prompt)
            command, row = prompts.read_command(line, part)
            if command == "help":
                prompts.show_help()
            elif command == "hint":
                self.hinted.add(part.name)
                view.show_hint(self.variant, part)
            elif command == "lesson":
                show_lesson_of(self.variant, self.lesson)
                view.show_question(self.variant, part)
            elif not prompts.show_aid(command, row, self.variant, part, self.folder):
                return command, line

    def _save(self, part: Part, tries: int, mark: Mark | None) -> None:
        hinted = bool(part.hint) and part.name in self.hinted
        self.record(attempt_at(self.variant, part, mark, tries, hinted))


def _student_ticks(item: RubricItem) -> bool:
    view.note(f"{terminal.prose(item.text)} ({points(item.points)})", None)
    return prompts.ask_or_quit(f"{view.INDENT}Does yours? y or n: ").startswith("y")


def _tries_allowed(part: Part) -> int:
    if isinstance(part, ChoicePart) and not part.several:
        return min(_TRIES_AT_A_CHOICE, len(part.choices) - 1)
    return _TRIES
