"""All that was ever read, kept in the exam folder: late work adds to it, and files may go."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

import msgspec
from msgspec.structs import replace

from grader.answers.submission import Source, Submission
from grader.students.filing import Clerk
from grader.students.matching import Match
from problems.errors import UserError
from problems.runtime.storage import write_file
from problems.sheet import Versioned

VERSION = 1
_MAX_BYTES = 1_000_000_000

Inbox = Mapping[str, Source]  # by the file's path from the exam folder


class _Stored(Versioned, frozen=True):
    files: dict[str, Source]


def read_inbox(path: Path) -> Inbox:
    if not path.exists():
        return {}
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise msgspec.DecodeError("it is far larger than any class makes it")
        content = path.read_bytes()
        if msgspec.json.decode(content, type=Versioned).version > VERSION:
            raise UserError(f"{path}: this is from a newer version of riskdrill. Upgrade it.")
        return msgspec.json.decode(content, type=_Stored).files
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise UserError(
            f"{path}: the record of earlier submissions is damaged ({error}). Restore it from a "
            "copy, or delete it and grade all the answer files again."
        ) from error


def write_inbox(path: Path, inbox: Inbox) -> None:
    stored = _Stored(VERSION, dict(inbox))
    write_file(path, msgspec.json.encode(stored) + b"\n", durable=True)


def updated(inbox: Inbox, fresh: Inbox, named: Iterable[str], clerk: Clerk) -> Inbox:
    """The inbox after a run that was given the `named` paths and found `fresh` under them."""
    runs = [each.run for source in inbox.values() for each in source.submissions + source.earlier]
    run, roots = max(runs, default=0) + 1, set(map(PurePosixPath, named))
    merged = {}
    for path, source in inbox.items():
        gone = path not in fresh and roots & {PurePosixPath(path), *PurePosixPath(path).parents}
        # A complaint about a file goes when the file does. Marked work stays.
        if not gone or _owned(source, clerk):
            merged[path] = source
    names = Counter(source.name for source in {**fresh, **merged}.values())
    for path, source in fresh.items():
        whole = path if path.startswith("../") else f"./{path}"
        unseen = Source(source.name if names[source.name] == 1 else whole)
        merged[path] = _replacing(merged.get(path, unseen), source, run, clerk)
    return {p: s for p, s in sorted(merged.items()) if s.submissions or s.earlier or s.remarks}


def _owned(source: Source, clerk: Clerk) -> list[tuple[str, Submission]]:
    filed = clerk.file(source)
    return [(e.match.student.id, e.submission) for e in filed if isinstance(e.match, Match)]


def _replacing(old: Source, new: Source, run: int, clerk: Clerk) -> Source:
    """A corrected file replaces its earlier self, but a student's work never just disappears."""
    runs: dict[object, list[int]] = {}
    for each in old.submissions:
        runs.setdefault((each.clues, *each.answers.items()), []).append(each.run)
    submissions = tuple(
        replace(each, run=(runs.get((each.clues, *each.answers.items())) or [run]).pop(0))
        for each in new.submissions
    )
    source = Source(old.name, submissions, new.remarks)
    before = _owned(old, clerk)
    present = {student for student, _ in _owned(source, clerk)} if before else set()
    # The same numbers under another ID are a corrected ID. Where students share a sheet, or only
    # choose letters, they may be another student's.
    refiled = {
        (each.place, *each.answers.values())
        for each in submissions
        if each.run == run and not clerk.register.versions and _has_numbers(each)
    }
    earlier = tuple(
        each
        for student, each in before
        if student not in present and (each.place, *each.answers.values()) not in refiled
    )
    return replace(source, earlier=earlier)


def _has_numbers(submission: Submission) -> bool:
    return any(map(str.isdigit, "".join(submission.answers.values())))
