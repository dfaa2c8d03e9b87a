"""How a problem, a mark and a table look in the terminal."""

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from grader.marking.marks import Mark
from problems.course import Course, lessons
from problems.formula.rounding import fixed
from problems.formula.tables import Z_PLACES, printed_table
from problems.lesson import Lesson, filled
from problems.runtime.storage import write_file
from problems.sheet import ChoicePart, Part, RubricItem, RubricPart, TableName, Variant, Verdict
from riskdrill import terminal
from riskdrill.practice.history import Attempt
from riskdrill.practice.mastery import is_mastered, rounds, times_solved
from riskdrill.practice.schedule import Reason
from templates import wording
from templates.data_files import write_data
from templates.markup.columns import aligned
from templates.markup.plain import PLAIN

INDENT = "    "
_SHARPER = " Type `figure` to see it sharp, in a browser."
COMMANDS = {
    "hint": "a nudge in the right direction",
    "lesson": "the lesson that teaches this problem",
    "table": "the problem's tables; `table 0.71` or `table 20` shows only that row",
    "figure": "open the problem's figure in a browser",
    "again": "show the question again",
    "skip": "give up this part, and see its answer",
    "solution": "give up this problem, and see it worked out",
    "next": "go on to another problem that is no harder",
    "help": "this list",
    "quit": "stop; every answer is already saved",
}
_REASONS: dict[Reason, str] = {
    "again": "The same problem, with new numbers.",
    "easier": "An easier step first, and then back to that problem.",
    "review": "That lesson is mastered. Now a review of an earlier one.",
    "mistake": "First, a problem on which you have repeated a mistake.",
    "held": "Solve this one to move on. To choose for yourself, start again with --topic.",
}
_SIGNS = {
    **dict.fromkeys(Verdict, ("✗", "red")),
    **dict.fromkeys((Verdict.CORRECT, Verdict.FOLLOW_THROUGH), ("✓", "green")),
    **dict.fromkeys((Verdict.IMPRECISE, Verdict.PARTIAL), ("≈", "yellow")),
    Verdict.UNREADABLE: ("?", "yellow"),
}


def note(text: str, colour: str | None = "dim") -> None:
    terminal.say(text, colour, lead=INDENT)


def welcome(course: Course, attempts: Sequence[Attempt]) -> None:
    if course.units:
        terminal.rule("Your path")
        path(course, attempts)
        terminal.show()
    terminal.say(
        "Type your answer, or: hint, lesson, table, skip, solution, next, help, quit.", "dim"
    )


def path(course: Course, attempts: Sequence[Attempt]) -> None:
    """Each lesson, with what is mastered and where to go on."""
    solved = times_solved(rounds(attempts, course.slots))
    left = [unit for unit in course.units if unit.problems and not is_mastered(unit, solved)]
    for number, unit in enumerate(course.units, start=1):
        done, here = sum(bool(solved[slot.name]) for slot in unit.problems), [unit] == left[:1]
        state = f": {done} of {len(unit.problems)} solved" if done else ""
        sign, colour = ("→", "cyan") if here else (" ", None)
        if is_mastered(unit, solved):
            sign, colour, state = "✓", "green", ": mastered"
        pointer = (" (carry on here)" if attempts else " (start here)") if here else ""
        title = f"{unit.lesson.header.title}{state}{pointer}"
        terminal.say(title, colour, lead=f"{sign} {number}. ", bold=here)


def lesson(taught: Lesson, number: int | None = None) -> None:
    text = filled(taught).variant
    terminal.rule(f"Lesson{f' {number}' if number else ''}: {taught.header.title}")
    terminal.say(_prose(text.stem, text, caption=""))
    if text.solution:
        terminal.show()
        terminal.show("Worked example", "cyan", bold=True)
        terminal.show()
        terminal.say(_prose(text.solution, text, caption=""))


def lesson_of(variant: Variant, known: Lesson | None) -> None:
    """A problem that was chosen by name or topic comes with no lesson, so that is looked for."""
    naming = (x for x in lessons() if variant.problem in (*x.header.problems, *x.header.more))
    if found := known or next(naming, None):
        lesson(found)
    else:
        note("No lesson teaches this problem. `solution` shows the whole method.")


def reason(why: Reason) -> None:
    if why in _REASONS:
        terminal.show()
        terminal.say(_REASONS[why], "cyan")


def ask_command(prompt: str) -> str:
    """A reply in lower case. Raises `EOFError` for "quit", as for the end of input."""
    reply = terminal.ask(prompt).lower()
    if reply in ("quit", "q", "exit"):
        raise EOFError
    return reply


def pause(prompt: str) -> None:
    """Let a person read. In a pipe it would swallow the next answer."""
    if terminal.is_interactive():
        terminal.show()
        ask_command(prompt)


def look_up(command: str, row: str, variant: Variant, part: Part, folder: Path) -> bool:
    """Serve a command that only shows the question or its aids. False for any other."""
    match command:
        case "table":
            tables(variant, row)
            if variant.tables and not row:  # they fill the screen
                question(variant, part)
        case "figure":
            figures(variant, folder)
        case "again":
            terminal.show()
            stem(variant, folder)
            question(variant, part)
        case _:
            return False
    return True


def model_answer(variant: Variant, part: RubricPart) -> None:
    note(f"A model answer: {_prose(part.answer or variant.solution, variant)}", "cyan")


