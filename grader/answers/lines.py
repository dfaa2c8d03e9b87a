"""Answers written as lines: `sheet: K7QF2M`, then `1a: 94.358`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.answers.clues import clue_in
from grader.answers.dashes import settle_dashes
from grader.answers.essays import PROBLEM, PROSE, extract_essays
from grader.answers.paper_points import is_points_heading
from grader.answers.quotations import Line, split_quoted
from grader.answers.submission import Clue, Finding, Remark, Submission, first_few, quoted
from grader.answers.written_parts import NO_WRITTEN_PARTS, WrittenParts
from grader.students.headings import LABEL, label_of

_ANSWER_LINE = re.compile(r"^\d+[a-z]:", re.MULTILINE)

_SHEET_LINE = re.compile(r"^sheet: *\w{6} *$", re.MULTILINE)
_QUOTED_CELL = re.compile(r'(?<=[,;\t])"[^"]*(?:""[^"]*)*"')
_LONGEST_LINE = 5_000  # an answer that is cut here is still too long to be marked
_FULL_WIDTH = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)}
# Markdown's bullets, bold and table edges, and a closing comment. "- 5.2" is no bullet.
_DECORATION = re.compile(
    r"^(?:[-*•>|]\s+(?![\d.,/]+$))*(?:\*\*(.{1,30}?)\*\*)?|[\ufeff\u200b]|\s#\s.*|\s\|$"
)
_NEXT_ANSWER = re.compile(r"(?:^|(?<=[^\s#])[,;]?\s+)((?i:answer |question |part )?\d{1,3}[a-z]:)")
# What stands between a label and its answer. A bare number needs more than a space to be a label.
_AFTER_LABEL = re.compile(r"\.?\s*(?:->|=>|[:=,;|→])\s*|\.?\s+|\.?$|(?<=\))|(?=[-–—] )")
_AFTER_INSTRUCTION = re.compile(
    r"(?:\d decimal places?|Give a (?:whole number|(?:formula in|word or) [^.]+)|Type letters only)"
    r"\.\s*\S"
)
# A part's label or, outside working such as "s = 3.5", a decimal, a lone number or a choice.
_LIKE_AN_ANSWER = re.compile(
    r"\b\d\d?\(?[a-z]\b(?![\w'])|^(?!.*=)(?:\W*\d+\W*$|.*?(?:\d[.,/]\d|\b[B-H]\W*$))"
)
_NAMED_VALUE = re.compile(r"([^:=,]+)[:=,]\s*\d")
_BOLD = re.compile(r"\*\*(.+)\*\*")
_LETTER = re.compile(r"\(?([a-z])(?:\)|(?=[:.]\s))(\s*[:=]\s*|\.\s+|\s*)(.*)", re.I)


@dataclass
class _Draft:
    """One student's submission, while their lines are being read."""

    start: int  # the number of its first line
    clues: list[Clue] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    gaps: dict[str, str] = field(default_factory=dict)  # between each label and its answer
    problem: str = ""  # from a line such as "Problem 2", for the lines "a) …" below it
    last: str = ""  # the label that the next line may belong to

    def add(self, label: str, gap: str, typed: str) -> None:
        earlier, typed, self.last = self.answers.get(label), _without_markup(typed), label
        if earlier and typed and typed != earlier:
            self.doubts[label] = f"It is answered twice, the first time with {quoted(earlier)}."
        self.answers[label] = typed or earlier or ""
        if typed:
            self.gaps[label] = gap

    def lettered(self, text: str) -> tuple[str, str, str] | None:
        """The label, gap and answer of `b) …`, under "Problem 2" or after the answer to 2a."""
        if not (found := _LETTER.fullmatch(text)):
            return None
        letter, gap, typed = found.groups()
        awaited = bool(self.last) and not self.answers[self.last]
        if self.problem and not (awaited and letter.isupper()):  # that would be a choice
            return self.problem + letter.lower(), gap, typed
        if awaited or PROSE.search(typed):  # such as the next question, copied from the sheet
            return None
        is_next = self.last.endswith(chr(ord(letter) - 1))
        return (self.last[:-1] + letter, gap, typed) if is_next else None

    def continues(self, text: str) -> bool:
        """Whether the line is the answer to a label alone on its line, or goes on with a chain."""
        return bool(self.last) and (not self.answers[self.last] or text.startswith(("=", "≈")))

    def submission(self, place: str) -> Submission:
        answers, dashed = settle_dashes(self.answers, self.gaps)
        clues = tuple(clue for clue in self.clues if clue[1])
        return Submission(clues, answers, place, dashed | self.doubts)


