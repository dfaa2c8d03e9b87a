"""The instructor's decisions: a plain file, with one on each line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.answers.submission import quoted
from grader.files import limits
from grader.ledger.entries import Binding
from grader.students.headings import LABEL, label_of
from problems.errors import UserError, suggestion
from problems.runtime.storage import write_file
from problems.runtime.text_files import read_text

EVERYONE = "all"
ATTEMPT_RULES = ("best", "first", "last")  # which attempt at an LMS quiz counts
IN_EXAM = "exam:"  # before a label: as the exam file numbers the problems, and not a shuffled sheet

_FORMS = {
    "mark": "STUDENT PART POINTS [NOTE]",
    "read": "STUDENT PART ANSWER",
    "accept": "STUDENT PART ANSWER",
    "drop": "PART",
    "place": "FILE STUDENT [SHEET]",
    "use": "FILE [STUDENT]",
    "withdraw": "FILE [STUDENT]",
    "noted": "FILE",
    "release": "STUDENT",
    "left": "STUDENT",
    "attempts": "RULE",
}
# A comment starts at a word's #. In a note, `#3`, `# 3` and `#tag` are text.
_QUOTED = r'["“]((?:[^"”]|"")*)["”](?!\S)'
_WORD = re.compile(rf"{_QUOTED}|(#.*)|(\S+)")
_WORD_OF_A_NOTE = re.compile(rf"{_QUOTED}|(#(?:\s+[^\d\s].*|\s*$))|(\S+)")
_WORDS_BEFORE_A_NOTE = 4
_REST_OF_POINTS = re.compile(r"\d+/\d+|[¼-¾⅐-⅞]|%")  # as in `1 1/2` and `50 %`


@dataclass(frozen=True)
class Decision:
    where: str  # the file and the line
    text: str  # its words, whatever their spacing and comments
    verb: str
    file: str = ""
    student: str = ""  # an ID, a version or everyone
    part: str = ""
    in_exam: bool = False  # the part was written as `exam:1a`
    answer: str = ""
    points: str = ""
    note: str = ""
    sheet: str = ""
    rule: str = ""
    met: Binding | None = field(default=None, compare=False)  # None until a run has applied it

    @property
    def is_general(self) -> bool:
        """Whether it is about the whole class, and so names a part in the exam's own order."""
        return self.verb == "drop" or self.student == EVERYONE

    @property
    def source(self) -> str:
        """The name of the file that it is written in."""
        return self.where.rpartition(", line")[0]

    def error(self, why: str) -> UserError:
        return UserError(f"{self.where}: {why}")


class Decisions:
    """The decisions in their order, by the student that they name or the work that they met."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        self.all = tuple(decisions)
        self._about: dict[tuple[str, str], list[tuple[int, Decision]]] = defaultdict(list)
        self._on: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        for order, each in enumerate(self.all):
            self._about[each.verb, each.student or EVERYONE].append((order, each))
            for work in each.met.work if each.met else ():
                self._on[each.verb, work].append(each)

    def about(self, verb: str, *students: str) -> list[Decision]:
        found = dict(pair for student in students for pair in self._about.get((verb, student), ()))
        return [found[order] for order in sorted(found)]

    def on(self, verb: str, work: str) -> Sequence[Decision]:
        return self._on.get((verb, work), ())

    def bound(self, bindings: Mapping[Decision, Binding]) -> "Decisions":
        return Decisions(replace(d, met=bindings[d]) if d in bindings else d for d in self.all)

    def remembered(self, stored: Mapping[str, Sequence[Binding]]) -> "Decisions":
        """With the ledger's bindings. Where a repeated line was deleted, the oldest goes."""
        counts = Counter(each.text for each in self.all)
        left = {text: iter(stored.get(text, ())[-count:]) for text, count in counts.items()}
        return Decisions(replace(each, met=next(left[each.text], None)) for each in self.all)

    def bindings(self) -> dict[str, tuple[Binding, ...]]:
        """As the ledger stores them."""
        stored: dict[str, tuple[Binding, ...]] = {}
        for each in self.all:
            if each.met:
                stored[each.text] = (*stored.get(each.text, ()), each.met)
        return stored


def read_decisions(path: Path) -> Decisions:
    """The file's decisions. Where there is no file, it is made, with instructions."""
    if not path.exists():
        write_file(path, Path(__file__).with_suffix(".txt").read_bytes(), durable=True)
    lines = read_text(path, limits.DECISIONS_BYTES).split("\n")
    worded = ((number, list(_words(line))) for number, line in enumerate(lines, 1))
    return Decisions(_decision(f"{path.name}, line {n}", words) for n, words in worded if words)


def _words(line: str) -> Iterator[str]:
    is_mark, count, start = line.lstrip().lower().startswith("mark"), 0, 0
    while True:
        pattern = _WORD_OF_A_NOTE if is_mark and count >= _WORDS_BEFORE_A_NOTE else _WORD
        found = pattern.search(line, start)
        if not found or found[2]:
            return
        yield found[3] or found[1].replace('""', '"')
        count, start = count + 1, found.end()


def _decision(where: str, words: list[str]) -> Decision:
    verb, values = words[0].lower(), words[1:]
    if verb not in _FORMS:
        raise UserError(f"{where}: {quoted(words[0])} is no decision. {suggestion(verb, _FORMS)}")
    text, form = line_of(verb, *values), _FORMS[verb].split()
    if verb == "mark" and _REST_OF_POINTS.fullmatch("".join(values[3:4])):
        values[2:4] = [" ".join(values[2:4])]
    if form[-1] in ("ANSWER", "[NOTE]") and len(values) > len(form):  # these may have spaces
        values[len(form) - 1 :] = [" ".join(values[len(form) - 1 :])]
    if not sum(not name.startswith("[") for name in form) <= len(values) <= len(form):
        raise UserError(f"{where}: write it as `{verb} {_FORMS[verb]}`.")
    fields = {name.strip("[]").lower(): value for name, value in zip(form, values, strict=False)}
    in_exam = fields.get("part", "").startswith(IN_EXAM)
    if "part" in fields:
        if not (label := LABEL.fullmatch(fields["part"].removeprefix(IN_EXAM))):
            raise UserError(
                f"{where}: {quoted(fields['part'])} is not a part's label, such as 1a. "
                f"Write it as `{verb} {_FORMS[verb]}`."
            )
        fields["part"] = label_of(label)
    if fields.get("rule", "best") not in ATTEMPT_RULES:
        raise UserError(f"{where}: write `attempts` and one of: {', '.join(ATTEMPT_RULES)}.")
    return Decision(where, text, verb, in_exam=in_exam, met=None, **fields)


def line_of(*words: str) -> str:
    """A decision as it would be typed."""
    safe = ('"' + w.replace('"', '""') + '"' if re.search(r'^#|[\s"]', w) else w for w in words)
    return " ".join(filter(None, safe))
