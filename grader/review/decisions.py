"""A marker's decisions, and the lines that state them.

A line from the marking screen starts with a stamp, `[2026-03-02 19:04:11 @3f9a2c1b]`: its time, and
a fingerprint of the work that it was written for. It applies to no other work, in any copy of the
exam's folder.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.answers.submission import quoted
from grader.ledger.entries import Binding
from grader.students.headings import LABEL, label_of
from problems.errors import UserError, suggestion

EVERYONE = "all"
ATTEMPT_RULES = ("best", "first", "last")  # which attempt at an LMS quiz counts
IN_EXAM = "exam:"  # before a label: as the exam file numbers the problems, and not a shuffled sheet
ABOUT_AN_ANSWER = ("mark", "read", "tick", "comment")
NO_ITEMS = "none"  # as what a `tick` gives

_FORMS = {
    "mark": "STUDENT PART POINTS [NOTE]",
    "read": "STUDENT PART ANSWER",
    "tick": "STUDENT PART ITEMS",
    "comment": "STUDENT PART NOTE",
    "worth": "PART ITEMS POINTS",
    "accept": "STUDENT PART ANSWER",
    "drop": "PART",
    "place": "FILE STUDENT [SHEET]",
    "name": "STUDENT OWNER",
    "use": "FILE [STUDENT]",
    "withdraw": "FILE [STUDENT]",
    "noted": "FILE",
    "release": "STUDENT",
    "left": "STUDENT",
    "sat": "STUDENT SHEET",
    "attempts": "RULE",
    "overrule": "LINE",
}
# A comment starts at a word's #. In a note, `#3`, `# 3` and `#tag` are text.
_QUOTED = r'(?:"(?P<straight>(?:[^"]|"")*)"|["“](?P<curly>(?:[^"”]|"")*)["”])(?!\S)'
_WORD = re.compile(rf"{_QUOTED}|(?P<comment>#.*)|(?P<bare>\S+)")
_WORD_OF_A_NOTE = re.compile(rf"{_QUOTED}|(?P<comment>#(?:\s+[^\d\s].*|\s*$))|(?P<bare>\S+)")
_WORDS_BEFORE_A_NOTE = {"mark": 4, "comment": 3}
_WITH_SPACES = ("ANSWER", "NOTE", "ITEMS", "POINTS", "OWNER")
_FINGERPRINT = 8  # hexadecimal digits
_STAMP = re.compile(rf"\s*\[(?P<time>[\d :-]+?)(?: @(?P<work>[0-9a-f]{{{_FINGERPRINT}}}))?\]")
_OVERRULE = re.compile(r"\s*overrule\b", re.IGNORECASE)
_ITEMS = re.compile(r"[1-9](?:[ ,]+[1-9])*")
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
    owner: str = ""  # of a sheet with no name
    rule: str = ""
    items: tuple[int, ...] = ()  # of a rubric, counted from 1
    overruled: str = ""  # the text of the decision that it takes back
    time: str = ""  # when the marking screen wrote it
    fingerprint: str = ""
    met: Binding | None = field(default=None, compare=False)  # None until a run has applied it

    @property
    def is_general(self) -> bool:
        """Whether it is about the whole class, and so names a part in the exam's own order."""
        return self.verb in ("drop", "worth") or self.student == EVERYONE

    @property
    def is_about_an_answer(self) -> bool:
        return self.verb in ABOUT_AN_ANSWER and not self.is_general

    @property
    def unstamped(self) -> str:
        return self.text.partition("] ")[2] if self.time else self.text

    def is_for(self, key: str) -> bool:
        """Whether it was written for the work that has this key."""
        return self.met is not None and (
            key in self.met.work or fingerprint_of(key) == self.fingerprint
        )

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
        self._on_answers: dict[str, list[Decision]] = defaultdict(list)
        for order, each in enumerate(self.all):
            if each.is_about_an_answer:
                self._on_answers[each.student].append(each)
                continue
            self._about[each.verb, each.student or EVERYONE].append((order, each))
            for work in each.met.work if each.met else ():
                self._on[each.verb, work].append(each)

    def about(self, verb: str, *students: str) -> list[Decision]:
        """For all but those that `on_answers` gives."""
        found = dict(pair for student in students for pair in self._about.get((verb, student), ()))
        return [found[order] for order in sorted(found)]

    def on_answers(self, student: str) -> Sequence[Decision]:
        """The student's own marks, readings, ticks and comments."""
        return self._on_answers.get(student, ())

    def on(self, verb: str, work: str) -> Sequence[Decision]:
        return self._on.get((verb, work), ())

    def bound(self, bindings: Mapping[Decision, Binding]) -> "Decisions":
        if not bindings:
            return self
        return Decisions(replace(d, met=bindings[d]) if d in bindings else d for d in self.all)

    def remembered(self, stored: Mapping[str, Sequence[Binding]]) -> "Decisions":
        """With the ledger's bindings. Where a repeated line was deleted, the oldest goes."""
        counts = Counter(each.text for each in self.all if each.text in stored)
        left = {text: iter(stored[text][-count:]) for text, count in counts.items()}
        return Decisions(
            replace(d, met=next(left[d.text], None)) if d.text in left else d for d in self.all
        )

    def bindings(self) -> dict[str, tuple[Binding, ...]]:
        """As the ledger stores them."""
        stored: dict[str, tuple[Binding, ...]] = {}
        for each in self.all:
            if each.met and not (each.fingerprint and each.is_about_an_answer):
                stored[each.text] = (*stored.get(each.text, ()), each.met)
        return stored