def has_answer_line(text: str) -> bool:
    """Whether a line starts like `1a:`, other than within a table's cell of several lines."""
    return bool(_ANSWER_LINE.search(_QUOTED_CELL.sub("", text)))


def is_filled_blank(text: str) -> bool:
    """Whether the text has the lines that `generate` writes, and so is no table."""
    text = _QUOTED_CELL.sub("", text)  # one student may paste those lines into a form
    return bool(_SHEET_LINE.search(text) and _ANSWER_LINE.search(text))


def read_lines(
    lines: Iterable[Line], written: WrittenParts = NO_WRITTEN_PARTS
) -> Iterator[Finding]:
    """A submission for each student in the lines, and remarks on the lines that were not read."""
    if not written:
        yield from _read_short_answers(lines)
        return
    lines, essays, remarks = extract_essays(lines, written)
    yield from remarks
    for finding in _read_short_answers(lines):
        if isinstance(finding, Submission):
            answers = {label: essays.get(text, text) for label, text in finding.answers.items()}
            yield replace(finding, answers=answers)
        else:
            yield finding


def _read_short_answers(lines: Iterable[Line]) -> Iterator[Finding]:
    own, in_quotation = split_quoted(lines)
    drafts = [_Draft(1)]
    unread: list[tuple[str, bool]] = []  # each with whether it is surely no answer
    for number, text in _statements(own):
        draft = drafts[-1]
        if text.startswith("#"):
            answer = _answer(text.lstrip("# "))
            if (answer and answer[2] and ":" in text) or _AFTER_INSTRUCTION.search(text):
                unread.append((f"{number} ({quoted(text)})", False))
        elif (named := _NAMED_VALUE.match(text)) and is_points_heading(named[1]):
            unread.append((f"{number} ({quoted(text)})", False))
        elif clue := clue_in(text):
            if draft.answers and clue[0] in dict(draft.clues):  # files pasted one after another
                drafts.append(_Draft(number))
            drafts[-1].clues.append(clue)
        elif problem := PROBLEM.fullmatch(text):
            draft.problem, draft.last = problem[1], ""
        elif answer := _answer(text) or draft.lettered(text):
            draft.add(*answer)
        elif draft.continues(text):
            draft.answers[draft.last] = f"{draft.answers[draft.last]} {text}".strip()
        else:
            is_harmless = not (draft.answers and _LIKE_AN_ANSWER.search(text))
            unread.append((f"{number} ({quoted(text)})", is_harmless))
    yield from _read_quoted(in_quotation, drafts[-1])
    for draft in drafts:
        if draft.answers:
            yield draft.submission(str(draft.start) if len(drafts) > 1 else "")
    if unread and drafts[0].answers:
        listed = first_few([where for where, _ in unread])
        yield Remark(f"Not read as an answer: line {listed}.", all(minor for _, minor in unread))


def _read_quoted(lines: list[Line], draft: _Draft) -> Iterator[Remark]:
    """A quoted message holds no answers, but it may say whose the reply is."""
    is_anonymous, unread = not draft.clues, []
    for number, text in _statements(lines):
        if (clue := clue_in(text)) and is_anonymous:
            draft.clues.append(clue)
        elif (answer := _answer(text)) and answer[2] and not draft.answers.get(answer[0]):
            unread.append(f"{number} ({quoted(text)})")
    if unread:
        said = f"Not read, being quoted from an earlier message: line {first_few(unread)}."
        yield Remark(said, minor=bool(draft.answers))


def _statements(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines without their decoration, and split where one holds several answers."""
    for number, line in lines:
        text = line[:_LONGEST_LINE].translate(_FULL_WIDTH).strip()
        if not text.startswith("#"):
            text = _NEXT_ANSWER.sub(r"\n\1", _DECORATION.sub(r"\1", text))
        pieces = text.split("\n")
        yield from ((number, piece.strip()) for piece in pieces if piece.strip(" -=_|`"))


def _without_markup(typed: str) -> str:
    """The answer without Markdown's bold, or what is left of a worksheet's line to write on."""
    text = typed.replace("\\_", "_")
    bare = text.strip("_ ") or text
    return bold[1] if (bold := _BOLD.fullmatch(bare)) else bare


def _answer(text: str) -> tuple[str, str, str] | None:
    """The label that starts the line, the gap after it, and the answer."""
    label = LABEL.match(text)
    gap = label and _AFTER_LABEL.match(text, label.end())
    if not label or not gap or (label_of(label).isdigit() and label.end() == len(text)):
        return None
    return label_of(label), gap[0], text[gap.end() :]
