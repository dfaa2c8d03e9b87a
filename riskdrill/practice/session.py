"""The conversation: problems part by part, until the student stops."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from grader.marking.marks import RIGHT, Mark
from problems.exam.settings import Credits
from problems.sheet import ChoicePart, FormulaPart, Part, Variant, Verdict
from riskdrill import screen
from riskdrill.practice import view
from riskdrill.practice.history import Attempt, History
from riskdrill.practice.schedule import Schedule

TRIES = 3
TRIES_AT_A_CHOICE = 2

_COMMAND = re.compile(r"[:/]?([a-z]+|\?)(?: +([-−\d.,]+))?")
_OTHER_NAMES = {"q": "quit", "exit": "quit", "?": "help", "tables": "table"}


def practise(schedule: Schedule, history: History) -> None:
    attempts = history.read()
    start = len(attempts)

    def record(attempt: Attempt) -> None:
        history.add(attempt)
        attempts.append(attempt)

    screen.prepare_input()
    view.welcome()
    with suppress(EOFError, KeyboardInterrupt):
        for number in count(1):
            _Round(schedule.next(attempts), record, history.path.parent).play(number)
    firsts = [attempt for attempt in attempts[start:] if attempt.tries == 1]
    view.farewell(sum(attempt.verdict in RIGHT for attempt in firsts), len(firsts))


@dataclass
class _Round:
    """One variant. Each part ends with "solved", "missed", or the command that left it."""

    variant: Variant
    record: Callable[[Attempt], None]
    folder: Path
    typed: dict[str, str] = field(default_factory=dict)
    hinted: set[str] = field(default_factory=set)

    def play(self, number: int) -> None:
        screen.rule(f"{number}. {self.variant.title}")
        view.stem(self.variant)
        endings = set()
        for part in self.variant.parts:
            endings.add(ending := self._part(part))
            if ending == "next":
                return
            if ending == "solution":
                break
            if ending != "solved":
                view.answer(part)
        if endings != {"solved"}:
            view.solution(self.variant)
        # A pause lets a person read. In a pipe it would swallow the next answer.
        while screen.is_live():
            screen.show()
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
            line = screen.ask(prompt)
            match _command(line, part):
                case "quit", _:
                    raise EOFError
                case "help", _:
                    view.commands()
                case "hint", _:
                    self.hinted.add(part.name)
                    view.hint(self.variant, part)
                case "table", row:
                    view.tables(self.variant, row)
                    if self.variant.tables and not row:  # they fill the screen
                        view.question(self.variant, part)
                case "figure", _:
                    view.figures(self.variant, self.folder)
                case "again", _:
                    screen.show()
                    view.stem(self.variant)
                    view.question(self.variant, part)
                case command, _:
                    return command, line

    def _save(self, part: Part, tries: int, mark: Mark | None) -> None:
        attempt = Attempt(
            problem=self.variant.problem,
            topic=self.variant.topic,
            numbers=self.variant.numbers,
            part=part.name,
            tries=tries,
            hinted=bool(part.hint) and part.name in self.hinted,
            verdict=mark.verdict if mark else Verdict.BLANK,
            mistake=mark.mistake if mark else None,
            advice=mark.feedback if mark and mark.mistake else "",
        )
        self.record(attempt)


def _command(line: str, part: Part) -> tuple[str, str]:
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
