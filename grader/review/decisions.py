"""The instructor's decisions: a plain file, with one on each line."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.answers.submission import quoted
from grader.files import limits
from grader.students.headings import LABEL, label_of
from problems.errors import UserError, suggestion
from problems.runtime.storage import write_file
from problems.runtime.text_files import read_text

_FORMS = {
    "mark": "STUDENT PART POINTS [NOTE]",
    "read": "STUDENT PART ANSWER",
    "accept": "WHO PART ANSWER",
    "drop": "PART",
    "place": "FILE STUDENT [VERSION]",
    "withdraw": "FILE [STUDENT]",
    "noted": "FILE",
}
_WORD = re.compile(r'["“]((?:[^"”]|"")*)["”]|(#.*)|(\S+)')
EVERYONE = "all"


@dataclass(frozen=True)
class Decision:
    where: str  # the file and the line
    verb: str
    file: str = ""
    student: str = ""
    who: str = ""  # a student, a version or everyone
    part: str = ""
    answer: str = ""
    points: str = ""
    note: str = ""
    version: str = ""

    def error(self, why: str) -> UserError:
        return UserError(f"{self.where}: {why}")


class Decisions:
    """The decisions in their order, by the file, the student or the group that they are about."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        self.all = tuple(decisions)
        self._about: dict[tuple[str, str], list[tuple[int, Decision]]] = defaultdict(list)
        for order, each in enumerate(self.all):
            subject = each.file or each.student or each.who or EVERYONE
            self._about[each.verb, subject].append((order, each))

    def about(self, verb: str, *subjects: str) -> list[Decision]:
        found = dict(pair for subject in subjects for pair in self._about.get((verb, subject), ()))
        return [found[order] for order in sorted(found)]


def read_decisions(path: Path) -> Decisions:
    """The file's decisions. Where there is no file, it is made, with instructions."""
    if not path.exists():
        write_file(path, Path(__file__).with_suffix(".txt").read_bytes(), durable=True)
    lines = read_text(path, limits.DECISIONS_BYTES).split("\n")
    worded = ((number, _words(line)) for number, line in enumerate(lines, 1))
    return Decisions(_decision(f"{path}, line {n}", words) for n, words in worded if words)


def _words(line: str) -> list[str]:
    found = _WORD.findall(line)
    return [bare or within.replace('""', '"') for within, comment, bare in found if not comment]


def _decision(where: str, words: list[str]) -> Decision:
    verb, values = words[0].lower(), words[1:]
    if verb not in _FORMS:
        raise UserError(f"{where}: {quoted(words[0])} is no decision. {suggestion(verb, _FORMS)}")
    form = _FORMS[verb].split()
    if form[-1] in ("ANSWER", "[NOTE]") and len(values) > len(form):  # these may have spaces
        values[len(form) - 1 :] = [" ".join(values[len(form) - 1 :])]
    if not sum(not name.startswith("[") for name in form) <= len(values) <= len(form):
        raise UserError(f"{where}: write it as `{verb} {_FORMS[verb]}`.")
    fields = {name.strip("[]").lower(): value for name, value in zip(form, values, strict=False)}
    if "part" in fields:
        if not (label := LABEL.fullmatch(fields["part"])):
            raise UserError(
                f"{where}: {quoted(fields['part'])} is not a part's label, such as 1a. "
                f"Write it as `{verb} {_FORMS[verb]}`."
            )
        fields["part"] = label_of(label)
    return Decision(where, verb, **fields)


def suggested(*words: str) -> str:
    """A decision as it would be typed."""
    safe = ('"' + w.replace('"', '""') + '"' if re.search(r'^#|[\s"]', w) else w for w in words)
    return f"`{' '.join(filter(None, safe))}`"
