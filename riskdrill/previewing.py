"""Showing one variant with its solution and marking, in the terminal or as a file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from problems.catalogue import slot_for, with_written
from problems.drawing import fresh_variants
from problems.errors import UserError
from problems.exam.key import Key
from problems.exam.settings import Exam, Style
from problems.runtime.storage import ExamFolder, guarded, write_file
from problems.sheet import Sheet, Student, Variant
from riskdrill import terminal
from riskdrill.destinations import check_folder, check_private
from riskdrill.own_text import check_variant
from templates import authoring
from templates.formats import writer
from templates.job import Job
from templates.terminal.chart import chart


def draw(problem: str, seed: str, style: Style) -> Variant:
    slot = with_written(slot_for(problem))
    variant = next(fresh_variants(slot, seed, style=style))
    check_variant(variant, slot)
    return variant


def show(variant: Variant) -> None:
    def sketch(name: str, alt: str) -> str:
        return f"{chart(variant.figure(name), terminal.width())}\n\n{alt}"

    for title, text in (
        (variant.title, authoring.question(variant)),
        ("Solution", variant.solution),
        ("Marking", authoring.marking(variant)),
    ):
        terminal.rule(title)
        terminal.say(terminal.prose(text, sketch))


def write_page(variant: Variant, out: Path) -> None:
    """Write the variant as the solutions of a one-problem exam, with its marking at the end."""
    form = out.suffix.lower().removeprefix(".")
    if form not in ("html", "pdf"):
        raise UserError(f"{out}: end the name of a preview with .html or .pdf.")
    check_folder(out.parent)
    check_private(out)
    solution = f"{variant.solution}\n\n## Marking\n\n{authoring.marking(variant)}"
    sheet = Sheet(Student(""), "PREVIEW", "preview", (replace(variant, solution=solution),))
    key = Key("", Exam((), "Preview"), [sheet], [sheet])
    with TemporaryDirectory() as scratch:
        folder = ExamFolder(Path(scratch))
        writer(form)(Job(key, folder, key.exam.layout))
        page = next(folder.instructor.rglob(f"*.{form}")).read_bytes()
    with guarded(out.parent, [], [out]):
        write_file(out, page)
