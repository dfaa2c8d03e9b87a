"""From the inbox to the class's results. Nothing is read from or written to disk but the key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from msgspec.structs import replace

from grader.answers.submission import quoted, sample
from grader.classwork.decisions import EVERYONE, Decisions, suggested
from grader.classwork.filing import (
    Filed,
    counting,
    file_all,
    latest_answers,
    named_sources,
    names_of,
    repeats,
)
from grader.classwork.inbox import Inbox, Source
from grader.classwork.matching import Match, Register, Unplaced
from grader.classwork.scripts import (
    Marker,
    Paper,
    exam_label,
    quiz_paper,
    sheet_paper,
    unreadable_reason,
)
from grader.classwork.traps import shifted
from grader.marks import Mark
from grader.results import Results, Review, Script
from problems.codes import file_names
from problems.errors import suggestion
from problems.key import Key
from problems.sheet import Student, Verdict


def assemble(key: Key, register: Register, inbox: Inbox, decisions: Decisions) -> Results:
    sources = named_sources(inbox)
    filed = file_all(sources, register, decisions)
    _check(decisions, key, sources, filed)
    room = _Room(key, register, decisions)
    work = room.sort(filed)
    scripts = room.mark_all(work)
    room.question_matches(work)
    room.relay_remarks(sources)
    return Results(
        scripts,
        _missing(key, scripts),
        tuple(sorted(dict.fromkeys(room.review), key=lambda r: (r.student or "", r.file))),
        tuple(dict.fromkeys(room.notes)),
    )


def _missing(key: Key, scripts: Sequence[Script]) -> tuple[Student, ...]:
    """Versions have no roster, and nor has a pool of variants that only outsiders drew from."""
    graded = {script.student.id for script in scripts}
    absent = tuple(entry.student for entry in key.entries if entry.student.id not in graded)
    pool = scripts and len(absent) == len(key.entries) and not any(s.name for s in absent)
    return () if key.exam.versions or pool else absent


def _check(
    decisions: Decisions, key: Key, sources: Mapping[str, Source], filed: Sequence[Filed]
) -> None:
    """A decision that names nothing is a slip, which would otherwise pass for applied."""
    if not decisions.all:
        return
    files = {n for name in sources for n in names_of(name, name)} | {each.ref for each in filed}
    students = {entry.student.id for entry in key.entries}
    students |= {each.match.student.id for each in filed if isinstance(each.match, Match)}
    labels = {exam_label(v, part) for v in key.sheets[0].problems for part in v.parts}
    for decision in decisions.all:
        general = decision.verb == "drop" or decision.who == EVERYONE
        for kind, name, known in (
            ("file or row", decision.file if decision.verb != "noted" else "", files),
            ("student", decision.student if decision.verb != "place" else "", students),
            ("student", "" if general else decision.who, students),
            ("part", decision.part if general else "", labels),
        ):
            if name and name not in known:
                hint = suggestion(name, known) if len(known) <= 40 else "Mend or remove the line."
                raise decision.error(f"there is no {kind} {quoted(name)}. {hint}")


@dataclass
class _Room:
    """One pass over the class, which gathers the review list as it goes."""

    key: Key
    register: Register
    decisions: Decisions
    review: list[Review] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    incomplete: set[str] = field(default_factory=set)  # files that leave out some part altogether

    def flag(self, filed: Filed, reason: str) -> None:
        if not self.decisions.about("noted", *names_of(filed.ref, filed.file)):
            self.review.append(filed.review(reason))

    def sort(self, filed: Sequence[Filed]) -> dict[str, tuple[Match, list[Filed]]]:
        """Each student's work: the roster's in its order, then others'."""
        work: dict[str, tuple[Match, list[Filed]]] = {}
        for each in filed:
            if each.withdrawal:
                self.notes.append(f"{each.withdrawal.file}: withdrawn by your decision.")
            elif isinstance(each.match, Unplaced):
                whose = [each.match.likely or "STUDENT", "VERSION" * self.register.versions]
                place = suggested("place", each.ref, *whose)
                self.flag(each, f"Not marked. {each.match.reason} To place it: {place}.")
            else:
                before = work.get(each.match.student.id, (each.match, []))[1]
                work[each.match.student.id] = each.match, [*before, each]
        ids = {} if self.register.versions else self.register.ids
        for decision in self.decisions.all:  # work on paper can be entered by decisions alone
            if decision.verb in ("mark", "read") and (at := ids.get(decision.student)) is not None:
                work.setdefault(decision.student, (Match(self.key.entries[at].student, at), []))
        return {name: work[name] for name in sorted(work, key=lambda s: (ids.get(s, len(ids)), s))}

    def mark_all(self, work: Mapping[str, tuple[Match, list[Filed]]]) -> tuple[Script, ...]:
        entries = () if self.register.versions else self.key.entries
        files = {entry.student.id: entry.file for entry in entries}
        files |= file_names(work.keys() - files.keys(), files.values())
        scripts = (self._script(m, counting(w), files[name]) for name, (m, w) in work.items())
        return tuple(script for script in scripts if script.marks)

    def _script(self, match: Match, work: list[Filed], file: str) -> Script:
        if work and isinstance(work[-1].match, Match):
            match = work[-1].match
        student, paper = match.student, self._paper(match, work)
        for reason in repeats(work, student.id):
            self.flag(work[-1], reason)
        origins, typed, doubts = self._answers(work, paper)
        group = student.id if match.sheet is None else self.key.entries[match.sheet].student.id
        marker = Marker(student.id, group, paper, self.key.exam.credits, self.decisions)
        dropped, marks, told = marker.dropped(), list[Mark](), set[str]()
        for mark, settled in marker.marks(typed, doubts):
            origin = origins.get(mark.label)
            if mark.label in dropped:
                mark = replace(mark, points=0.0)
            elif mark.verdict is Verdict.UNREADABLE and not settled and mark.reason not in told:
                reason = unreadable_reason(student.id, mark)
                elsewhere = Review("decisions.txt", student.id, mark.label, reason)
                self.review.append(origin.review(reason, mark.label) if origin else elsewhere)
                if origin and mark.label not in origin.submission.doubts and mark.label in doubts:
                    told.add(mark.reason)  # one line is enough for a shifted row
            marks.append(mark)
        score = sum(mark.points for mark in marks)
        most = sum(part.points for label, part in paper.parts.items() if label not in dropped)
        totals = round(score, 9), round(most, 9)
        return Script(student, match.sheet, file, tuple(marks), *totals, dropped, paper.asked)

    def _paper(self, match: Match, work: list[Filed]) -> Paper:
        if match.sheet is not None:
            return sheet_paper(self.key.sheets[match.sheet])
        submission = work[-1].submission
        paper = quiz_paper(submission, self.key.sheets, self.register.codes)
        if len(paper.asked) < len(set(submission.quiz)):
            self.flag(work[-1], "Not marked: variants that are not in this exam's key.")
        return paper

    def _answers(
        self, work: list[Filed], paper: Paper
    ) -> tuple[dict[str, Filed], dict[str, str], dict[str, str]]:
        """By label: where each answer came from, its text, and any reason not to trust it."""
        origins, typed, doubts = {}, {}, {}
        parts, latest = paper.parts, latest_answers(work)
        named = {name: parts[label] for name, label in paper.labels.items()}
        unsure = {id(e): shifted(e.submission, named) | e.submission.doubts for e in work}
        for name, origin in latest.items():
            if label := paper.labels.get(name):
                origins[label], typed[label] = origin, origin.submission.answers[name]
                if why := unsure[id(origin)].get(name):
                    doubts[label] = why
        for each in work:
            strays = [name for name in each.submission.given if name not in paper.labels]
            if strays and not each.submission.quiz and latest.get(strays[0]) is each:
                listed = sample([quoted(name) for name in strays])
                self.flag(each, f"Not marked, since the sheet has no such part: {listed}.")
            if len(paper.labels.keys() & each.submission.answers.keys()) < len(parts):
                self.incomplete.add(each.file)
        return origins, typed, doubts

    def question_matches(self, work: Mapping[str, tuple[Match, list[Filed]]]) -> None:
        for each in chain.from_iterable(filed for _, filed in work.values()):
            for reason in _doubts_of(each, work):
                self.flag(each, reason)

    def relay_remarks(self, sources: Mapping[str, Source]) -> None:
        for name, source in sources.items():
            names = names_of(name, name)
            withdrawn = any(not d.student for d in self.decisions.about("withdraw", *names))
            if withdrawn or self.decisions.about("noted", *names):
                continue
            for remark in source.remarks:
                if remark.minor and name not in self.incomplete:
                    self.notes.append(f"{name}: {remark.text}")
                else:
                    self.review.append(Review(name, None, None, remark.text))


def _doubts_of(filed: Filed, graded: Mapping[str, object]) -> Iterator[str]:
    match = filed.match
    assert isinstance(match, Match)
    if match.doubt:
        yield match.doubt
    if absent := sorted(match.twins - graded.keys()):
        yield (
            f"Marked as theirs, but it is {sample(absent)}'s if the ID lost its leading zeros. "
            f"In that case: {suggested('place', filed.ref, absent[0])}."
        )
    if filed.earlier:
        yield (
            "The file no longer holds this student's work, which still counts. "
            f"To remove it: {suggested('withdraw', filed.file, match.student.id)}."
        )
