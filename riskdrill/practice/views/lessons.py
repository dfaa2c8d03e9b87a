"""A lesson in the terminal, and the list of lessons with the student's place on it."""

from collections.abc import Sequence

from problems.course import Course, lessons
from problems.lesson import Lesson, filled
from problems.sheet import Variant
from riskdrill import terminal
from riskdrill.practice.history import Attempt
from riskdrill.practice.mastery import is_mastered, rounds, times_solved
from riskdrill.practice.views.problem import note, with_sketches


def show_path(course: Course, attempts: Sequence[Attempt]) -> None:
    """List the lessons, ticking those that are mastered and pointing at the first that is not."""
    solved = times_solved(rounds(attempts, course.slots))
    current = next((u for u in course.units if u.problems and not is_mastered(u, solved)), None)
    terminal.rule("Your path")
    for number, unit in enumerate(course.units, start=1):
        done = sum(bool(solved[slot.name]) for slot in unit.problems)
        state = f" ({done} of {len(unit.problems)} solved)" if done else ""
        sign, colour = " ", None
        if is_mastered(unit, solved):
            sign, colour, state = "✓", "green", " (mastered)"
        elif unit is current:
            sign, colour = "→", "cyan"
            state = state or (" (carry on here)" if attempts else " (start here)")
        title = unit.lesson.header.title + state
        terminal.say(title, colour, lead=f"{sign} {number}. ", bold=unit is current)


def show_lesson(lesson: Lesson, number: int | None = None) -> None:
    text = filled(lesson).variant
    terminal.rule(f"Lesson{f' {number}' if number else ''}: {lesson.header.title}")
    terminal.say(with_sketches(text.stem, text, tip=""))
    if text.solution:
        terminal.show()
        terminal.show("Worked example", "cyan", bold=True)
        terminal.show()
        terminal.say(with_sketches(text.solution, text, tip=""))


def show_lesson_of(variant: Variant, lesson: Lesson | None) -> None:
    """Show `lesson`. A problem chosen by name or topic has none, and gets its built-in one."""
    built_in = (x for x in lessons() if variant.problem in (*x.header.problems, *x.header.more))
    if found := lesson or next(built_in, None):
        show_lesson(found)
    else:
        note("No lesson teaches this problem. `solution` shows the whole method.")
