"""How a problem, a mark and a table look in the terminal."""

import re
from pathlib import Path

from grader.marks import Mark
from problems.formula.tables import printed_table
from problems.sheet import ChoicePart, Part, TableName, Variant, Verdict
from problems.storage import write_file
from riskdrill.practice import screen
from templates import wording
from templates.markup.maths.unicode import aligned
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


def commands() -> None:
    note("Type a number or an expression, such as 94.358, 19/27 or 100 - 10/sqrt(pi), or:", None)
    for name, meaning in COMMANDS.items():
        screen.say(meaning, lead=f"{INDENT}  {name:<10}")


def stem(variant: Variant) -> None:
    screen.say(_prose(variant.stem, variant))
    if variant.tables:
        names = [PLAIN.inline(printed_table(name).title) for name in variant.tables]
        screen.show()
        screen.say(f"Type `table` for: {'; '.join(names)}.", "dim")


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
    if not variant.tables:
        note("This problem needs no table.")
    for name in variant.tables:
        table = printed_table(name)
        head, rows = _wanted_rows(name, wanted) or (table.head, table.rows)
        cells = [[PLAIN.inline(cell) for cell in row] for row in (head, *rows)]
        screen.show()
        screen.say(screen.prose(table.title), "cyan", bold=True)
        screen.say(screen.prose(table.note), "dim")
        screen.show("\n".join(aligned(cells, ["right"] * len(head), gap=" ", ruled=True)))
    screen.show()


def _wanted_rows(name: TableName, wanted: str) -> tuple[tuple[str, ...], list[list[str]]] | None:
    table = printed_table(name)
    if name == "a":
        pairs = [row[i : i + 2] for row in table.rows for i in range(0, len(row), 2)]
        head, rows = table.head[:2], [list(pair) for pair in pairs if pair[0] == wanted]
    else:
        z = re.fullmatch(r"[-−]?(\d?)(?:[.,](\d)\d*)?", wanted) if wanted else None
        heading = z and f"{z[1] or 0}.{z[2] or 0}"
        head, rows = table.head, [list(row) for row in table.rows if row[0] == heading]
    return (head, rows) if rows else None


def figure_files(variant: Variant, folder: Path) -> list[Path]:
    """The figures as SVG, for values that a sketch is too coarse to give."""
    from templates.markup.figures import svg

    paths = [folder / f"figure-{index}.svg" for index, _ in enumerate(variant.figures, 1)]
    for path, figure in zip(paths, variant.figures, strict=True):
        write_file(path, svg(figure, background="#fff"))
    return paths


def _prose(markdown: str, variant: Variant) -> str:
    def sketch(name: str, alt: str) -> str:
        from riskdrill.practice.chart import chart

        figure = next(each for each in variant.figures if each.name == name)
        caption = f"{alt.removesuffix('.')}. Type `figure` to see it sharp, in a browser."
        return f"{chart(figure, screen.width() - len(INDENT))}\n\n{caption}"

    return screen.prose(markdown, sketch)
