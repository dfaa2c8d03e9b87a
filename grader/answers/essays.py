"""Taking written answers out of a file's lines, so that their text is not parsed as answers.

A written answer runs from its label to the next line that begins another answer or another
student's file. An indented line always belongs to it. Where a line could be either, it stays in the
answer: a marker can pass over a stray line, but cannot see a missing one.

An aside is a line within a written answer that also means something to the rest of the file: a
name, a corrected number, the next problem's heading, or a quoted hand-in. It is read as both, but
asides at the very end are left out of the answer.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile
from string import ascii_lowercase
from textwrap import dedent
from typing import NamedTuple

from grader.answers.clues import clue_in, sheet_code_in
from grader.answers.quotations import Line, is_outlook_rule, is_quoted, quoted_blocks, unquoted
from grader.answers.submission import Clue, Remark
from grader.answers.written_parts import WrittenParts
from grader.students.headings import LABEL, Role, label_of
from problems.exam.codes import normal_code

PROBLEM = re.compile(r"(?:problem|question|exercise)\s*(\d{1,3})(?:\.\s+\D\D.*|[.:]?)", re.I)
PROSE = re.compile(r"[a-z]{3} [a-z]{3}")

_BULLETS = re.compile(r"^[\s\ufeff]*(?:[-*•>|]\s+)*(?:\*\*)?")
_GAP = re.compile(r"(?:\*\*)?\.?\s*(?P<sign>->|=>|[:：=,;|→)]|[-–—](?= ))?(?:\*\*)? *")
_LETTER = re.compile(r"\(?([a-z])(?:\)|(?=[:.]\s))")
_LABEL_WITHIN_LINE = re.compile(r"(?<=[^\s#])[,;]?\s+(?=(\d{1,3}[a-z]):)")
_WORD = re.compile(r"[^\W\d_]{3}")
_WORDLESS = re.compile(rf"(?!.*{_WORD.pattern}).{{1,100}}")
_LINE_TO_WRITE_ON = re.compile(r"(?:\\_){3,}|_{8,}")
_NEXT_QUESTION = re.compile(r"\*\*\([a-z]\)\*\* |#{2,3} ")  # in a Markdown worksheet
_INSTRUCTION = re.compile(r"# [A-Z]")  # as the blank answer file has above each label
_PLACEHOLDER = "\ufdd0{}"  # a noncharacter, which no text has
_ENDED_AT_RULE = (
    "The written answer to {} was ended at line {}, where an earlier message seems to be quoted."
)
_LONGEST_CLUE = 4  # words
_MOST_AHEAD = 200  # lines that are searched for a label
_MOST_COMMENTS = 3  # that the blank answer file has above a label


class Extracted(NamedTuple):
    lines: list[Line]  # with a placeholder for each written answer
    essays: dict[str, str]  # by placeholder
    remarks: list[Remark]


def extract_essays(lines: Iterable[Line], written: WrittenParts) -> Extracted:
    return _Extractor(lines, written).extract()


class _Labelled(NamedTuple):
    """A line, split after the label that starts it."""

    label: str  # empty where the line starts with none of the sheet's
    rest: str
    is_punctuated: bool = False  # as `1a: 5` is, and `1a 5` is not


@dataclass
class _Essay:
    """A written answer whose end has not been reached."""

    label: str
    first: Line  # the text after the label
    indent: int  # of the label's line
    in_block_quote: bool  # as on a Markdown worksheet
    has_instruction: bool  # above its label, as in the blank answer file
    lines: list[Line] = field(default_factory=list)
    asides: set[Line] = field(default_factory=set)

    def is_indented(self, text: str) -> bool:
        return bool(text.strip()) and _indent(text) >= self.indent + 2

    def text(self) -> str:
        own = (
            i for i, line in enumerate(self.lines, 1) if line[1].strip() and line not in self.asides
        )
        texts = [text for _, text in self.lines[: max(own, default=0)]]
        if self.in_block_quote:
            texts = [re.sub(r"^ *> ?", "", text) for text in texts]
        whole = _LINE_TO_WRITE_ON.sub("", "\n".join([self.first[1], dedent("\n".join(texts))]))
        return "\n".join(map(str.rstrip, whole.split("\n"))).strip()


class _Extractor:
    """Goes through a file's lines once, with at most one written answer open at a time."""

    def __init__(self, lines: Iterable[Line], written: WrittenParts) -> None:
        self._ahead = deque(lines)  # the lines still to be read
        self._written = written
        names = [clue[1] for _, text in self._ahead if (clue := clue_in(text[:200]))]
        self._labels = written.labels([*filter(None, map(normal_code, names)), *names])
        self._lines: list[Line] = []
        self._essays: dict[str, str] = {}
        self._open: _Essay | None = None
        self._problem = ""  # the number that a line `b) …` would take
        self._seen: dict[str, str] = {}  # this student's labels so far, with any placeholder
        self._clues: dict[Role, str] = {}  # this student's so far
        self._remarks: list[Remark] = []
        self._unlabelled: dict[str, Remark] = {}  # by problem, until one of its labels is met

    def extract(self) -> Extracted:
        while self._ahead:
            number, text = self._ahead.popleft()
            if self._starts_quoted_mail(text):
                if self._open and not any(map(sheet_code_in, self._filled_ahead())):
                    self._remarks.append(Remark(_ENDED_AT_RULE.format(self._open.label, number)))
                self._close()
                self._lines += [(number, text), *self._ahead]
                break
            if self._open and not self._ends(self._open, text):
                self._extend(self._open, number, text)
            else:
                self._close()
                self._read_outside(number, text)
        self._close()
        return Extracted(self._lines, self._essays, [*self._remarks, *self._unlabelled.values()])

    def _read_outside(self, number: int, text: str) -> None:
        label, rest, _ = self._labelled(text)
        if clue := clue_in(text):
            self._identify(clue)
        elif heading := PROBLEM.fullmatch(text.strip()):
            self._problem = heading[1]
        elif label and not is_quoted(text):
            self._start_answer(number, text, label, rest)
            return
        self._lines.append((number, text))

    def _identify(self, clue: Clue) -> None:
        role, value = clue
        if self._seen and role in self._clues:  # files pasted one after another
            self._seen, self._clues = {}, {}
            self._labels = self._written.labels([normal_code(value) or value])
        self._clues[role] = value

    def _start_answer(self, number: int, text: str, label: str, rest: str) -> None:
        """One answer, and then any that follow it on its line, as in `1a: 5, 1b: because…`."""
        self._seen.setdefault(label, "")
        self._problem = _problem_of(label)
        self._unlabelled.pop(self._problem, None)
        is_essay = label in self._labels.written
        awaited = (self._labels.every if is_essay else self._labels.written) - self._seen.keys()
        gaps = _LABEL_WITHIN_LINE.finditer(rest if "\n" not in rest else "")
        gap = next((each for each in gaps if each[1] in awaited), None)
        own, after = (rest[: gap.start()], rest[gap.end() :]) if gap else (rest, "")
        if is_essay:
            has_instruction = bool(self._lines and _INSTRUCTION.match(self._lines[-1][1]))
            in_block_quote = text.lstrip().startswith(">")
            self._open = _Essay(
                label, (number, own), _indent(text), in_block_quote, has_instruction
            )
        else:
            self._lines.append((number, text[: len(text) - len(rest)] + own))
        if after:
            self._close()
            self._read_outside(number, after)

    def _extend(self, essay: _Essay, number: int, text: str) -> None:
        essay.lines.append((number, text))
        if essay.is_indented(text):
            return
        if text.startswith("#") and self._next_problem(text.lstrip("# ")):
            comments = takewhile(lambda line: line[1].startswith("#"), self._ahead)
            essay.asides.update([(number, text), *islice(comments, _MOST_AHEAD)])
        elif problem := self._next_problem(text):
            self._problem = problem
            essay.asides.add((number, text))
            following = next(self._filled_ahead(), "").strip()
            has_text = following and not PROBLEM.fullmatch(following)
            if has_text and problem not in map(_problem_of, self._seen):
                self._unlabelled[problem] = Remark(
                    f"No answer to problem {problem} has a label, so what follows its heading on "
                    f"line {number} was read as part of the written answer to {essay.label}."
                )
        elif self._is_name_or_correction(essay, text):
            essay.asides.add((number, text))
            self._clues.update(filter(None, [clue_in(text)]))
            below = next((line for line in islice(self._ahead, 2) if line[1].strip()), None)
            if below and not self._labelled(text).rest.strip() and _WORDLESS.fullmatch(below[1]):
                essay.asides.add(below)  # the corrected number, under its label

    def _close(self) -> None:
        """Put a placeholder where the open answer was. A part that is answered twice keeps both."""
        essay, self._open = self._open, None
        if not essay:
            return
        unindented = [line for line in essay.lines if not essay.is_indented(line[1])]
        for block in () if essay.in_block_quote else quoted_blocks(unindented):
            if any(self._is_from_a_hand_in(unquoted(text)) for _, text in block):
                essay.asides.update(block)
        text = essay.text()
        if placeholder := self._seen.get(essay.label):
            self._essays[placeholder] = f"{self._essays[placeholder]}\n\n{text}".strip()
        elif not _WORDLESS.fullmatch(text):  # a lone number is read as usual
            placeholder = self._seen[essay.label] = _PLACEHOLDER.format(len(self._essays))
            self._essays[placeholder] = text
        self._lines.append((essay.first[0], f"{essay.label}: {placeholder or text}"))
        self._lines += [line for line in essay.lines if line in essay.asides]

    def _labelled(self, text: str) -> _Labelled:
        start, label = _BULLETS.sub("", text), ""
        if found := LABEL.match(start):
            label = label_of(found)
        elif self._problem and not _NEXT_QUESTION.match(text) and (found := _LETTER.match(start)):
            label = self._problem + found[1]
        if not found or label not in self._labels.every:
            return _Labelled("", text)
        gap = _GAP.match(start, found.end())
        assert gap
        if label.isdigit() and gap["sign"] != ":" and self._open:  # a numbered list
            return _Labelled("", text)
        return _Labelled(label, start[gap.end() :], bool(gap["sign"] or found[0].endswith(")")))

    def _filled_ahead(self) -> Iterator[str]:
        return (text for _, text in islice(self._ahead, _MOST_AHEAD) if text.strip())

    def _starts_quoted_mail(self, text: str) -> bool:
        """Within a written answer, Outlook's rule counts only above an earlier copy of the work."""
        if not is_outlook_rule(text, next(self._filled_ahead(), "")):
            return False
        return not self._open or (not self._open.is_indented(text) and self._has_copy_ahead())

    def _has_copy_ahead(self) -> bool:
        """Whether a sheet code, or the open written answer's label, comes again."""
        own = self._open and self._open.label
        labelled = map(self._labelled, self._filled_ahead())
        has_label = any(each.label == own and each.is_punctuated for each in labelled)
        return has_label or any(map(sheet_code_in, self._filled_ahead()))

    def _ends(self, essay: _Essay, text: str) -> bool:
        """Whether the line is the first after the written answer."""
        if essay.is_indented(text):
            return False
        if essay.in_block_quote and _NEXT_QUESTION.match(text):
            return True
        if text.startswith("#"):
            return self._is_comment_of_blank(essay, text)
        if clue_in(text):
            return bool(sheet_code_in(text)) or self._starts_next_student(text)
        label, rest, is_punctuated = self._labelled(text)
        if not label or is_quoted(text) or PROBLEM.fullmatch(text.strip()):
            return False
        if label in self._seen:
            return False
        return (is_punctuated or not PROSE.search(rest)) and not self._is_answered_later(label)

    def _starts_next_student(self, text: str) -> bool:
        """Whether the line names another student just above an answer, as in a pasted list."""
        role = self._naming_role(text)
        if role not in self._clues or clue_in(text) == (role, self._clues[role]):
            return False
        below = next((each for each in self._filled_ahead() if not clue_in(each)), "")
        return self._labelled(below).is_punctuated

    def _naming_role(self, text: str) -> Role | None:
        """The role of a line such as `Name: Ann Lee`, but not of `student: picks the lowest`."""
        if not (clue := clue_in(text)) or ":" not in text:
            return None
        role, words = clue[0], clue[1].split()
        is_prose = self._clues and words[1:] and words[-1].islower()
        return None if is_prose or len(words) > _LONGEST_CLUE else role

    def _is_comment_of_blank(self, essay: _Essay, text: str) -> bool:
        """Whether the `#` lines from here on are the blank answer file's, and not the student's.

        Above a label, the blank has its problem's heading, a line that names the label, and an
        instruction. A second file that is pasted below starts with the first one's title.
        """
        if self._lines and text == self._lines[0][1].lstrip("\ufeff"):
            return True
        lines = [text, *islice(self._filled_ahead(), _MOST_COMMENTS)]
        for comment, below in pairwise(lines):
            label, _, is_punctuated = self._labelled(below)
            if is_punctuated:
                *upper, last = lines[: lines.index(comment) + 1]
                is_instruction = essay.has_instruction and _INSTRUCTION.match(last)
                others = upper if is_instruction else [*upper, last]
                return label not in self._seen and all(_introduces(each, label) for each in others)
            if not below.startswith("#"):
                break
        return False

    def _is_answered_later(self, label: str) -> bool:
        """Whether a later line of this student's has the label, and so is the answer to its part.

        A written part's label may come again within its own answer, before any other label.
        """
        could_be_own = label in self._labels.written
        for text, following in pairwise([*self._filled_ahead(), ""]):
            clue = clue_in(text)
            is_quoted_mail = is_outlook_rule(text, following) and self._has_copy_ahead()
            if is_quoted_mail or (clue and clue[0] in self._clues):
                break
            later, rest, is_punctuated = self._labelled(text)
            if is_punctuated and not is_quoted(text):
                if later == label and rest.strip() and not could_be_own:
                    return True
                is_new = later != label and later not in self._seen
                if is_new and later in self._labels.written and label not in self._labels.written:
                    break  # the lines from here on are another written answer's
                could_be_own &= not is_new
        return False

    def _next_problem(self, text: str) -> str | None:
        """The number in a heading such as `Problem 2`, if that problem has parts still to come."""
        heading = PROBLEM.fullmatch(text.strip())
        unseen = (label for label in self._labels.every if label not in self._seen)
        if heading and heading[1] != self._problem and heading[1] in map(_problem_of, unseen):
            return heading[1]
        return None

    def _is_name_or_correction(self, essay: _Essay, text: str) -> bool:
        """Whether the line names the student, or answers another part with no words."""
        if clue_in(text):
            return self._naming_role(text) not in (None, *self._clues)
        label, rest, is_punctuated = self._labelled(text)
        is_other = label != essay.label and is_punctuated and not is_quoted(text)
        return is_other and not _WORD.search(rest) and _starts_with_whole_label(text)

    def _is_from_a_hand_in(self, text: str) -> bool:
        is_answer = self._labelled(text).is_punctuated and _starts_with_whole_label(text)
        return is_answer or bool(sheet_code_in(text))


def _introduces(comment: str, label: str) -> bool:
    """Whether the comment names the label, or is the heading of its problem."""
    heading = PROBLEM.fullmatch(comment.strip("# "))
    return heading[1] == _problem_of(label) if heading else label in re.findall(r"\w+", comment)


def _problem_of(label: str) -> str:
    return label.rstrip(ascii_lowercase)


def _starts_with_whole_label(text: str) -> bool:
    """Whether the line starts like `1a`. A letter alone may start an item of a list."""
    return bool(LABEL.match(_BULLETS.sub("", text)))


def _indent(text: str) -> int:
    spaced = text[:200].replace("\xa0", " ").expandtabs(4)
    return len(spaced) - len(spaced.lstrip(" "))