def ticks(item: RubricItem) -> bool:
    note(f"{terminal.prose(item.text)} ({wording.points(item.points)})", None)
    return ask_command(f"{INDENT}Does yours? y or n: ").startswith("y")


def farewell(right: int, answered: int) -> None:
    terminal.show("\n")
    if answered:
        terminal.say(f"{right} of {wording.counted(answered, 'part')} right first time.", bold=True)
        terminal.say("All saved. `riskdrill progress` shows what to work on.", "dim")
    else:
        terminal.say("Until next time. `riskdrill practice` starts again.")


def encourage(*, offer_hint: bool) -> None:
    note("Try again, or type `hint`." if offer_hint else "Try again.")


def commands() -> None:
    note("Type a number or an expression, such as 94.358, 19/27 or 100 - 10/sqrt(pi), or:", None)
    for name, meaning in COMMANDS.items():
        terminal.say(meaning, lead=f"{INDENT}  {name:<10}")


def stem(variant: Variant, folder: Path) -> None:
    """With its data files, which are saved under `folder`."""
    terminal.say(_prose(variant.stem, variant))
    for path in write_data([variant], folder / "data"):
        terminal.show(f"Your data are in {path}")
    if variant.tables:
        row = "0.71" if {"Phi", "phi"}.intersection(variant.tables) else "20"
        terminal.show()
        terminal.say(f"Type `table` for the printed tables, or `table {row}` for one row.", "dim")


def question(variant: Variant, part: Part) -> None:
    terminal.show()
    terminal.say(_prose(part.ask, variant), lead=f"({part.letter}) ", bold=True)
    if isinstance(part, ChoicePart):
        for choice in part.choices:
            terminal.say(_prose(choice.text, variant), lead=f"{INDENT}{choice.letter}. ")
    note(wording.instruction(part))


def verdict(mark: Mark) -> None:
    sign, colour = _SIGNS[mark.verdict]
    if mark.verdict is Verdict.MISTAKE and mark.mistake:
        headline = (
            f"{wording.VERDICTS[mark.verdict]}: {wording.mistake_title(mark.mistake).lower()}"
        )
    else:
        headline = ": ".join(filter(None, (wording.VERDICTS[mark.verdict], mark.reason)))
    terminal.say(f"{headline}.", colour, lead=f"  {sign} ", bold=True)
    if mark.read_as and mark.read_as != mark.typed.replace("-", "−").upper():
        note(f"Read as {mark.read_as}")
    if mark.feedback:
        note(terminal.prose(mark.feedback), None)


def answer(part: Part) -> None:
    note(f"The answer is {terminal.prose(wording.shown_answer(part)).removesuffix('.')}.", "cyan")


def hint(variant: Variant, part: Part) -> None:
    text = _prose(part.hint, variant) or "This part has none. `solution` shows the whole method."
    note(f"Hint: {text}", "cyan")


def solution(variant: Variant) -> None:
    terminal.show()
    terminal.show("Worked solution", "cyan", bold=True)
    terminal.show()
    terminal.say(_prose(variant.solution, variant))


def tables(variant: Variant, wanted: str) -> None:
    shown = [(name, rows) for name in variant.tables if len(rows := _rows(name, wanted)) > 1]
    if not shown:
        note("The tables have no such row." if variant.tables else "This problem needs no table.")
    for name, rows in shown:
        table = printed_table(name)
        cells = [[PLAIN.inline(cell) for cell in row] for row in rows]
        terminal.show()
        terminal.say(terminal.prose(table.title), "cyan", bold=True)
        terminal.say(terminal.prose(table.note), "dim")
        gap = "  " if name == "a" else " "
        terminal.show("\n".join(aligned(cells, ["right"] * len(rows[0]), gap=gap, ruled=True)))


def _rows(name: TableName, wanted: str) -> list[tuple[str, ...]]:
    """A table's head, then all its rows or the one that holds the wanted z, M or df."""
    table = printed_table(name)
    if not wanted:
        return [table.head, *table.rows]
    if name == "a":
        pairs = [row[at : at + 2] for row in table.rows for at in range(0, len(row), 2)]
        return [table.head[:2], *(pair for pair in pairs if pair[0] == wanted.replace(",", ""))]
    if name not in ("Phi", "phi"):
        return [table.head, *(row for row in table.rows if row[0].split(",")[0] == wanted)]
    z = re.fullmatch(r"[-−]?(\d?[.,]?\d{1,20})", wanted)
    heading = z and fixed(Fraction(z[1].replace(",", ".")), Z_PLACES)[:-1]
    return [table.head, *(row for row in table.rows if row[0] == heading)]


def figures(variant: Variant, folder: Path) -> None:
    """Open each as SVG, for values that a sketch is too coarse to give."""
    from templates.markup.figures import svg

    if not variant.figures:
        note("This problem has no figure.")
    for index, figure in enumerate(variant.figures, 1):
        path = folder / f"figure-{index}.svg"
        write_file(path, svg(figure, background="#fff"))
        terminal.open_in_browser(path)


def _prose(markdown: str, variant: Variant, caption: str = _SHARPER) -> str:
    def sketch(name: str, alt: str) -> str:
        from templates.terminal.chart import chart

        drawn = chart(variant.figure(name), terminal.width() - len(INDENT))
        return f"{drawn}\n\n{alt.removesuffix('.')}.{caption}"

    return terminal.prose(markdown, sketch)
