"""The conversation: problems part by part, until the student stops."""

import re
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path

from grader.marking import mark_part
from grader.marks import Mark
from problems.exam import Credits
from problems.sheet import ChoicePart, FormulaPart, Part, Variant, Verdict
from riskdrill.practice import screen, view
from riskdrill.practice.history import Attempt, History
from riskdrill.practice.schedule import Schedule
from riskdrill.practice.standing import RIGHT
from templates.wording import counted

TRIES = 3

_COMMAND = re.compile(r"[:/]?([a-z]+|\?)(?: +([-−\d.,]+))?")
_OTHER_NAMES = {"q": "quit", "exit": "quit", "?": "help", "tables": "table"}


class Outcome(Enum):
    SOLVED = auto()
    MISSED = auto()
    SOLUTION = auto()  # the student asked for it
    NEXT = auto()


class Session:
    def __init__(self, schedule: Schedule, history: History) -> None:
        self._schedule, self._history = schedule, history
        self._attempts = history.read()
        self._start = len(self._attempts)

    def run(self) -> None:
        screen.prepare_input()
        screen.say("Type your answer, or: hint, table, skip, solution, next, help, quit.", "dim")
        with suppress(EOFError, KeyboardInterrupt):
            for number in count(1):
                self._problem(number, self._schedule.next(self._attempts))
        self._farewell()

    def _problem(self, number: int, variant: Variant) -> None:
        screen.rule(f"{number}. {variant.title}")
        view.stem(variant)
        typed: dict[str, str] = {}
        outcomes = set()
        for part in variant.parts:
            outcomes.add(outcome := self._part(variant, part, typed))
            if outcome is Outcome.NEXT:
                return
            if outcome is Outcome.SOLUTION:
                break
        if outcomes != {Outcome.SOLVED}:
            view.solution(variant)
        # A pause lets a person read. In a pipe it would swallow the next answer.
        while screen.is_live():
            screen.show()
            line = screen.ask("Enter for the next problem, or solution or quit: ")
            command, argument = _command(line, None)
            if command == "solution":
                view.solution(variant)
            elif not self._serve(command, argument, variant, variant.parts[-1]):
                return

    def _part(self, variant: Variant, part: Part, typed: dict[str, str]) -> Outcome:
        view.question(variant, part)
        tries, hinted = 0, False
        while tries < _tries_allowed(part):
            line = screen.ask("  > ")
            command, argument = _command(line, part)
            hinted |= command == "hint" and bool(part.hint)
            if self._serve(command, argument, variant, part):
                continue
            if command == "next":
                return Outcome.NEXT
            if command:
                self._record(variant, part, tries + 1, hinted, None)
                if command == "solution":
                    return Outcome.SOLUTION
                break
            mark = mark_part(variant, part, typed | {part.label: line}, Credits())
            if mark.verdict is Verdict.BLANK:
                view.note("Type an answer, or `help`.")
                continue
            if mark.verdict is not Verdict.UNREADABLE:
                tries, typed[part.label] = tries + 1, line
                self._record(variant, part, tries, hinted, mark)
            view.verdict(mark)
            if mark.verdict is Verdict.CORRECT:
                return Outcome.SOLVED
            if mark.verdict is Verdict.FOLLOW_THROUGH:
                break
            if tries < _tries_allowed(part):
                view.note("Try again." if hinted or not part.hint else "Try again, or type `hint`.")
        view.answer(part)
        return Outcome.MISSED

    def _serve(self, command: str, argument: str, variant: Variant, part: Part) -> bool:
        """Carry out a command that leaves the student where they are. False for anything else."""
        match command:
            case "quit":
                raise EOFError
            case "help":
                view.commands()
            case "hint":
                view.hint(variant, part)
            case "table":
                view.tables(variant, argument)
            case "again":
                screen.show()
                view.stem(variant)
                view.question(variant, part)
            case "figure":
                for path in view.figure_files(variant, self._history.path.parent):
                    open_in_browser(path)
                if not variant.figures:
                    view.note("This problem has no figure.")
            case _:
                return False
        return True

    def _record(
        self, variant: Variant, part: Part, tries: int, hinted: bool, mark: Mark | None
    ) -> None:
        attempt = Attempt(
            problem=variant.problem,
            topic=variant.topic,
            numbers=variant.numbers,
            part=part.name,
            tries=tries,
            hinted=hinted,
            verdict=mark.verdict if mark else Verdict.BLANK,
            mistake=mark.mistake if mark else None,
            advice=mark.feedback if mark and mark.mistake else "",
        )
        self._history.add(attempt)
        self._attempts.append(attempt)

    def _farewell(self) -> None:
        firsts = [each for each in self._attempts[self._start :] if each.tries == 1]
        right = sum(each.verdict in RIGHT for each in firsts)
        screen.show("\n")
        if firsts:
            screen.say(f"{right} of {counted(len(firsts), 'part')} right first time.", bold=True)
            screen.say("All saved. `riskdrill progress` shows what to work on.", "dim")
        else:
            screen.say("Until next time.")


def open_in_browser(path: Path) -> None:
    import webbrowser

    print(path, flush=True)
    webbrowser.open(path.resolve().as_uri())


def _command(line: str, part: Part | None) -> tuple[str, str]:
    """The command and its argument, or nothing where the line is an answer."""
    found = _COMMAND.fullmatch(line.lower())
    symbols = [each.name.lower() for each in part.symbols] if isinstance(part, FormulaPart) else []
    if not found or line.lower() in symbols:
        return "", ""
    name = _OTHER_NAMES.get(found[1], found[1])
    return (name, found[2] or "") if name == "help" or name in view.COMMANDS else ("", "")


def _tries_allowed(part: Part) -> int:
    """Fewer than would find a single choice by trying each."""
    if isinstance(part, ChoicePart) and not part.several:
        return min(2, len(part.choices) - 1)
    return TRIES
