"""What Moodle's formats share: the question bank that they fill."""

import re
from collections.abc import Iterator
from dataclasses import replace

from problems.runtime.storage import replacing
from problems.sheet import Choice, Verdict
from templates.environment import stream
from templates.lms.dialect import Dialect, Shown
from templates.lms.figures import shown_in, svg_bytes, svg_name, svg_uri
from templates.lms.notes import common_notes, instructions_note, marks_list
from templates.lms.pools import Pool, Question, Quiz, Write
from templates.lms.scale import digits
from templates.lms.titles import one_line
from templates.markup.html import MATHJAX

# Figures go inside the text wherever Moodle takes no attached file: in GIFT, and in a cloze gap.
EMBEDDED = Dialect(
    MATHJAX, svg_uri, "folded", warning=" Moodle would read 1/2 as 1.", cuts_at_less_than=True
)
ATTACHED = replace(
    EMBEDDED,
    address=lambda figure: f"@@PLUGINFILE@@/{svg_name(figure)}",
    file_address=lambda file: f"@@PLUGINFILE@@/{file.name}",
)

PAID = (Verdict.IMPRECISE, Verdict.MISTAKE, Verdict.WRONG)
REGRADE_STEP = (
    "To add follow-through afterwards, download the quiz's Responses report with the question "
    "text, as an HTML table, and give it to `riskdrill grade`. Import gradebook-moodle.csv into "
    "the quiz's own grade item, mapping by email address: a new item would count the quiz twice."
)

_LESS_THAN = re.compile("&lt;(?! )")
_FORMULA_OR_LESS_THAN = re.compile(rf"\\[(\[].*?\\[)\]]|{_LESS_THAN.pattern}")
_LARGE = 20_000_000  # bytes; a site sets its own limit on uploads


def write_bank(quiz: Quiz, template: str, write: Write) -> None:
    def category(pool: Pool) -> str:
        names = (plain_name(quiz.title, f"({quiz.code})"), plain_name(pool.name))
        return "/".join(["$course$/top", *map(_path_step, names)])

    with replacing(quiz.path) as file, quiz.filled(write) as pools:
        for piece in stream(template, quiz.overrides, pools=pools, category=category):
            file.write(piece.encode())


def attached_files(question: Question) -> dict[str, dict[str, bytes]]:
    """A question's files by Moodle's file area, which hides a solution's figures until it shows."""

    def figures(*texts: str) -> dict[str, bytes]:
        return {svg_name(each): svg_bytes(each) for each in shown_in(variant, *texts)}

    variant = question.variant
    answers = [choice.text for choice in question.choices if choice.right]
    data = {file.name: file.text.encode() for file in variant.files}
    return {
        "questiontext": figures(*question.texts) | data,
        "generalfeedback": figures(variant.solution, *answers),
    }


def marking_guide(question: Question) -> str:
    """An essay's information for graders, whose figures are inside it."""
    return Shown(question, EMBEDDED).marking_guide


def plain_name(*words: str) -> str:
    """A name with `<` as an entity, since Moodle cuts one at what looks like a tag."""
    return " ".join(one_line(each.replace("<", "&lt;")) for each in words)


def choice_html(choice: Choice, shown: Shown) -> str:
    """A choice with a space after each `<`, or a Responses download would drop the rest."""

    def spaced(found: re.Match[str]) -> str:
        in_formula = found[0].startswith("\\")
        return _LESS_THAN.sub("&lt; " if in_formula else "&lt;<span hidden> </span>", found[0])

    return _FORMULA_OR_LESS_THAN.sub(spaced, shown.inline(choice.text))


def bank_steps(quiz: Quiz, file_format: str) -> tuple[str, ...]:
    return (
        f"In the course's question bank, choose Import and {file_format}, and upload the file.",
        "Add a quiz. Set its closing time, and Attempts allowed to 1. Under Review options, untick "
        "all but the marks in 'Immediately after the attempt' and 'Later, while the quiz is still "
        "open', or early finishers see solutions that others are still working on.",
        "Add to it one random question from each of the categories under "
        f"'{quiz.title} ({quiz.code})'.",
        f"Moodle starts each at 1 mark. Set the marks to {marks_list(quiz)}. Set Maximum "
        f"grade, which starts at 10, to {digits(quiz.points)}, and save it.",
    )


def bank_notes(quiz: Quiz, system: str) -> Iterator[str]:
    yield from common_notes(quiz, system, PAID)
    yield from instructions_note(quiz)
    yield from size_note(quiz)


def size_note(quiz: Quiz) -> Iterator[str]:
    if (size := quiz.path.stat().st_size) > _LARGE:
        yield (
            f"The file has {size // 1_000_000:,} MB. If your site refuses that, generate fewer "
            "sheets: students draw at random, so 50 serve a class of any size."
        )


def _path_step(name: str) -> str:
    """A name in a category path: a slash is doubled, and a first one follows a space."""
    return (" " if name.startswith("/") else "") + name.replace("/", "//")
