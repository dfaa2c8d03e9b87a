"""Extracting written answers from a file's lines, so that their text is not parsed as answers.

A written answer runs from its label to the next line that begins another answer, a problem or
another student's file. An indented line always belongs to it. A line in it that gives a name, or
corrects a number, is read as that too.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from textwrap import dedent

from grader.answers.quotations import Line, split_quoted
from grader.answers.submission import Clue
from grader.answers.written_parts import Labels, WrittenParts
from grader.students.headings import LABEL, Role, label_of
from problems.exam.codes import normal_code

PROBLEM = re.compile(r"(?:problem|question|exercise)\s*(\d{1,3})(?:\.\s+\D\D.*|[.:]?)", re.I)
PROSE = re.compile(r"[a-z]{3} [a-z]{3}")

_BULLETS = re.compile(r"[\s\ufeff]*(?:[-*•>|]\s+)*(?:\*\*)?")
_GAP = re.compile(r"(?:\*\*)?\.?\s*(?P<sign>->|=>|[:：=,;|→)]|[-–—](?= ))?(?:\*\*)? *")
_LETTER = re.compile(r"\(?([a-z])(?:\)|(?=[:.]\s))")
_IN_A_LINE = re.compile(r"(?<=[^\s#])[,;]?\s+(?=(\d{1,3}[a-z]):)")
_WORD = re.compile(r"[^\W\d_]{3}")
_WORDLESS = re.compile(rf"(?!.*{_WORD.pattern}).{{1,100}}")
_LINE_TO_WRITE_ON = re.compile(r"(?:\\_){3,}|_{8,}")
_NEXT_QUESTION = re.compile(r"\*\*\([a-z]\)\*\* |#{2,3} ")  # in a Markdown worksheet
_LONGEST_CLUE = 4  # words
_MOST_AHEAD = 200  # lines


@dataclass
class _Essay:
    label: str
    lines: list[Line]  # the first is what follows the label
    indent: int  # of the label's line
    in_quote: bool  # the label is in a block quote, as on a Markdown worksheet
    has_comments: bool  # the file has `#` lines above it, as the blank answer file has
    asides: set[int] = field(default_factory=set)  # the indexes of its names and corrections

    def holds_by_indent(self, text: str) -> bool:
        return bool(text.strip()) and _indent(text) >= self.indent + 2

    def split(self) -> tuple[str, list[Line]]:
        """The answer, and the lines to read apart: asides, and comments and mail at its end."""
        first, *rest = self.lines
        own = {number for number, _ in split_quoted(rest)[0]}
        kept = [
            index
            for index, (number, text) in enumerate(rest, start=1)
            if self.in_quote
            or self.holds_by_indent(text)
            or (number in own and not (self.has_comments and text[0] == "#"))
        ]
        end = max(set(kept) - self.asides, default=0)
        quotation = [*takewhile(lambda line: line[1].startswith(">"), rest[end:])]
        if (end or first[1]) and not any(_is_full(text) for _, text in quotation):
            end += len(quotation)
        texts = [text for _, text in rest[:end]]
        apart = [line for i, line in enumerate(self.lines) if i > end or i in self.asides]
        if self.in_quote:
            texts = [re.sub(r"^ *> ?", "", text) for text in texts]
        whole = _LINE_TO_WRITE_ON.sub("", "\n".join([first[1], dedent("\n".join(texts))]))
        return "\n".join(map(str.rstrip, whole.split("\n"))).strip(), apart


@dataclass
class _EssayExtractor:
    written: WrittenParts
    clue_in: Callable[[str], Clue | None]
    labels: Labels
    ahead: deque[Line]  # the lines still to be read
    lines: list[Line] = field(default_factory=list)
    essays: dict[str, str] = field(default_factory=dict)
    open: _Essay | None = None
    problem: str = ""  # the number that a line `b) …` would take
    seen: dict[str, str] = field(default_factory=dict)  # each label met, with its placeholder
    roles: set[Role] = field(default_factory=set)
    has_comments: bool = False

    def read(self, number: int, text: str) -> None:
        if self.open and not self._ends(self.open, text):
            if self._is_aside(self.open, text):
                self.open.asides.add(len(self.open.lines))
                self.roles.update((self.clue_in(text.strip()) or ())[:1])
            self.open.lines.append((number, text))
            return
        self.close()
        self.has_comments |= text.lstrip("\ufeff").startswith("#")
        label, rest, _ = self._labelled(text)
        if clue := self.clue_in(text.strip()):
            self._identify(clue)
        elif heading := PROBLEM.fullmatch(text.strip()):
            self.problem = heading[1]
        elif label and not _is_quoted_mail(text):
            self._answer(number, text, label, rest)
            return
        self.lines.append((number, text))

    def _identify(self, clue: Clue) -> None:
        if self.seen and clue[0] in self.roles:  # files pasted one after another
            self.seen, self.roles = {}, set()
            self.labels = self.written.labels([normal_code(clue[1]) or clue[1]])
        self.roles.add(clue[0])

    def _answer(self, number: int, text: str, label: str, rest: str) -> None:
        """One answer, and then any that follow it on its line, as in `1a: 5, 1b: because…`."""
        self.seen.setdefault(label, "")
        self.problem = label.rstrip("abcdefghijklmnopqrstuvwxyz")
        gaps = _IN_A_LINE.finditer(rest if "\n" not in rest else "")
        is_essay = label in self.labels.written
        awaited = (self.labels.every if is_essay else self.labels.written) - self.seen.keys()
        gap = next((each for each in gaps if each[1] in awaited), None)
        own, after = (rest[: gap.start()], rest[gap.end() :]) if gap else (rest, "")
        if is_essay:
            in_quote = text.lstrip()[0] == ">"
            self.open = _Essay(label, [(number, own)], _indent(text), in_quote, self.has_comments)
        else:
            self.lines.append((number, text[: len(text) - len(rest)] + own))
        if after:
            self.close()
            self.read(number, after)

    def _labelled(self, text: str) -> tuple[str, str, bool]:
        """The sheet's label that starts the line, the rest, and whether punctuation parts them."""
        start = text[len(_matched(_BULLETS, text)) :]
        if found := LABEL.match(start):
            label = label_of(found)
        elif self.problem and not _NEXT_QUESTION.match(text) and (found := _LETTER.match(start)):
            label = self.problem + found[1]
        if not found or label not in self.labels.every:
            return "", text, False
        gap = _GAP.match(start, found.end())
        assert gap
        if label.isdigit() and gap["sign"] != ":" and self.open:  # a numbered list
            return "", text, False
        return label, start[gap.end() :], bool(gap["sign"] or found[0].endswith(")"))

    def _ends(self, essay: _Essay, text: str) -> bool:
        if essay.holds_by_indent(text):
            return False
        if essay.in_quote and _NEXT_QUESTION.match(text):
            return True
        if heading := PROBLEM.fullmatch(text.strip()):
            return heading[1] != self.problem
        if clue := self.clue_in(text.strip()):
            return bool(normal_code(clue[1]))
        label, rest, punctuated = self._labelled(text)
        if not label or _is_quoted_mail(text):
            return False
        if label in self.seen:  # its new answer may be on the next line
            return not rest.strip() and self._is_aside(essay, text)
        if PROSE.search(rest):
            return punctuated and not self._is_answered_later(label)
        return True

    def _is_answered_later(self, label: str) -> bool:
        """A written part's label may come again in its own answer, before any other label."""
        could_be_own = label in self.labels.written
        for _, text in islice(self.ahead, _MOST_AHEAD):
            if self.clue_in(text.strip()) or _is_quoted_mail(text):
                break
            later, rest, punctuated = self._labelled(text)
            if later == label and punctuated and rest.strip() and not could_be_own:
                return True
            could_be_own &= not punctuated or later == label or later in self.seen
        return False

    def _is_aside(self, essay: _Essay, text: str) -> bool:
        """Whether the line names the student, or answers a part again and is no remark about it."""
        if essay.holds_by_indent(text):
            return False
        if clue := self.clue_in(text.strip()):
            words = clue[1].split()
            is_prose = self.roles and words[1:] and words[-1].islower()
            is_new = clue[0] not in self.roles and len(words) <= _LONGEST_CLUE
            return ":" in text and is_new and not is_prose
        label, rest, punctuated = self._labelled(text)
        is_other = label != essay.label and punctuated and not _is_quoted_mail(text)
        return is_other and not _WORD.search(rest) and _is_full(text)

    def close(self) -> None:
        """Put a placeholder where the open essay was. A part that is answered twice keeps both."""
        if not self.open:
            return
        (text, after), label, number = self.open.split(), self.open.label, self.open.lines[0][0]
        self.open = None
        if placeholder := self.seen.get(label):
            self.essays[placeholder] = f"{self.essays[placeholder]}\n\n{text}".strip()
        elif not _WORDLESS.fullmatch(text):  # a lone number is read as usual
            placeholder = self.seen[label] = f"\ufdd0{len(self.essays)}"
            self.essays[placeholder] = text
        self.lines += [(number, f"{label}: {placeholder or text}"), *after]


def extract_essays(
    lines: Iterable[Line], written: WrittenParts, clue_in: Callable[[str], Clue | None]
) -> tuple[Sequence[Line], dict[str, str]]:
    """The lines with a placeholder for each written answer, and the answers by placeholder."""
    lines = deque(lines)
    clues = [clue for _, text in lines if (clue := clue_in(text[:200].strip()))]
    codes = [code for _, text in clues if (code := normal_code(text))]
    labels = written.labels([*codes, *(text for _, text in clues)])
    extractor = _EssayExtractor(written, clue_in, labels, lines)
    while lines:
        extractor.read(*lines.popleft())
    extractor.close()
    return extractor.lines, extractor.essays


def _is_full(text: str) -> bool:
    """Whether the line starts with a whole label, and not a letter alone as a list would."""
    return bool(LABEL.match(text[len(_matched(_BULLETS, text)) :]))


def _is_quoted_mail(text: str) -> bool:
    return bool(split_quoted([(0, text)])[1])


def _matched(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""


def _indent(text: str) -> int:
    spaced = text[:200].replace("\xa0", " ").expandtabs(4)
    return len(spaced) - len(spaced.lstrip(" "))
