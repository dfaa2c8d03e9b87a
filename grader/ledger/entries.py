"""The ledger's records, and adding one run's files to them.

An entry is a submission, known by a hash of its content and never changed. An arrival says that a
version of a file held certain entries. Paths and rows are only its labels.
"""

import hashlib
from collections.abc import Container, Iterable, Mapping
from pathlib import PurePosixPath

import msgspec
from msgspec.structs import replace

from grader.answers.file_names import path_in_download
from grader.answers.submission import Remark, Source, Submission
from problems.sheet import Record

Sources = Mapping[str, Source]  # by address: the file's path from the exam folder


class Arrival(Record, frozen=True):
    """One version of a file."""

    run: int  # which run of `grade` read it
    address: str
    name: str  # what people call the file
    rows: tuple[tuple[str, str], ...]  # each place in the file, and the entry that stood there
    follows: int | None = None  # the index of the same file's previous arrival
    in_order: bool = False  # its rows are in order of time, though their timestamps were not kept
    content: str = ""  # as in `Source`; also empty where an earlier release read the file


class Unread(Record, frozen=True):
    """What could not be read in a file's latest version."""

    run: int
    name: str
    remarks: tuple[Remark, ...]


class Binding(Record, frozen=True):
    """The keys of the work that a decision was written for, and the run that showed it."""

    run: int
    work: tuple[str, ...]


class Ledger(Record, frozen=True):
    run: int = 0  # the last that brought anything new
    entries: dict[str, Submission] = {}
    arrivals: tuple[Arrival, ...] = ()
    unread: dict[str, Unread] = {}  # by address
    bindings: dict[str, tuple[Binding, ...]] = {}  # by a decision's text, one for each such line


def digest(*content: object) -> str:
    """A short hash. Ledgers and decisions store these, so it must never change."""
    return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:20]


def entry_rows(
    submissions: Iterable[Submission], entries: dict[str, Submission]
) -> tuple[tuple[str, str], ...]:
    """An arrival's rows. Their entries are added to `entries`."""
    rows = []
    for submission in submissions:
        entry = replace(submission, place="")
        entries.setdefault(name := digest(entry), entry)
        rows.append((submission.place, name))
    return tuple(rows)


def record_run(
    ledger: Ledger, sources: Sources, named: Iterable[str], moved: Mapping[str, Container[str]]
) -> Ledger:
    """The ledger after a run that was given the `named` addresses and found `sources` in them.

    `moved` gives, for a new address, the old ones from which its file may have been moved.
    """
    run, entries, arrivals = ledger.run + 1, dict(ledger.entries), list(ledger.arrivals)
    latest = {each.address: index for index, each in enumerate(arrivals)}
    alike: dict[frozenset[str], list[int]] = {}  # files' latest arrivals, by their entries
    for index in latest.values():
        alike.setdefault(_entries_in(arrivals[index].rows), []).append(index)
    in_downloads = {path_in_download(each.address): i for i, each in enumerate(arrivals)}
    names = {address: each.name for address, each in ledger.unread.items()}
    names |= {address: arrivals[index].name for address, index in latest.items()}
    taken = set(names.values())
    unread = _still_there(ledger.unread, sources, named)

    for address, source in sources.items():
        rows = entry_rows(source.submissions, entries)
        follows = latest.get(address)
        if follows is None and rows:  # moved, renamed, or unchanged in a second download
            inner, gone = path_in_download(address), moved.get(address, ())
            twins = reversed(alike.get(_entries_in(rows), ()))
            again = in_downloads.get(inner) if inner else None
            follows = next((i for i in twins if i == again or arrivals[i].address in gone), None)
            if follows is not None:
                unread.pop(arrivals[follows].address, None)
                taken.discard(arrivals[follows].name)
        whole = address if address.startswith("../") else f"./{address}"
        name = names.get(address) or (whole if source.name in taken else source.name)
        taken.add(name)
        if rows != (arrivals[latest[address]].rows if address in latest else ()):
            arrivals.append(Arrival(run, address, name, rows, follows, content=source.content))
        if not source.remarks:
            unread.pop(address, None)
        elif address not in unread or unread[address].remarks != source.remarks:
            # A file that still gives no answers is no newer for being described differently.
            since = unread[address].run if address in unread and not rows else run
            unread[address] = Unread(since, name, source.remarks)

    if len(arrivals) == len(ledger.arrivals) and unread == ledger.unread:
        return ledger
    return Ledger(run, entries, tuple(arrivals), unread, ledger.bindings)


def _entries_in(rows: Iterable[tuple[str, str]]) -> frozenset[str]:
    return frozenset(entry for _, entry in rows)


def _still_there(
    unread: Mapping[str, Unread], sources: Sources, named: Iterable[str]
) -> dict[str, Unread]:
    """The remarks, without those on files that have left a folder or zip which is graded again."""
    roots = set(map(PurePosixPath, named))
    return {
        address: each
        for address, each in unread.items()
        if address in sources or roots.isdisjoint(PurePosixPath(address).parents)
    }
