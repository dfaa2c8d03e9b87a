"""What `riskdrill progress` prints, as text or as JSON."""

from collections.abc import Sequence
from typing import Any

from problems.catalogue import headers
from problems.course import Course, header_of
from riskdrill import terminal
from riskdrill.practice.history import Attempt
from riskdrill.practice.mastery import is_mastered, rounds, times_solved
from riskdrill.practice.schedule import Schedule
from riskdrill.practice.views.lessons import show_path
from riskdrill.practice.weaknesses import MadeMistake, Tally, Weaknesses, find_weaknesses
from templates.wording import counted, listed, mistake_title

_BAR_WIDTH = 20
# The weakness below which each word and colour applies.
_LEVELS = ((0.15, "solid", "green"), (0.4, "getting there", "yellow"), (2, "needs work", "red"))


def show_progress(course: Course, attempts: Sequence[Attempt]) -> None:
    weak = find_weaknesses(attempts)
    if not weak.topics:
        terminal.say("Nothing practised yet. Start with `riskdrill practice`.")
        return
    show_path(course, attempts)
    terminal.rule("Topics, weakest first")
    margin = max(map(len, weak.topics))
    for topic, tally in _weakest_first(weak):
        word, colour = next(level[1:] for level in _LEVELS if tally.weakness < level[0])
        bar = ("█" * round(_BAR_WIDTH * (1 - tally.weakness))).ljust(_BAR_WIDTH, "░")
        count = f"{tally.right} of {tally.answered} right first time"
        terminal.show(f"{topic:<{margin}}  {bar}  {word:<13}  {count}", colour)
    if untried := sorted({header.topic for header in headers().values()} - weak.topics.keys()):
        terminal.say(f"Not tried yet: {listed(untried)}.", "dim")
    if weak.mistakes:
        terminal.rule("Mistakes")
    for name, mistake in _commonest_first(weak):
        state = ", and mended since" if mistake.mended else ""
        made = f"{mistake_title(name)}: made {counted(mistake.times, 'time')}{state}"
        terminal.say(made, "green" if mistake.mended else None, bold=not mistake.mended)
        if not mistake.mended:
            terminal.say(terminal.prose(mistake.last.advice), "dim", lead="    ")
    first = Schedule(course, "").next(attempts).slot
    terminal.show()
    terminal.say(f"`riskdrill practice` will start with “{header_of(first).title}”.")


def progress_json(course: Course, attempts: Sequence[Attempt]) -> dict[str, Any]:
    weak, solved = find_weaknesses(attempts), times_solved(rounds(attempts, course.slots))
    return {
        "lessons": [
            {"name": unit.lesson.name, "mastered": is_mastered(unit, solved)}
            for unit in course.units
        ],
        "topics": [
            {"topic": topic, **vars(tally), "weakness": round(tally.weakness, 4)}
            for topic, tally in _weakest_first(weak)
        ],
        "mistakes": [
            {"name": name, "times": mistake.times, "mended": mistake.mended}
            for name, mistake in _commonest_first(weak)
        ],
    }


def _weakest_first(weak: Weaknesses) -> list[tuple[str, Tally]]:
    return sorted(weak.topics.items(), key=lambda item: -item[1].weakness)


def _commonest_first(weak: Weaknesses) -> list[tuple[str, MadeMistake]]:
    return sorted(weak.mistakes.items(), key=lambda item: (item[1].mended, -item[1].times))
