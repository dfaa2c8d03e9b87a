"""Reading an answer file of any form. The key is needed only to know the written parts."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from grader.answers.file_names import with_sender
from grader.answers.lines import has_answer_line, is_filled_blank, read_lines
from grader.answers.receipts import Receipt, read_receipt
from grader.answers.responses import read_responses
from grader.answers.student_analysis import read_student_analysis
from grader.answers.submission import Finding, Remark, Submission, quoted
from grader.answers.tables import read_table, read_table_lines
from grader.answers.written_parts import NO_WRITTEN_PARTS, WrittenParts
from grader.files import limits
from grader.files.tables import Table, html_table, read_tables, text_table
from grader.files.text import (
    CELL_LINE_BREAK,
    decode,
    html_text,
    is_html,
    is_own_output,
    is_own_solutions,
)
from grader.files.workbooks import is_workbook
from problems.errors import UserError

_LONGEST_CELL, _LONGEST_ESSAY = 2_000, 50_000  # characters
_NOTHING = (
    "No answers were found{}. A table needs a `student` column and columns such as `1a`; "
    "a text file needs lines such as `1a: 94.358`."
)


def read_answers(
    name: str, content: bytes, written: WrittenParts = NO_WRITTEN_PARTS
) -> tuple[list[Submission], list[Remark]]:
    """The file's submissions, without those that are blank, and what in it was not read."""
    submissions, remarks = [], []
    for finding in _in_file(content, written):
        if isinstance(finding, Remark):
            remarks.append(finding)
        else:
            submissions.append(finding)
            limits.check(len(submissions), limits.SUBMISSIONS, "submissions")
    longest = _LONGEST_ESSAY if written else _LONGEST_CELL
    answered = filter(_is_answered, submissions)
    kept = [_truncated(with_sender(each, name), longest) for each in answered]
    return kept, list(dict.fromkeys(remarks))


def _is_answered(submission: Submission) -> bool:
    """A grade in the LMS shows that there were answers, even if the download has lost them all."""
    return bool(submission.given or (submission.lms_grade and submission.lms_grade[0]))


def _in_file(content: bytes, written: WrittenParts) -> Iterable[Finding]:
    if is_workbook(content):
        return _in_workbook(content, written)
    text = decode(content)
    return (
        _in_receipt(receipt, written)
        if (receipt := read_receipt(text))
        else _in_text(text, written)
    )


def _in_receipt(receipt: Receipt, written: WrittenParts) -> Iterator[Finding]:
    """Answers count in Blackboard's text box and its comments. Other text goes to review."""
    for text in filter(None, (receipt.typed, receipt.comments)):
        try:
            yield from _in_text(text, written)
        except UserError:
            yield Remark(f"The student wrote this, which is not marked: {quoted(text)}.")


def _in_workbook(content: bytes, written: WrittenParts) -> Iterator[Finding]:
    tables = read_tables(content)
    readings = [
        _in_table(table, written) or _unless_empty(read_table_lines(table, written))
        for table in tables
    ]
    if not any(readings):
        raise UserError(_NOTHING.format(""))
    for table, reading in zip(tables, readings, strict=True):
        yield from reading or [Remark(_NOTHING.format(f" in worksheet '{table.title}'"), True)]


def _in_text(text: str, written: WrittenParts) -> Iterable[Finding]:
    """The text is read as a filled-in blank, a table with headings, or lines of answers."""
    if text.startswith("{\\rtf"):
        raise UserError("It is rich text. Save it as plain text (.txt).")
    if is_own_output(text):
        raise UserError(
            "It is a worksheet or feedback from riskdrill, and not an answer file. An answer page "
            "keeps its answers in the student's browser: ask for the file that it saves."
        )
    if is_own_solutions(text):
        raise UserError("It is riskdrill's own solutions or marking key, and no student's work.")
    if was_html := is_html(text):
        text = html_text(text)
        if attempts := read_responses(html_table(text), written, is_html=True):
            return attempts
        text = text.replace(CELL_LINE_BREAK, " ")
    limits.check(text.count("\n"), limits.ROWS, "rows")
    if is_filled_blank(text):
        return _in_lines(text, written)
    table = html_table(text) if was_html else text_table(text)
    if found := _in_table(table, written):
        return found
    # Only in a table are quotation marks and trailing separators no part of an answer.
    is_prose = has_answer_line(text) or _splits_answer_lines(table)
    if found := _unless_empty(
        _in_lines(text, written) if is_prose else read_table_lines(table, written)
    ):
        return found
    raise UserError(_NOTHING.format(""))


def _in_lines(text: str, written: WrittenParts) -> Iterator[Finding]:
    return read_lines(enumerate(text.split("\n"), 1), written)


def _splits_answer_lines(table: Table) -> bool:
    """Whether reading the text as a table has split lines such as `1a) 5,5` at their commas."""
    firsts = read_lines((row.number, row[0]) for row in table.rows)
    is_split = any(any(row.cells[1:]) for row in table.rows)
    return is_split and any(isinstance(each, Submission) and each.given for each in firsts)


def _in_table(table: Table, written: WrittenParts) -> Iterator[Finding] | None:
    return (
        read_student_analysis(table, written)
        or read_responses(table, written, is_html=False)
        or read_table(table, written)
    )


def _unless_empty(findings: Iterator[Finding]) -> Iterator[Finding] | None:
    found = list(findings)
    return iter(found) if found else None


def _truncated(submission: Submission, longest: int) -> Submission:
    """The submission with over-long texts cut short, and a doubt on each answer that was cut."""
    texts = chain(submission.answers.values(), (text for _, text in submission.clues))
    if max(map(len, texts), default=0) <= _LONGEST_CELL:
        return submission
    long = [label for label, typed in submission.answers.items() if len(typed) > longest]
    return replace(
        submission,
        clues=tuple((role, text[:_LONGEST_CELL]) for role, text in submission.clues),
        answers={label: typed[:longest] for label, typed in submission.answers.items()},
        doubts=submission.doubts | dict.fromkeys(long, "It is too long to be an answer."),
    )
