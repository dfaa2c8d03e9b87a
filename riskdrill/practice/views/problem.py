"""A problem in the terminal: its text, its questions, a mark, a hint and the solution."""

from pathlib import Path

from grader.marking.marks import Mark
from problems.runtime.storage import write_file
from problems.sheet import ChoicePart, Part, RubricPart, Variant, Verdict
from riskdrill import terminal
from templates import wording
from templates.data_files import write_data

INDENT = "    "
_FIGURE_TIP = " Type `figure` to see it sharp, in a browser."
_SIGNS = {
    **dict.fromkeys(Verdict, ("✗", "red")),
    **dict.fromkeys((Verdict.CORRECT, Verdict.FOLLOW_THROUGH), ("✓", "green")),
    **dict.fromkeys((Verdict.IMPRECISE, Verdict.PARTIAL), ("≈", "yellow")),
    Verdict.UNREADABLE: ("?", "yellow"),
}


def note(text: str, colour: str | None = "dim") -> None:
    terminal.say(text, colour, lead=INDENT)


def show_stem(variant: Variant, folder: Path) -> None:
    """Show a problem's text, and save its data files under `folder`."""
    terminal.say(with_sketches(variant.stem, variant))
    for path in write_data([variant], folder / "data"):
        terminal.show(f"Your data are in {path}")
    if variant.tables:
        row = "0.71" if {"Phi", "phi"}.intersection(variant.tables) else "20"
        terminal.show()
        terminal.say(f"Type `table` for the printed tables, or `table {row}` for one row.", "dim")


def show_question(variant: Variant, part: Part) -> None:
    terminal.show()
    terminal.say(with_sketches(part.ask, variant), lead=f"({part.letter}) ", bold=True)
    if isinstance(part, ChoicePart):
        for choice in part.choices:
            terminal.say(with_sketches(choice.text, variant), lead=f"{INDENT}{choice.letter}. ")
    note(wording.instruction(part))


def show_verdict(mark: Mark) -> None:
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


def show_answer(part: Part) -> None:
    note(f"The answer is {terminal.prose(wording.shown_answer(part)).removesuffix('.')}.", "cyan")


def show_model_answer(variant: Variant, part: RubricPart) -> None:
    note(f"A model answer: {with_sketches(part.answer or variant.solution, variant)}", "cyan")


def show_hint(variant: Variant, part: Part) -> None:
    text = (
        with_sketches(part.hint, variant)
        or "This part has none. `solution` shows the whole method."
    )
    note(f"Hint: {text}", "cyan")


def show_solution(variant: Variant) -> None:
    terminal.show()
    terminal.show("Worked solution", "cyan", bold=True)
    terminal.show()
    terminal.say(with_sketches(variant.solution, variant))


def open_figures(variant: Variant, folder: Path) -> None:
    """Open a problem's figures in a browser, since a sketch is too coarse to read values from."""
    from templates.markup.figures import svg

    if not variant.figures:
        note("This problem has no figure.")
    for index, figure in enumerate(variant.figures, 1):
        path = folder / f"figure-{index}.svg"
        write_file(path, svg(figure, background="#fff"))
        terminal.open_in_browser(path)


def with_sketches(markdown: str, variant: Variant, tip: str = _FIGURE_TIP) -> str:
    """Markdown as plain text, with each figure sketched in characters and followed by `tip`."""

    def sketch(name: str, alt: str) -> str:
        from templates.terminal.chart import chart

        drawn = chart(variant.figure(name), terminal.width() - len(INDENT))
        return f"{drawn}\n\n{alt.removesuffix('.')}.{tip}"

    return terminal.prose(markdown, sketch)
