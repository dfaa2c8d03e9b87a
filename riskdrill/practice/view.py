"""How a problem, a mark and a table look in the terminal."""

import re
from fractions import Fraction
from pathlib import Path

from grader.marking.marks import Mark
from problems.formula.rounding import fixed
from problems.formula.tables import Z_PLACES, printed_table
from problems.runtime.storage import write_file
from problems.sheet import ChoicePart, Part, TableName, Variant, Verdict
from riskdrill import screen
from templates import wording
from templates.markup.columns import aligned
from templates.markup.plain import PLAIN

INDENT = "    "
COMMANDS = {
    "hint": "a nudge in the right direction",
    "table": "the problem's tables; `table 0.71` or `table 20` shows only that row",
    "figure": "open the problem's figure in a browser",
    "again": "show the question again",
    "skip": "give up this part, and see its answer",
    "solution": "give up this problem, and see it worked out",
    "next": "go on to another problem",
    "help": "this list",
    "quit": "stop; every answer is already saved",
}
_SIGNS = {
    **dict.fromkeys(Verdict, ("✗", "red")),
    **dict.fromkeys((Verdict.CORRECT, Verdict.FOLLOW_THROUGH), ("✓", "green")),
    **dict.fromkeys((Verdict.IMPRECISE, Verdict.PARTIAL), ("≈", "yellow")),
    Verdict.UNREADABLE: ("?", "yellow"),
}


def note(text: str, colour: str | None = "dim") -> None:
    screen.say(text, colour, lead=INDENT)


def welcome() -> None:
    screen.say("Type your answer, or: hint, table, skip, solution, next, help, quit.", "dim")


def farewell(right: int, answered: int) -> None:
    screen.show("\n")
    if answered:
        screen.say(f"{right} of {wording.counted(answered, 'part')} right first time.", bold=True)
        screen.say("All saved. `riskdrill progress` shows what to work on.", "dim")
    else:
        screen.say("Until next time.")


def encourage(*, offer_hint: bool) -> None:
    note("Try again, or type `hint`." if offer_hint else "Try again.")


def commands() -> None:
    note("Type a number or an expression, such as 94.358, 19/27 or 100 - 10/sqrt(pi), or:", None)
    for name, meaning in COMMANDS.items():
        screen.say(meaning, lead=f"{INDENT}  {name:<10}")


def stem(variant: Variant) -> None:
    screen.say(_prose(variant.stem, variant))
    if variant.tables:
        row = "20" if variant.tables == ("a",) else "0.71"
        screen.show()
        screen.say(f"Type `table` for the printed tables, or `table {row}` for one row.", "dim")


def question(variant: Variant, part: Part) -> None:
    screen.show()
    screen.say(_prose(part.ask, variant), lead=f"({part.letter}) ", bold=True)
    if isinstance(part, ChoicePart):
        for choice in part.choices:
            screen.say(_prose(choice.text, variant), lead=f"{INDENT}{choice.letter}. ")
    note(wording.instruction(part))


def verdict(mark: Mark) -> None:
    sign, colour = _SIGNS[mark.verdict]
    if mark.verdict is Verdict.MISTAKE and mark.mistake:
        headline = (
            f"{wording.VERDICTS[mark.verdict]}: {wording.mistake_title(mark.mistake).lower()}"
        )
    else:
        headline = ": ".join(filter(None, (wording.VERDICTS[mark.verdict], mark.reason)))
    screen.say(f"{headline}.", colour, lead=f"  {sign} ", bold=True)
    if mark.read_as and mark.read_as != mark.typed.replace("-", "−").upper():
        note(f"Read as {mark.read_as}")
    if mark.feedback:
        note(screen.prose(mark.feedback), None)


def answer(part: Part) -> None:
    note(f"The answer is {screen.prose(wording.shown_answer(part)).removesuffix('.')}.", "cyan")


def hint(variant: Variant, part: Part) -> None:
    text = _prose(part.hint, variant) or "This part has none. `solution` shows the whole method."
    note(f"Hint: {text}", "cyan")


def solution(variant: Variant) -> None:
    screen.show()
    screen.show("Worked solution", "cyan", bold=True)
    screen.show()
    screen.say(_prose(variant.solution, variant))


def tables(variant: Variant, wanted: str) -> None:
    shown = [(name, rows) for name in variant.tables if len(rows := _rows(name, wanted)) > 1]
    if not shown:
        note("The tables have no such row." if variant.tables else "This problem needs no table.")
    for name, rows in shown:
        table = printed_table(name)
        cells = [[PLAIN.inline(cell) for cell in row] for row in rows]
        screen.show()
        screen.say(screen.prose(table.title), "cyan", bold=True)
        screen.say(screen.prose(table.note), "dim")
        gap = "  " if name == "a" else " "
        screen.show("\n".join(aligned(cells, ["right"] * len(rows[0]), gap=gap, ruled=True)))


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
        screen.open_in_browser(path)


def _prose(markdown: str, variant: Variant) -> str:
    def sketch(name: str, alt: str) -> str:
        from templates.terminal.chart import chart

        caption = f"{alt.removesuffix('.')}. Type `figure` to see it sharp, in a browser."
        return f"{chart(variant.figure(name), screen.width() - len(INDENT))}\n\n{caption}"

    return screen.prose(markdown, sketch)
