"""A student's marked script, beside the questions and their worked solutions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from html import escape
from itertools import zip_longest
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from grader.marking.marks import Mark
from grader.results import Script
from grader.scans.records import HANDWRITING
from grader.scans.store import HEADING, PageStore
from grader.statistics.analysis import Answer, answers
from problems.exam.settings import Exam
from problems.runtime.storage import write_file
from problems.sheet import ChoicePart, NumberPart, Part, Sheet, Variant, Verdict
from templates import wording
from templates.markup.data_uri import data_uri
from templates.markup.html import MATHML
from templates.markup.page import phrase, render_page, with_figures

_SIGNS = {"right": "✓", "partly": "◐", "wrong": "✗", "none": "–"}
_WAITING = "It awaits your instructor."


class Row(NamedTuple):
    """One part, every field as HTML: these are quicker to work out here than in the template."""

    label: str
    tone: str
    sign: str
    verdict: str
    points: str
    ask: str
    choices: list[tuple[str, str]]
    typed: str
    read_as: str
    answer: str
    accepted: str
    note: str
    mistake: str  # its name in the key
    mistake_title: str
    feedback: str


def write_feedback(
    exam: Exam,
    sheets: Sequence[Sheet],
    folder: Path,
    overrides: Path | None,
    scanned_pages: Path | None,
    scripts: Sequence[Script],
) -> list[list[Answer]]:
    """Write each script's page. Also return what the class report needs from its sheet.

    Each stage is done for all of them before the next, which keeps it in the processor's caches.
    """
    sheets_sat = {s.sheet: sheets[s.sheet] for s in scripts if s.sheet is not None}
    drawn = [
        s.variants(sheets) if s.sheet is None else sheets_sat[s.sheet].problems for s in scripts
    ]
    names = {
        i: f"version {s.student.id}" if exam.versions else f"sheet {s.code}"
        for i, s in sheets_sat.items()
    }
    stems, solutions = _texts(drawn, attrgetter("stem")), _texts(drawn, attrgetter("solution"))
    problems = list(map(list, map(_problems, scripts, drawn)))
    render = partial(render_page, "reports/feedback.html", overrides, exam=exam, wording=wording)
    pages = [
        render(
            script=script,
            sheet=names.get(script.sheet, "") if script.sheet is not None else "",
            problems=problems[n],
            stems=stems[n],
            solutions=solutions[n],
            writing=_handwriting_images(script, PageStore(scanned_pages)) if scanned_pages else {},
        )
        for n, script in enumerate(scripts)
    ]
    for script, page in zip(scripts, pages, strict=True):
        write_file(folder / f"{script.file}.html", page)
    return [answers(*pair) for pair in zip(scripts, drawn, strict=True) if pair[0].is_answered]


def _handwriting_images(script: Script, store: PageStore) -> dict[str, str]:
    """The address of the picture of each scanned answer, by label, and that of the heading."""
    boxes = {page: store.boxes(page) for page in script.pages}
    pictures = {label: boxes[page].get(label) for label, page in script.boxes.items()}
    if script.owner or not script.student.name:  # the name is only on the paper
        pictures[HEADING] = next(
            (each[HEADING] for each in boxes.values() if HEADING in each), None
        )
    return {label: data_uri("image/jpeg", jpeg) for label, jpeg in pictures.items() if jpeg}


def _texts(
    drawn: Sequence[Sequence[Variant]], text: Callable[[Variant], str]
) -> list[list[Markup]]:
    """The stem or solution of each script's variants, as HTML. It goes problem by problem."""
    written: list[list[Markup]] = [[] for _ in drawn]
    for variants in zip_longest(*drawn):
        for texts, variant in zip(written, variants, strict=True):
            if variant:
                texts.append(Markup(with_figures(text(variant), variant.figures)))
    return written


def _problems(script: Script, variants: Iterable[Variant]) -> Iterator[tuple[Variant, list[Row]]]:
    marks = iter(script.marks)
    for variant in variants:
        pairs = zip(variant.parts, marks, strict=False)
        yield variant, [_row(variant, *pair, script) for pair in pairs]


def _row(variant: Variant, part: Part, mark: Mark, script: Script) -> Row:
    dropped, held = mark.label in script.dropped, script.held
    tone = "none" if dropped else _tone(part, mark)
    is_scanned = mark.label in script.boxes
    typed = mark.typed if mark.written is None or is_scanned else mark.written
    typed = "" if is_scanned and typed == HANDWRITING else typed
    is_waiting = mark.verdict in (Verdict.UNREADABLE, Verdict.PENDING) and held and not dropped
    note = (
        f"{mark.reason.removesuffix('.')}. {_WAITING}".lstrip(". ") if is_waiting else mark.reason
    )
    choices = part.choices if isinstance(part, ChoicePart) else ()
    answer = wording.shown_answer(part)
    return Row(
        label=part.label,
        tone=tone,
        sign=_SIGNS[tone],
        verdict=wording.VERDICTS[mark.verdict],
        points="not counted" if dropped else _out_of(mark.points, part.points),
        ask=with_figures(part.ask, variant.figures),
        choices=[(choice.letter, phrase(choice.text, variant.figures)) for choice in choices],
        typed=MATHML.text(typed),
        read_as=MATHML.text(
            mark.read_as or ("" if mark.written is None or is_scanned else mark.typed)
        ),
        answer=answer if isinstance(part, NumberPart) else phrase(answer, variant.figures),
        accepted=wording.accepted(part) if isinstance(part, NumberPart) and part.places else "",
        note=note and MATHML.text(note),
        mistake=escape(mark.mistake) if mark.mistake else "",
        mistake_title=escape(wording.mistake_title(mark.mistake)) if mark.mistake else "",
        feedback=mark.feedback and with_figures(mark.feedback, variant.figures),
    )


@lru_cache(maxsize=256)
def _out_of(earned: float, possible: float) -> str:
    return f"{wording.short(earned)} / {wording.short(possible)}"


def _tone(part: Part, mark: Mark) -> str:
    """The mark's colour. It follows the points, not the verdict, since a person may set them."""
    if mark.points > 0 or (mark.verdict == Verdict.CORRECT and not part.points):
        return "right" if mark.points >= part.points - 1e-6 else "partly"
    return (
        "none" if mark.verdict in (Verdict.BLANK, Verdict.UNREADABLE, Verdict.PENDING) else "wrong"
    )
