"""The marking table as someone marking by hand reads it. Every text is Markdown."""

from typing import assert_never

from problems.exam.settings import Exam
from problems.parts.text import as_markdown
from problems.sheet import (
    Band,
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    RubricPart,
    Sheet,
    TextPart,
    Verdict,
)
from templates import wording
from templates.paper.template_values import Row

_HEAD = ("Part", "Points", "Answer", "Accept", "Imprecise")


def answer(part: Part) -> str:
    letters = part.answer if isinstance(part, ChoicePart) else ""
    return letters or wording.shown_answer(part)


def rules(exam: Exam) -> str:
    if exam.style == "choice":
        return ""
    credits = exam.credits
    return (
        f"An accepted answer earns {credits.correct:.0%} of its points, an imprecise one "
        f"{credits.imprecise:.0%}, and a listed mistake {credits.mistake:.0%}. An answer that is "
        f"right given the student's own earlier answer earns {credits.follow_through:.0%}."
    )


def rows(sheet: Sheet, exam: Exam) -> list[Row]:
    """The headings and then each part, without the columns that are empty on this sheet."""
    has_rubric = any(isinstance(part, RubricPart) for part in sheet.parts())
    head = (*_HEAD, "Mistakes, or rubric" if has_rubric else "Mistakes")
    columns = zip(head, *(_row(part, exam) for part in sheet.parts()), strict=True)
    return list(zip(*(column for column in columns if any(column[1:])), strict=True))


def _row(part: Part, exam: Exam) -> Row:
    bands = part.table if isinstance(part, NumberPart) else ()
    written: dict[str, list[str]] = {}
    for value, name in _mistakes(part, exam):
        written.setdefault(wording.mistake_title(name).lower(), []).append(value)
    mistakes = [f"{' or '.join(values)}\xa0{name}" for name, values in written.items()]
    return (
        part.label,
        wording.worth(part.points),
        "written" if isinstance(part, RubricPart) else f"**{answer(part)}**",
        _accepted(part),
        ", ".join(_rounding(band) for band in bands if band.verdict is Verdict.IMPRECISE),
        wording.rubric(part) if isinstance(part, RubricPart) else "; ".join(mistakes),
    )


def _accepted(part: Part) -> str:
    match part:
        case NumberPart():
            return wording.accepted(part)
        case ChoicePart():
            ticks = {each.right: part.weight(each) for each in part.choices if part.several}
            return ", ".join(
                f"{'right' if right else 'wrong'} tick {share:+.0%}".replace("-", "−")
                for right, share in sorted(ticks.items(), reverse=True)
            )
        case FormulaPart():
            return "any equal formula"
        case TextPart():
            return ", ".join(map(as_markdown, part.accepted))
        case RubricPart():
            return "by the rubric"
        case _:
            assert_never(part)


def _mistakes(part: Part, exam: Exam) -> list[tuple[str, str]]:
    match part:
        case NumberPart():
            return [
                (wording.shown_number(band.value, part) + _own_credit(band, exam), band.mistake)
                for band in part.table
                if band.mistake and band.value is not None
            ]
        case ChoicePart():
            return [(each.letter, each.mistake) for each in part.choices if each.mistake]
        case FormulaPart() | TextPart():
            return [(each.text, each.mistake) for each in part.choices if each.mistake]
        case RubricPart():
            return []
        case _:
            assert_never(part)


def _own_credit(band: Band, exam: Exam) -> str:
    return "" if band.credit == exam.credits.mistake else f"\xa0({band.credit:.0%})"


def _rounding(band: Band) -> str:
    ends = dict.fromkeys(f"{end.normalize():f}" for end in (band.low, band.high))
    return " to ".join(ends).replace("-", "−")
