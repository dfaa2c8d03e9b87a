"""All that was ever read, kept in the exam folder: late work adds to it, and files may go."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath

import msgspec
from msgspec.structs import replace

from grader.answers import read_answers
from grader.answers.submission import Remark, Submission
from grader.files.gather import Document
from grader.files.limits import TooLarge
from problems.errors import UserError
from problems.sheet import Record
from problems.storage import write_file

VERSION = 1


class Source(Record, frozen=True):
    """What one file gave."""

    name: str
    submissions: tuple[Submission, ...] = ()
    remarks: tuple[Remark, ...] = ()
    earlier: tuple[Submission, ...] = ()  # from students whom the file has since lost


Inbox = Mapping[str, Source]  # by the file's path from the exam folder
Whose = Callable[[Submission], str | None]


class _Version(Record, frozen=True):
    version: int


class _Stored(_Version, frozen=True):
    files: dict[str, Source]


def read_inbox(path: Path) -> Inbox:
    if not path.exists():
        return {}
    content = path.read_bytes()
    try:
        if msgspec.json.decode(content, type=_Version).version > VERSION:
            raise UserError(f"{path}: this is from a newer version of riskdrill. Upgrade it.")
        return msgspec.json.decode(content, type=_Stored).files
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise UserError(
            f"{path}: the record of earlier submissions is damaged ({error}). Restore it from a "
            "copy, or delete it and grade all the answer files again."
        ) from error


def write_inbox(path: Path, inbox: Inbox) -> None:
    stored = _Stored(VERSION, dict(sorted(inbox.items())))
    write_file(path, msgspec.json.encode(stored) + b"\n", durable=True)


def address(path: Path | PurePosixPath, root: Path) -> str:
    """The path from the exam folder, so that the two can be moved together."""
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def read_sources(documents: Iterable[Document], root: Path) -> Inbox:
    """What each document gives. Only where all are too large is that an error."""
    sources, refusals = {}, []
    for document in documents:
        try:
            if isinstance(document.content, UserError):
                raise document.content
            submissions, remarks = read_answers(document.name, document.content)
        except UserError as error:
            submissions, remarks = [], [Remark(str(error))]
            refusals += [f"{document.name}: {error}"] if isinstance(error, TooLarge) else []
        source = Source(_storable(document.name), tuple(submissions), tuple(remarks))
        sources[_storable(address(document.path, root))] = source
    if refusals and len(refusals) == len(sources):
        raise TooLarge(refusals[0])
    return sources


def _storable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="backslashreplace").decode()


def updated(inbox: Inbox, fresh: Inbox, named: Iterable[str], whose: Whose) -> Inbox:
    """The inbox after a run that was given the `named` paths and found `fresh` under them."""
    runs = [s.run for source in inbox.values() for s in source.submissions + source.earlier]
    run = max(runs, default=0) + 1
    roots = set(map(PurePosixPath, named))
    merged = {}
    for path, source in inbox.items():
        looked_for = not roots.isdisjoint([PurePosixPath(path), *PurePosixPath(path).parents])
        # A complaint about a file goes when the file does. Its marked work stays.
        if not looked_for or any(map(whose, source.submissions + source.earlier)):
            merged[path] = source
    for path, source in fresh.items():
        merged[path] = _replacing(inbox.get(path, Source(source.name)), source, run, whose)
    return {p: s for p, s in merged.items() if s.submissions or s.earlier or s.remarks}


def _replacing(old: Source, new: Source, run: int, whose: Whose) -> Source:
    """A corrected file replaces its earlier self, but a student's work never just disappears."""
    runs: dict[object, list[int]] = {}
    for submission in old.submissions:
        runs.setdefault(_content(submission), []).append(submission.run)
    submissions = tuple(
        replace(each, run=(runs.get(_content(each)) or [run]).pop(0)) for each in new.submissions
    )
    present = {None, *map(whose, submissions)}
    # The same numbers under another ID are a corrected ID. The same letters may be chance.
    refiled = {
        (each.place, *each.answers.values())
        for each in submissions
        if each.run == run and any(map(str.isdigit, "".join(each.answers.values())))
    }
    earlier = tuple(
        each
        for each in old.earlier + old.submissions
        if whose(each) not in present and (each.place, *each.answers.values()) not in refiled
    )
    return Source(old.name, submissions, new.remarks, earlier)


def _content(submission: Submission) -> object:
    return submission.clues, tuple(submission.answers.items())