def parse_decision(line: str, source: str, number: int) -> Decision | None:
    """The decision on that line of the file named `source`, or None for a comment."""
    return _parsed(line, source, f"{source}, line {number}")


def _parsed(line: str, source: str, where: str) -> Decision | None:
    stamp = _STAMP.match(line)
    line = line[stamp.end() if stamp else 0 :]
    if overruling := _OVERRULE.match(line):
        if not (other := _parsed(line[overruling.end() :], source, where)):
            raise UserError(f"{where}: write it as `overrule` and the whole of another line.")
        decision = Decision(where, f"overrule {other.text}", "overrule", overruled=other.text)
    elif words := list(words_of(line)):
        decision = _decision(where, words)
    else:
        return None
    if not stamp:
        return decision
    fingerprint = stamp["work"] or ""
    is_bound = fingerprint and decision.is_about_an_answer
    return replace(
        decision,
        where=f"{source}, line dated {stamp['time']}",  # its number changes as others are removed
        text=stamped(decision.text, stamp["time"], fingerprint),
        time=stamp["time"],
        fingerprint=fingerprint,
        met=Binding(0, (fingerprint,)) if is_bound else None,
    )


def stamped(line: str, time: str, fingerprint: str = "") -> str:
    """A line as the marking screen writes it."""
    return f"[{time} @{fingerprint}] {line}" if fingerprint else f"[{time}] {line}"


def fingerprint_of(key: str) -> str:
    return key[:_FINGERPRINT]


def words_of(line: str) -> Iterator[str]:
    """A line's words, without their quotation marks and without its comment."""
    words_before_note, count, start = _WORDS_BEFORE_A_NOTE.get(_first_word(line)), 0, 0
    while True:
        in_note = words_before_note is not None and count >= words_before_note
        found = (_WORD_OF_A_NOTE if in_note else _WORD).search(line, start)
        if not found or found["comment"]:
            return
        yield found["bare"] or (found["straight"] or found["curly"] or "").replace('""', '"')
        count, start = count + 1, found.end()


def _first_word(line: str) -> str:
    return "".join(line.split(maxsplit=1)[:1]).lower()


def _decision(where: str, words: list[str]) -> Decision:
    verb, values = words[0].lower(), words[1:]
    if verb not in _FORMS:
        raise UserError(f"{where}: {quoted(words[0])} is no decision. {suggestion(verb, _FORMS)}")
    text, form = line_of(verb, *values), _FORMS[verb].split()
    if verb == "mark" and _REST_OF_POINTS.fullmatch("".join(values[3:4])):
        values[2:4] = [" ".join(values[2:4])]
    if form[-1].strip("[]") in _WITH_SPACES and len(values) > len(form):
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
    items = _items(where, verb, fields.pop("items")) if "items" in fields else ()
    return Decision(where, text, verb, in_exam=in_exam, items=items, met=None, **fields)


def _items(where: str, verb: str, typed: str) -> tuple[int, ...]:
    if verb == "tick" and typed.lower() in (NO_ITEMS, "-"):
        return ()
    if not _ITEMS.fullmatch(typed) or (verb == "worth" and len(typed) > 1):
        wanted = f"such as `1 3`, or `{NO_ITEMS}`" if verb == "tick" else "such as 2"
        raise UserError(f"{where}: {quoted(typed)} is not a rubric item's number, {wanted}.")
    return tuple(sorted({int(digit) for digit in typed if digit.isdigit()}))


def line_of(*words: str) -> str:
    """A decision as it would be typed."""
    safe = ('"' + w.replace('"', '""') + '"' if re.search(r'^[#“]|[\s"]', w) else w for w in words)
    return " ".join(filter(None, safe))
