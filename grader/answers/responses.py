"""Moodle's Responses download, for a quiz made of our variants.

Its headings are translated, so a question's column is known by the variant code in it, and the
response is in the next.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from grader.answers.rows import clues_of, roles_under, timestamp_of
from grader.answers.submission import Finding, Remark, Submission
from grader.answers.variant_codes import VARIANT_CODE
from grader.answers.written_parts import WrittenParts
from grader.files.tables import Row, Table
from grader.files.text import CELL_LINE_BREAK

_RESPONSE = re.compile(r"(?:response|antwort|réponse|respuesta) \d+", re.IGNORECASE)
_GRADE = re.compile(r"\d{1,6}(?:[.,]\d{1,7})?")
_FIRST_GAP = re.compile(r"(\w+) 1 ?:")
_CHOICE = re.compile(r"(?:^|; ?|\n)\(([A-Z])\)\s")
_NO_QUESTIONS = (
    "This is a Moodle Responses download that does not say which variant each student had. "
    "In the quiz's Results > Responses, tick 'question text' under 'Display options', "
    "press 'Show report' and download it again. The quiz must be made of riskdrill's questions."
)
_MAY_BE_CUT = (
    "This written answer may not be whole: in this kind of download, Moodle leaves out text from "
    "any `<` that no space follows. Download the responses as an HTML table, and grade that."
)
_ALL_CUT = "[not in this download]"  # stands for an essay that starts with `<`


def read_responses(
    table: Table, written: WrittenParts, *, is_html: bool
) -> Iterator[Finding] | None:
    """The attempts, or None if the table is not such a download."""
    if not table.rows:
        return None
    heading, *rows = table.rows
    numbered = [i for i, cell in enumerate(heading.cells) if re.fullmatch(r"\D+ \d+", cell)]
    questions: list[int] = []
    for column in numbered:  # a student may type a variant code as a response
        if column - 1 not in questions and any(VARIANT_CODE.search(row[column]) for row in rows):
            questions.append(column)
    responses = [i for i in numbered if _RESPONSE.fullmatch(heading[i])]
    if not questions:
        return iter([Remark(_NO_QUESTIONS)]) if responses else None
    foreign = [i for i in responses if i - 1 not in questions]
    return _attempts(table, questions, foreign, written, is_html)


def _is_essay(variant: re.Match[str], written: WrittenParts) -> bool:
    letters = variant[3].lower()
    return bool(letters) and variant[2] + letters in written.labels([variant[1]]).written


def _attempts(
    table: Table, questions: list[int], foreign: list[int], written: WrittenParts, is_html: bool
) -> Iterator[Finding]:
    heading, *rows = table.rows
    roles = roles_under(heading.cells[: questions[0]], rows)
    for row in rows:
        quiz, answers, essays = _attempt(row, questions, written, is_html)
        if len(quiz) < len(questions) and any(row[i + 1].strip("-") for i in questions):
            yield Remark(f"Not read: a question with no variant code in row {table.place(row)}.")
        yield Submission(
            clues_of(row, roles),
            answers,
            table.place(row),
            doubts={} if is_html else dict.fromkeys(essays, _MAY_BE_CUT),
            quiz=quiz,
            timestamp=timestamp_of(row, roles),
            lms_grade=_grade(heading.cells[: questions[0]], row),
        )
    for column in foreign:
        yield Remark(f"Not marked: '{heading[column]}', whose question has no variant code.")


def _grade(headings: Sequence[str], row: Row) -> tuple[float, float] | None:
    """The cell under `Grade/10.00`, in any language, and that maximum."""
    for column, heading in enumerate(headings):
        texts = (row[column], heading.rpartition("/")[2])
        if "/" in heading and all(map(_GRADE.fullmatch, texts)):
            grade, most = (float(text.replace(",", ".")) for text in texts)
            return (grade, most) if most else None
    return None


def _attempt(
    row: Row, questions: list[int], written: WrittenParts, is_html: bool
) -> tuple[tuple[str, ...], dict[str, str], list[str]]:
    """The row's variant codes, its answers, and the labels of the essays among them."""
    quiz, answers, essays = [], {}, []
    for column in questions:
        if found := VARIANT_CODE.search(row[column]):
            variant, letters = f"{found[1].upper()}-{found[2]}", found[3].lower()
            quiz.append(variant + letters)
            if _is_essay(found, written):
                answers[variant + letters] = _essay(row[column + 1], is_html)
                essays += [variant + letters] if answers[variant + letters] else []
                continue
            gaps = _cloze_answers(row[column + 1].replace(CELL_LINE_BREAK, " "))
            for part, typed in zip(letters or ascii_lowercase, gaps, strict=False):
                answers[variant + part] = _as_answer(typed.strip())
    return tuple(quiz), answers, essays


def _essay(cell: str, is_html: bool) -> str:
    """An essay's text. Moodle writes a dash for none, so an empty cell is one that it cut."""
    if not (cell or is_html):
        return _ALL_CUT
    return "" if cell == "-" else cell.replace(CELL_LINE_BREAK, "\n")


def _cloze_answers(cell: str) -> list[str]:
    """Split `part 1: …; part 2: …` at its numbers, since semicolons are not escaped."""
    first = _FIRST_GAP.match(cell)
    if not first:
        return [cell] if cell.strip("-") else []
    gaps = [cell[first.end() :]]
    while len(halves := re.split(rf"; ?{first[1]} {len(gaps) + 1} ?:", gaps[-1], maxsplit=1)) > 1:
        gaps[-1:] = halves
    return gaps


def _as_answer(typed: str) -> str:
    """The letters of a choice, which comes back as its whole text. A dash is no answer."""
    if _CHOICE.match(typed):
        return "".join(_CHOICE.findall(typed))
    return "" if typed == "-" else typed
