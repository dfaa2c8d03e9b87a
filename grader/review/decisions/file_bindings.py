"""Binding a new decision about a file or row to the work that its author saw there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from grader.answers.file_names import path_in_download
from grader.answers.submission import quoted
from grader.ledger.entries import Binding, Ledger, Unread, digest
from grader.ledger.hand_ins import enclosing
from grader.review.decisions.records import Decision, Decisions, fingerprint_of
from grader.students.filing import Identified
from grader.students.matching import Match
from problems.errors import suggestion

_MOST_TO_LIST = 40


def bind_files(
    decisions: Decisions, identified: Sequence[Identified], ledger: Ledger, reported: int
) -> Decisions:
    """The decisions, with each new one that names a file or row bound to its work.

    A name means what it did after run `reported`, whose review list the instructor has seen.
    Only a name that meant nothing then is looked up among the files that have come since.
    """
    files = _Files(identified, ledger)
    # Placements come first, since the others may name the student whom they placed.
    for placing in (True, False):
        new = (
            d for d in decisions.all if d.file and not d.binding and (d.verb == "place") == placing
        )
        found = ((each, files.bind(each, decisions, reported)) for each in new)
        decisions = decisions.bound({each: binding for each, binding in found if binding})
    return decisions


def file_fingerprint(
    decision: Decision, decisions: Decisions, identified: Sequence[Identified], ledger: Ledger
) -> str:
    """The fingerprint of the work that the decision's file or row means now."""
    files = _Files(identified, ledger)
    return files.fingerprint(decision, files.meant(decision, decisions, ledger.run))


def remark_key(unread: Unread) -> str:
    """The key that binds decisions to a file's remarks. A second download has the same key."""
    return digest(path_in_download(unread.name) or unread.name, unread.remarks)


def no_such(decision: Decision, kind: str, name: str, known: Sequence[str]) -> Exception:
    """The error for a decision that names an unknown file, student, part or version."""
    hint = suggestion(name, known) if len(known) <= _MOST_TO_LIST else "Mend the line."
    return decision.error(f"there is no {kind} {quoted(name)}. {hint}")


class _Files:
    """The hand-ins and the remarks, by everything that a decision may call them."""

    def __init__(self, identified: Sequence[Identified], ledger: Ledger) -> None:
        self._identified, self._ledger = identified, ledger
        self._latest: dict[int, dict[str, int]] = {}

    @cached_property
    def _named(self) -> dict[str, list[Identified]]:
        named = defaultdict(list)
        for each in self._identified:
            hand_in = each.hand_in
            for name in {hand_in.row_ref, hand_in.exact_ref, *enclosing(hand_in.file)}:
                named[name].append(each)
        return dict(named)

    @cached_property
    def _unread(self) -> dict[str, list[Unread]]:
        named = defaultdict(list)
        for each in self._ledger.unread.values():
            for name in enclosing(each.name):
                named[name].append(each)
        return dict(named)

    def meant(self, decision: Decision, decisions: Decisions, run: int) -> Binding:
        """The work that the decision's file or row meant after that run."""
        return Binding(run, tuple(dict.fromkeys(self._work(decision, decisions, run))))

    def fingerprint(self, decision: Decision, meant: Binding) -> str:
        """A digest of the work and, for `use` and `noted`, of the other work that it outranks."""
        arrivals = self._ledger.arrivals if decision.verb in ("use", "noted") else ()
        others = [each.rows for each in arrivals if each.run <= meant.run]
        return fingerprint_of(digest(sorted(meant.work), others))

    def bind(self, decision: Decision, decisions: Decisions, reported: int) -> Binding | None:
        """The decision's binding, or None if it has a fingerprint that no run's work fits."""
        if decision.fingerprint:
            runs = range(self._ledger.run, -1, -1)
            every = (self.meant(decision, decisions, run) for run in runs)
            fitting = (b for b in every if self.fingerprint(decision, b) == decision.fingerprint)
            return next(fitting, None)
        for run in (reported, self._ledger.run):
            if (meant := self.meant(decision, decisions, run)).work:
                return meant
        if decision.verb == "noted":  # its file has gone, and the remark with it
            return Binding(self._ledger.run, ())
        if decision.file not in self._named.keys() | self._unread.keys():
            known = [name for name in (*self._named, *self._unread) if "@" not in name]
            raise no_such(decision, "file or row", decision.file, known)
        whose = f" of {decision.student}" if decision.student and decision.verb != "place" else ""
        raise decision.error(f"{decision.file} has no work{whose} to {decision.verb}.")

    def _work(self, decision: Decision, decisions: Decisions, run: int) -> Iterator[str]:
        """The keys of the hand-ins and remarks that the decision named after that run."""
        named = [each for each in self._named.get(decision.file, ()) if each.hand_in.run <= run]
        if decision.student and decision.verb != "place":
            named = [each for each in named if _student(each, decisions) == decision.student]
            latest = {each.hand_in.file: each.hand_in.arrival for each in named}
        else:
            latest = self._versions(run)
        found = [
            each
            for each in named
            if latest[each.hand_in.file] == each.hand_in.arrival
            or decision.file == each.hand_in.exact_ref
        ]
        if decision.verb == "place" and len(found) > 1:
            found = [e for e in found if not (isinstance(e.match, Match) and e.match.is_certain)]
        if decision.verb == "withdraw":
            found += [old for each in found for old in self._drafts(each)]
        yield from (each.work for each in found)
        if decision.verb in ("withdraw", "noted") and not decision.student:
            unread = self._unread.get(decision.file, ())
            yield from (remark_key(each) for each in unread if each.run <= run)

    def _versions(self, run: int) -> dict[str, int]:
        """Each file's latest arrival up to that run."""
        if run not in self._latest:
            arrivals = enumerate(self._ledger.arrivals)
            self._latest[run] = {each.name: index for index, each in arrivals if each.run <= run}
        return self._latest[run]

    def _drafts(self, each: Identified) -> list[Identified]:
        """The earlier versions of a corrected row or file, which are withdrawn with it."""
        own = each.hand_in
        return [
            old
            for old in self._by_clues[own.file, own.submission.clues, own.submission.timestamp]
            if old.hand_in.arrival < own.arrival and own.repeats(old.hand_in)
        ]

    @cached_property
    def _by_clues(self) -> dict[object, list[Identified]]:
        found: dict[object, list[Identified]] = defaultdict(list)
        for each in self._identified:
            submission = each.hand_in.submission
            found[each.hand_in.file, submission.clues, submission.timestamp].append(each)
        return found


def _student(each: Identified, decisions: Decisions) -> str:
    """The ID of the hand-in's student, after any `place`, or nothing if it has none."""
    if placements := decisions.on("place", each.work):
        return placements[-1].student
    return each.match.student.id if isinstance(each.match, Match) else ""
