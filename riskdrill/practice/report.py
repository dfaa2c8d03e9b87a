"""A student's standing, as `riskdrill progress` shows it."""

from collections.abc import Sequence
from typing import Any

from problems.catalogue import headers
from problems.course import Course, header_of
from riskdrill import terminal
from riskdrill.practice import view
from riskdrill.practice.history import Attempt
from riskdrill.practice.mastery import is_mastered, rounds, times_solved
from riskdrill.practice.schedule import Schedule
from riskdrill.practice.standing import Habit, Standing, Strength, standing
from templates.wording import counted, listed, mistake_title

_BAR = 20
_LEVELS = ((0.15, "solid", "green"), (0.4, "getting there", "yellow"), (2, "needs work", "red"))


def show_progress(course: Course, attempts: Sequence[Attempt]) -> None:
    now = standing(attempts)
    if not now.topics:
        terminal.say("Nothing practised yet. Start with `riskdrill practice`.")
        return
    terminal.rule("Your path")
    view.path(course, attempts)
    terminal.rule("Topics, weakest first")
    margin = max(map(len, now.topics))
    for topic, strength in _weakest_first(now):
        word, colour = next(level[1:] for level in _LEVELS if strength.weakness < level[0])
        bar = ("█" * round(_BAR * (1 - strength.weakness))).ljust(_BAR, "░")
        tally = f"{strength.right} of {strength.answered} right first time"
        terminal.show(f"{topic:<{margin}}  {bar}  {word:<13}  {tally}", colour)
    if untried := sorted({header.topic for header in headers().values()} - now.topics.keys()):
        terminal.say(f"Not tried yet: {listed(untried)}.", "dim")
    if now.habits:
        terminal.rule("Mistakes")
    for name, habit in _commonest_first(now):
        state = ", and mended since" if habit.mended else ""
        made = f"{mistake_title(name)}: made {counted(habit.times, 'time')}{state}"
        terminal.say(made, "green" if habit.mended else None, bold=not habit.mended)
        if not habit.mended:
            terminal.say(terminal.prose(habit.last.advice), "dim", lead="    ")
    first = Schedule(course, "").next(attempts).slot
    terminal.show()
    terminal.say(f"`riskdrill practice` will start with “{header_of(first).title}”.")


def as_data(course: Course, attempts: Sequence[Attempt]) -> dict[str, Any]:
    now, solved = standing(attempts), times_solved(rounds(attempts, course.slots))
    return {
        "lessons": [
            {"name": unit.lesson.name, "mastered": is_mastered(unit, solved)}
            for unit in course.units
        ],
        "topics": [
            {"topic": topic, **vars(strength), "weakness": round(strength.weakness, 4)}
            for topic, strength in _weakest_first(now)
        ],
        "mistakes": [
            {"name": name, "times": habit.times, "mended": habit.mended}
            for name, habit in _commonest_first(now)
        ],
    }


def _weakest_first(now: Standing) -> list[tuple[str, Strength]]:
    return sorted(now.topics.items(), key=lambda item: -item[1].weakness)


def _commonest_first(now: Standing) -> list[tuple[str, Habit]]:
    return sorted(now.habits.items(), key=lambda item: (item[1].mended, -item[1].times))
